#include "tool/test/transcript.h"

#include "tool/support/text.h"

#include <stdio.h>

// A test that prints without end must not use up the memory.
enum { MAX_HELD_BYTES = 16 << 20, MAX_TEST_OUTPUT = 64 << 10 };

static void show_rest(struct transcript *transcript) {
    size_t size = transcript->text.count - transcript->shown;
    if (transcript->showing != SHOW_NOTHING && size > 0) {
        fwrite(transcript->text.items + transcript->shown, 1, size, stdout);
        fflush(stdout);
    }
    transcript->shown = transcript->text.count;
}

void transcript_add(struct transcript *transcript, const char *text, size_t length) {
    buffer *held = &transcript->text;
    if (length == 0)
        return;
    append_bytes(held, text, length);
    if (transcript->showing == SHOW_AT_ONCE || held->count > MAX_HELD_BYTES)
        show_rest(transcript);
    if (held->count > MAX_HELD_BYTES) {
        memmove(held->items, held->items + held->count - MAX_TEST_OUTPUT, MAX_TEST_OUTPUT);
        held->count = transcript->shown = MAX_TEST_OUTPUT;
        transcript->searched = 0;
    }
}

void transcript_flush(struct transcript *transcript) {
    show_rest(transcript);
    transcript->text.count = transcript->shown = transcript->searched = 0;
}

const char *transcript_of_test(struct transcript *transcript, const struct test *test) {
    if (transcript->text.count == 0)
        return "";
    const char *text = (const char *)transcript->text.items;
    const char *start = text + transcript->searched, *end = text + transcript->text.count;
    if (test) {
        const char *opening = format("Test Case '%s' started.\n", test->name);
        const char *closing = format("Test Case '%s' failed (", test->name);
        const char *found = memmem(start, end - start, opening, strlen(opening));
        if (found)
            start = found + strlen(opening);
        if ((found = memmem(start, end - start, closing, strlen(closing))))
            end = found;
        transcript->searched = end - text;
    }
    bool is_cut = end - start > MAX_TEST_OUTPUT;
    size_t length = is_cut ? MAX_TEST_OUTPUT : end - start;
    char *copy = arena_copy(end - length, length);
    for (char *zero = copy; (zero = memchr(zero, 0, copy + length - zero));)
        *zero = ' ';
    return is_cut ? format("[earlier output left out]\n%s", copy) : copy;
}

static const char *time_of_day(void) {
    struct timespec now;
    struct tm local;
    char text[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(text, sizeof text, "%F %T", localtime_r(&now.tv_sec, &local));
    return format("%s.%03ld", text, now.tv_nsec / 1000000);
}

const char *suite_started_line(const char *name) {
    return format("Test Suite '%s' started at %s.\n", printable(name), time_of_day());
}

const char *suite_ended_lines(const char *name, struct tally tally, double seconds) {
    const char *skipped =
        tally.skipped ? format("%s skipped and ", count_of(tally.skipped, "test", "tests")) : "";
    return format("Test Suite '%s' %s at %s.\n"
                  "\t Executed %zu test%s, with %s%zu failure%s (%zu unexpected) in %.3f (%.3f) "
                  "seconds\n",
                  printable(name), tally.failed ? "failed" : "passed", time_of_day(), tally.tests,
                  tally.tests == 1 ? "" : "s", skipped, tally.failures,
                  tally.failures == 1 ? "" : "s", tally.unexpected, tally.seconds, seconds);
}

const char *test_started_line(const struct test *test) {
    return format("Test Case '%s' started.\n", printable(test->name));
}

const char *test_failed_line(const struct test *test) {
    return format("Test Case '%s' failed (%.3f seconds).\n", printable(test->name), test->seconds);
}

const char *failure_lines(const struct test *test, const struct failure *failure) {
    const char *file = failure->place.file ? failure->place.file : "<unknown>";
    return format("%s:%ld: error: %s : %s\n%s", printable(file), failure->place.line,
                  printable(test->name), printable(failure->message), failure->details);
}

const char *failed_tests_lines(const struct suite *suite) {
    string_vector lines = {0};
    test_vector tests = all_tests(suite);
    FOR_EACH (test, tests)
        if (test->verdict == VERDICT_FAILED)
            APPEND(lines, format("\t%s\n", printable(test->name)));
    return lines.count > 0 ? format("\nFailing tests:\n%s", join(lines, "")) : "";
}
