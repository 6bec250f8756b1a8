// `quince trace`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/support/message.h"
#include "tool/support/text.h"
#include "tool/trace/print.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

struct trace_request {
    const char *format, *output;
    bool is_verbose;
    double budget; // Milliseconds; negative if there is none.
    char **program;
};

static double parse_budget(const char *text) {
    char *end;
    double budget = strtod(text, &end);
    if (end == text || *end || !isfinite(budget) || budget < 0)
        fail("--max-ms takes a number of milliseconds, not '%s'", text);
    return budget;
}

static struct trace_request parse_request(int argc, char **argv) {
    static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                            {"output", required_argument, NULL, 'o'},
                                            {"max-ms", required_argument, NULL, 'm'},
                                            {"verbose", no_argument, NULL, 'v'},
                                            {0}};
    struct trace_request request = {.format = "text", .budget = -1};
    opterr = 0;
    // The + leaves everything from the program's name on to the program.
    for (int at = 1, option; (option = getopt_long(argc, argv, "+:o:v", options, NULL)) != -1;
         at = optind) {
        if (option == 'f')
            request.format = optarg;
        else if (option == 'o')
            request.output = optarg;
        else if (option == 'm')
            request.budget = parse_budget(optarg);
        else if (option == 'v')
            request.is_verbose = true;
        else if (option == ':')
            fail("%s needs a value", argv[at]);
        else
            fail("trace has no option '%s'; see 'quince trace --help'", argv[at]);
    }
    if (!contains(option_values(&trace_command, "--format"), request.format))
        fail("--format takes text, json or chrome, not '%s'", request.format);
    if (optind == argc)
        fail("trace needs a program to run, as in 'quince trace -- ./app'");
    request.program = argv + optind;
    return request;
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
    double spent = (double)timeline->loading / 1e6;
    if (spent > budget) {
        fprintf(stderr, "quince: loading took %.3f ms, over the budget of %g\n", spent, budget);
        return EXIT_FINDINGS;
    }
    if (!timeline->is_complete)
        fail("cannot check --max-ms: %s", timeline->notes.items[0]);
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
    if (request.output && !(is_text && same(request.output, "-")))
        FOR_EACH (note, timeline.notes)
            fprintf(stderr, "quince: %s\n", printable(note));

    if (timeline.recording.exit_status != 0 || request.budget < 0)
        return timeline.recording.exit_status;
    return judge_budget(&timeline, request.budget);
}

const struct command trace_command = {
    .name = "trace",
    .summary = "run a program, and time each image, +load and +initialize",
    .run = run_trace,
    .arguments = "[OPTIONS] -- PROGRAM [ARGUMENTS]",
    .description =
        "Shows where launch time goes, what each +load causes, and which methods categories\n"
        "replace. The report goes to standard error. Exits with the program's status, or with 1\n"
        "if the program succeeds but loading takes longer than --max-ms.\n",
    .options = "  --format FORMAT       text, json or chrome\n"
               "  -o, --output FILE     write to FILE instead of standard error\n"
               "  --max-ms MS           a budget for all mapping and +load work\n"
               "  -v, --verbose         do not shorten long lists\n",
    .examples = "  quince trace -- ./app\n"
                "  quince trace --max-ms 20 -- ./app --quit-after-launch\n"
                "  quince trace --format chrome -o launch.json -- ./app\n",
};
