// `quince trace`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/trace_print.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

struct trace_request {
    const char *format, *output;
    bool is_verbose;
    double budget; // Milliseconds; negative if there is none.
    char **program;
};

static struct trace_request parse_request(int argc, char **argv) {
    struct command_line line = parse_command_line(&trace_command, argc, argv);
    if (!line.operands.count)
        fail("trace needs a program to run, as in 'quince trace -- ./app'");
    return (struct trace_request){
        .format = option_text(&line, OPTION_FORMAT, "text"),
        .output = option_text(&line, OPTION_TRACE_OUTPUT, NULL),
        .is_verbose = has_option(&line, OPTION_LONG_LISTS),
        .budget = option_number(&line, OPTION_MAX_MS, -1),
        .program = argv + argc - line.operands.count,
    };
}

// Points standard output at the report's destination, and returns the old one for the program.
// It comes first, so that a destination that cannot be written does not cost a run.
static int divert_output(const struct trace_request *request) {
    int original = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (original < 0 || (!request->output && dup2(STDERR_FILENO, STDOUT_FILENO) < 0))
        fail("standard output: %s", strerror(errno));
    struct reading reading = {.output = request->output};
    APPEND(reading.paths, request->program[0]);
    begin_output(&reading);
    return original;
}

static int judge_budget(const struct timeline *timeline, double budget) {
    double spent = (double)(timeline->loading + timeline->initializing) / 1e6;
    if (spent > budget) {
        fprintf(stderr, "quince: loading and initializers took %.3f ms, over the budget of %g\n",
                spent, budget);
        return EXIT_FINDINGS;
    }
    if (!timeline->is_complete)
        fail("cannot check --max-ms: %s", trace_notes(timeline).items[0]);
    return EXIT_CLEAN;
}

static int run_trace(int argc, char **argv) {
    struct trace_request request = parse_request(argc, argv);
    keep_json_in_arena();
    int output = divert_output(&request);
    struct timeline timeline =
        read_timeline(request.program[0], record_program(request.program, output));
    bool is_text = same(request.format, "text");
    if (is_text)
        print_trace_text(&timeline, request.is_verbose);
    else if (same(request.format, "json"))
        print_trace_json(&timeline);
    else
        print_trace_chrome(&timeline);
    end_output();
    // A crash should not go unnoticed because the report went to a file.
    string_vector notes = trace_notes(&timeline);
    if (request.output && !(is_text && same(request.output, "-")))
        FOR_EACH (note, notes)
            fprintf(stderr, "quince: %s\n", printable(note));

    if (timeline.recording.exit_status != 0 || request.budget < 0)
        return timeline.recording.exit_status;
    return judge_budget(&timeline, request.budget);
}

const struct command trace_command = {
    .name = "trace",
    .summary = "run a program, and time each image, +load and initializer",
    .run = run_trace,
    .arguments = "[OPTIONS] -- PROGRAM [ARGUMENTS]",
    .description =
        "Shows where launch time goes, what each +load causes, and which methods categories\n"
        "replace. The report goes to standard error. Exits with the program's status, or with 1\n"
        "if the program succeeds but loading and initializers take longer than --max-ms.\n",
    .takes = TAKES(OPTION_FORMAT, OPTION_TRACE_OUTPUT, OPTION_MAX_MS, OPTION_LONG_LISTS),
    .formats = "text json chrome",
    .operands = OPERANDS_PROGRAM,
    .examples = "  quince trace -- ./app\n"
                "  quince trace --max-ms 20 -- ./app --quit-after-launch\n"
                "  quince trace --format chrome -o launch.json -- ./app\n",
};
