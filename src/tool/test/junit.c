#include "tool/test/junit.h"

#include "tool/support/text.h"

// XML cannot hold most control characters, nor U+FFFE and U+FFFF, even as references. An attribute
// keeps its line breaks and tabs only as references.
static void print_escaped(FILE *out, const char *text, bool is_attribute) {
    for (const char *c = valid_utf8(text); *c; c++) {
        unsigned char byte = *c;
        if (after(c, "\xef\xbf\xbe") || after(c, "\xef\xbf\xbf")) {
            fputs(c[2] == '\xbe' ? "\\ufffe" : "\\uffff", out);
            c += 2;
        } else if (strchr(is_attribute ? "<>&\r\n\t\"" : "<>&\r", byte)) {
            fprintf(out, "&#%d;", byte);
        } else if (byte < ' ' && byte != '\n' && byte != '\t') {
            fprintf(out, "\\x%02x", byte);
        } else {
            putc_unlocked(byte, out);
        }
    }
}

static void print_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    print_escaped(out, value, true);
    fputc('"', out);
}

// As in JUnit, a crash or an exception is an error, and an assertion that does not hold a failure.
static bool is_error(const struct test *test) {
    FOR_EACH (failure, test->failures)
        if (failure.is_unexpected)
            return true;
    return false;
}

static void print_counts(FILE *out, test_vector tests, double seconds) {
    size_t failures = 0, errors = 0, skipped = 0;
    FOR_EACH (test, tests) {
        errors += is_error(test);
        failures += test->verdict == VERDICT_FAILED && !is_error(test);
        skipped += test->verdict == VERDICT_SKIPPED;
    }
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\"",
            tests.count, failures, errors, skipped, seconds);
}

// One element holds them all, since many readers show only the first.
static void print_failures(FILE *out, const struct test *test) {
    const char *element = is_error(test) ? "error" : "failure";
    fprintf(out, "      <%s", element);
    print_attribute(out, "message", test->failures.items[0].message);
    fputc('>', out);
    FOR_EACH (failure, test->failures) {
        const char *place =
            failure.place.file ? format("%s:%ld: ", failure.place.file, failure.place.line) : "";
        print_escaped(out, format("%s%s\n%s", place, failure.message, failure.details), false);
    }
    fprintf(out, "</%s>\n", element);
    if (test->output && *test->output) {
        fputs("      <system-out>", out);
        print_escaped(out, test->output, false);
        fputs("</system-out>\n", out);
    }
}

static void print_test(FILE *out, const struct test *test) {
    fputs("    <testcase", out);
    print_attribute(out, "classname", test->class_name);
    print_attribute(out, "name", test->method);
    fprintf(out, " time=\"%.3f\"", test->seconds);
    if (test->verdict == VERDICT_PASSED) {
        fputs("/>\n", out);
        return;
    }
    if (test->verdict == VERDICT_FAILED) {
        struct source_line place = test->failures.items[0].place;
        if (place.file) {
            print_attribute(out, "file", place.file);
            fprintf(out, " line=\"%ld\"", place.line);
        }
        fputs(">\n", out);
        print_failures(out, test);
    } else {
        fputs(">\n      <skipped", out);
        print_attribute(out, "message", test->skip_reason ? test->skip_reason : "");
        fputs("/>\n", out);
    }
    fputs("    </testcase>\n", out);
}

void print_junit(FILE *out, const struct suite *suite) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", out);
    print_attribute(out, "name", suite->name);
    print_counts(out, all_tests(suite), suite->seconds);
    fputs(">\n", out);
    FOR_EACH (owner, suite->classes) {
        fputs("  <testsuite", out);
        print_attribute(out, "name", owner->suite_name);
        print_counts(out, owner->tests, owner->seconds);
        if (owner->started.tv_sec) {
            char text[32];
            struct tm utc;
            strftime(text, sizeof text, "%FT%T", gmtime_r(&owner->started.tv_sec, &utc));
            print_attribute(out, "timestamp", text);
        }
        fputs(">\n", out);
        FOR_EACH (test, owner->tests)
            print_test(out, test);
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}
