// The tests of a program, and what became of them in one run.
#pragma once

#include "tool/support/arena.h"
#include "tool/support/map.h"

#include <stdbool.h>
#include <time.h>

struct source_line {
    const char *file; // Null if it is unknown.
    long line;
};

struct stack_frame {
    const char *function, *image;
    uint64_t address;
};

struct failure {
    struct source_line place;
    const char *message;
    const char *details; // More lines, such as a stack. May be empty.
    bool is_unexpected;  // A crash or an exception, not an assertion.
};

enum test_verdict { VERDICT_NONE, VERDICT_PASSED, VERDICT_FAILED, VERDICT_SKIPPED };

struct test {
    struct test_class *owner;
    const char *id, *name; // Such as "Cart/testTotal" and "-[Cart testTotal]".
    const char *class_name, *method;
    // Not a test, but the place for what went wrong outside any: at launch, say.
    bool is_stand_in;

    enum test_verdict verdict;
    double seconds;
    struct stack_frame code;
    VECTOR(struct failure) failures;
    const char *skip_reason;
    const char *output; // What it printed, if it failed.
};

typedef VECTOR(struct test *) test_vector;

struct test_class {
    const char *name, *suite_name;
    test_vector tests;
    struct table by_id;
    bool is_partial; // The program has more tests in this class.
    struct timespec started;
    double seconds;
};

struct suite {
    const char *name;
    VECTOR(struct test_class *) classes;
    struct table by_name;
    bool is_filtered;
    double seconds;
};

struct tally {
    size_t tests, skipped, failed, failures, unexpected;
    double seconds;
};

// These return the one that is there, or add it.
struct test_class *suite_class(struct suite *suite, const char *name, const char *suite_name);
struct test *class_stand_in(struct test_class *owner, const char *when);

struct test *add_test(struct test_class *owner, const char *id, const char *name,
                      const char *class_name, const char *method);
void add_failure(struct test *test, struct failure failure);

// The same test in another run, or null.
struct test *counterpart(const struct suite *suite, const struct test *test);

test_vector all_tests(const struct suite *suite);

// A suite of these tests, which are in the order of `suite`, with no results yet.
struct suite *subsuite(const struct suite *suite, test_vector tests);

// Each filter is "Class" or "Class/method". Fails if one matches nothing.
struct suite *filter_suite(const struct suite *suite, string_vector filters);

// Part `index` of `count`, from 1. Fails if it is empty.
struct suite *shard_suite(const struct suite *suite, size_t index, size_t count);

void tally_class(struct tally *tally, const struct test_class *owner);
struct tally tally_suite(const struct suite *suite);
