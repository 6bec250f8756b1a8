// Runs a suite in one or more processes, each of which takes a class at a time. When one dies or
// runs out of time, the test that it was at fails, and a new process goes on with the next.
#pragma once

#include "tool/test/worker.h"

struct run_settings {
    struct test_program *program;
    size_t jobs;
    double timeout;         // For each test, in seconds. 0 is none.
    const char *load_order; // A value for the runtime's shuffle, or null.
    bool is_quiet;          // Nothing is shown, and coverage is not kept.
};

struct runner;
struct runner *new_runner(struct run_settings settings);

// Asks the program for its tests, or fails. The process stays for run_tests or dismiss_runner.
struct suite *list_tests(struct runner *runner, const char *name);

// Gives each test its verdict, and adds stand-ins for what failed outside any test.
void run_tests(struct runner *runner, struct suite *suite);
void dismiss_runner(struct runner *runner);

// What the program printed while it launched, in the last run.
const char *launch_output(const struct runner *runner);
