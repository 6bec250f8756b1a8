// `quince test`: build and run XCTest cases.
#include "abi/shuffle_setting.h"
#include "tool/cli/reading.h"
#include "tool/container/files.h"
#include "tool/support/message.h"
#include "tool/support/text.h"
#include "tool/test/junit.h"
#include "tool/test/load_orders.h"
#include "tool/test/test_build.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define DEFAULT_TIMEOUT 60.0
enum { MAX_JOBS = 256, MAX_SHARDS = 1000000 };

struct shard {
    size_t index, count; // Both 0 if none was asked for.
};

static struct shard shard_in(const struct command_line *line) {
    const char *text = option_text(line, OPTION_SHARD, NULL);
    struct shard shard = {0};
    if (!text)
        return shard;
    char *end;
    shard.index = strtoul(text, &end, 10);
    if (*end == '/')
        shard.count = strtoul(end + 1, &end, 10);
    if (*end || shard.index < 1 || shard.index > shard.count || shard.count > MAX_SHARDS)
        fail("--shard takes I/N, where I is from 1 to N, not '%s'", text);
    return shard;
}

// Before the tests run, so that their results are not lost to a slip.
static void check_junit_path(const char *path) {
    if (!*path || file_kind(&(struct files){0}, path) == FILE_FOLDER)
        fail("--junit takes the name of a file, not '%s'", path);
    if (is_source_file(path))
        fail("%s: is a source file, so it is not overwritten", path);
    make_folders(path_folder(path));
    const char *needed = access(path, F_OK) == 0 ? path : path_folder(path);
    if (access(needed, W_OK) != 0)
        fail("%s: %s", path, strerror(errno));
}

static void write_junit(const char *path, const struct suite *suite) {
    fflush(stdout);
    begin_output(&(struct reading){.output = path});
    print_junit(stdout, suite);
    end_output();
}

static struct suite *choose_tests(const struct command_line *line, struct runner *runner,
                                  const struct project *project, struct shard shard) {
    struct suite *suite = list_tests(runner, format("%s.xctest", project->name));
    suite = subsuite(suite, all_tests(suite));
    if (suite->classes.count == 0)
        fail("found no test; a test is a method of a subclass of XCTestCase, whose name begins "
             "with 'test' and which takes and returns nothing");
    if (has_option(line, OPTION_ONLY))
        suite = filter_suite(suite, line->values[OPTION_ONLY]);
    return shard.count ? shard_suite(suite, shard.index, shard.count) : suite;
}

static void print_list(const struct suite *suite) {
    test_vector tests = all_tests(suite);
    FOR_EACH (test, tests)
        printf("%s/%s\n", printable(test->class_name), printable(test->method));
}

static void print_conclusion(const struct suite *suite, const char *program) {
    fputs(failed_tests_lines(suite), stdout);
    test_vector tests = all_tests(suite);
    FOR_EACH (test, tests) {
        if (test->verdict != VERDICT_FAILED || test->is_stand_in)
            continue;
        const char *shorter = file_identity(&(struct files){0}, program);
        printf("To debug the first: gdb --args %s -XCTest %s\n",
               shell_word(shorter ? shorter : program),
               shell_word(format("%s/%s", test->class_name, test->method)));
        break;
    }
}

static int test(int argc, char **argv) {
    struct command_line line = parse_command_line(&test_command, argc, argv);
    long jobs = option_count(&line, OPTION_JOBS, 1);
    if (jobs < 1 || jobs > MAX_JOBS)
        fail("--jobs takes a number from 1 to %d, not %ld", MAX_JOBS, jobs);
    struct shard shard = shard_in(&line);
    const char *junit = option_text(&line, OPTION_JUNIT, NULL);
    if (junit)
        check_junit_path(junit);
    bool shuffles = has_option(&line, OPTION_SHUFFLE_LOADS);
    long seed = option_count(&line, OPTION_SHUFFLE_LOADS, -1);

    arguments given = expand_response_files((int)line.operands.count, (char **)line.operands.items);
    struct project *project = read_project(&given);
    struct test_program program = {
        .path =
            build_test_program(project, option_text(&line, OPTION_BUILD_DIR, DEFAULT_BUILD_FOLDER)),
        .checks_leaks = has_option(&line, OPTION_LEAKS),
        .has_coverage = project->has_coverage,
        .profile_path = project->profile_path};
    struct run_settings settings = {.program = &program,
                                    .jobs = jobs,
                                    .timeout =
                                        option_number(&line, OPTION_TIMEOUT, DEFAULT_TIMEOUT)};
    // The tests are listed in the link's order, so that a crash at launch can be the seed's fault.
    if (shuffles)
        settings.load_order = format("%d", SHUFFLE_SEED_LINK_ORDER);
    struct runner *runner = new_runner(settings);
    struct suite *suite = choose_tests(&line, runner, project, shard);
    if (has_option(&line, OPTION_LIST)) {
        dismiss_runner(runner);
        print_list(suite);
        return EXIT_CLEAN;
    }
    if (seed >= 0) {
        dismiss_runner(runner);
        program.launches = 0;
        settings.load_order = format("%ld", seed);
        runner = new_runner(settings);
    }
    run_tests(runner, suite);
    gather_coverage(&program);
    if (seed >= 0)
        explain_load_order(settings, suite, seed);
    else if (shuffles)
        try_load_orders(settings, suite);

    if (shuffles)
        fputs(failed_tests_lines(suite), stdout);
    else
        print_conclusion(suite, program.path);
    if (junit)
        write_junit(junit, suite);
    return tally_suite(suite).failed > 0 ? EXIT_FINDINGS : EXIT_CLEAN;
}

const struct command test_command = {
    .name = "test",
    .summary = "build and run XCTest cases",
    .run = test,
    .takes = TAKES(OPTION_ONLY, OPTION_LIST, OPTION_JUNIT, OPTION_JOBS, OPTION_SHARD,
                   OPTION_TIMEOUT, OPTION_LEAKS, OPTION_SHUFFLE_LOADS, OPTION_BUILD_DIR),
    .operands = OPERANDS_COMPILER,
    .arguments = "[OPTIONS] FILE... [CC OPTIONS]",
    .description =
        "Builds sources, folders, objects and libraries into a test program, and runs its\n"
        "XCTest cases. A second run compiles only what changed. Files are compiled with ARC\n"
        "unless they count references by hand; -fobjc-arc and -fno-objc-arc decide it for the\n"
        "files after them. A crash or a hang fails one test, and the rest still run.\n"
        "Exits with 1 if a test failed, and with 2 if nothing was built or no test was found.\n",
    .examples = "  quince test Sources Tests\n"
                "  quince test Sources/*.m Tests/*.m --only CartTests/testTotal\n"
                "  quince test Sources Tests -fsanitize=address --jobs 4 --junit results.xml\n"
                "  quince test Sources Tests --leaks --shuffle-loads\n",
};
