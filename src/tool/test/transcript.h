// What one process and the runner print about it, on its way to standard output. When classes run
// side by side, each one's lines are held back until it is done.
#pragma once

#include "tool/link/buffer.h"
#include "tool/test/suite.h"

enum showing { SHOW_AT_ONCE, SHOW_BY_CLASS, SHOW_NOTHING };

struct transcript {
    enum showing showing;
    buffer text;
    size_t shown, searched; // Offsets in the text.
};

void transcript_add(struct transcript *transcript, const char *text, size_t length);

// Shows what is left, and forgets it all.
void transcript_flush(struct transcript *transcript);

// What was printed since the test started, or since the last flush if it is null or never did.
// Only the end of it, if it is long.
const char *transcript_of_test(struct transcript *transcript, const struct test *test);

// The lines of Apple's xctest. Each ends in a newline.
const char *suite_started_line(const char *name);
const char *suite_ended_lines(const char *name, struct tally tally, double seconds);
const char *test_started_line(const struct test *test);
const char *test_failed_line(const struct test *test);
const char *failure_lines(const struct test *test, const struct failure *failure);

// A list of the tests that failed, for the end of a long log.
const char *failed_tests_lines(const struct suite *suite);
