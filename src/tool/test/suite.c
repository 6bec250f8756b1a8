#include "tool/test/suite.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#include <stdlib.h>

struct test_class *suite_class(struct suite *suite, const char *name, const char *suite_name) {
    void **place = table_place(&suite->by_name, name);
    if (!*place) {
        struct test_class *added = *place = NEW(struct test_class);
        *added = (struct test_class){.name = name, .suite_name = suite_name};
        APPEND(suite->classes, added);
    }
    return *place;
}

struct test *add_test(struct test_class *owner, const char *id, const char *name,
                      const char *class_name, const char *method) {
    struct test *test = NEW(struct test);
    *test = (struct test){owner, id, name, class_name, .method = method};
    *table_place(&owner->by_id, id) = test;
    APPEND(owner->tests, test);
    return test;
}

struct test *class_stand_in(struct test_class *owner, const char *when) {
    const char *method = format("(%s)", when);
    struct test *test = table_get(&owner->by_id, method);
    if (!test) {
        test = add_test(owner, method, format("%s %s", owner->suite_name, method), owner->name,
                        method);
        test->is_stand_in = true;
    }
    return test;
}

void add_failure(struct test *test, struct failure failure) {
    APPEND(test->failures, failure);
    test->verdict = VERDICT_FAILED;
}

struct test *counterpart(const struct suite *suite, const struct test *test) {
    const struct test_class *owner = table_get(&suite->by_name, test->owner->name);
    return owner ? table_get(&owner->by_id, test->id) : NULL;
}

test_vector all_tests(const struct suite *suite) {
    test_vector tests = {0};
    FOR_EACH (owner, suite->classes)
        FOR_EACH (test, owner->tests)
            APPEND(tests, test);
    return tests;
}

struct suite *subsuite(const struct suite *suite, test_vector tests) {
    struct suite *part = NEW(struct suite);
    *part = (struct suite){.name = suite->name, .is_filtered = suite->is_filtered};
    FOR_EACH (test, tests) {
        if (test->is_stand_in)
            continue;
        const struct test_class *whole = test->owner;
        struct test_class *owner = suite_class(part, whole->name, whole->suite_name);
        add_test(owner, test->id, test->name, test->class_name, test->method);
        owner->is_partial = whole->is_partial || owner->tests.count < whole->tests.count;
    }
    return part;
}

// A class's suite may hold tests of other classes, and either name selects those.
static void names_of(const struct test *test, const char *names[4]) {
    names[0] = test->owner->name;
    names[1] = test->class_name;
    names[2] = format("%s/%s", test->owner->name, test->method);
    names[3] = format("%s/%s", test->class_name, test->method);
}

static _Noreturn void refuse_filter(test_vector tests, const char *filter) {
    struct suggestion suggestion = {.typed = filter};
    FOR_EACH (test, tests) {
        const char *name = format("%s/%s", test->class_name, test->method);
        if (same(filter, test->method))
            fail("--only %s matches no test; did you mean '%s'?", filter, name);
        suggestion_offer(&suggestion, strchr(filter, '/') ? name : test->class_name);
    }
    fail("--only %s matches no test%s", *filter ? filter : "''", suggestion_text(&suggestion));
}

struct suite *filter_suite(const struct suite *suite, string_vector filters) {
    struct table has_matched = {0};
    FOR_EACH (filter, filters)
        *table_place(&has_matched, filter) = NEW(bool);
    test_vector tests = all_tests(suite), chosen = {0};
    FOR_EACH (test, tests) {
        const char *names[4];
        names_of(test, names);
        bool is_chosen = false;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            bool *mark = table_get(&has_matched, names[i]);
            if (mark)
                is_chosen = *mark = true;
        }
        if (is_chosen)
            APPEND(chosen, test);
    }
    FOR_EACH (filter, filters)
        if (!*(bool *)table_get(&has_matched, filter))
            refuse_filter(tests, filter);
    struct suite *part = subsuite(suite, chosen);
    part->is_filtered = true;
    return part;
}

static int compare_tests(const void *left, const void *right) {
    const struct test *a = *(struct test *const *)left, *b = *(struct test *const *)right;
    int order = strcmp(a->owner->name, b->owner->name);
    return order != 0 ? order : strcmp(a->id, b->id);
}

// The cuts are made in the order of names, which is the same on every machine even if a framework
// runs its tests in a random order. The parts are equal, and few classes are cut in two.
struct suite *shard_suite(const struct suite *suite, size_t index, size_t count) {
    test_vector tests = all_tests(suite), sorted = all_tests(suite), chosen = {0};
    size_t first = (sorted.count * (index - 1) + count - 1) / count;
    size_t end = (sorted.count * index + count - 1) / count;
    if (first == end || !sorted.items)
        fail("--shard %zu/%zu has no test, since there are only %zu in all", index, count,
             sorted.count);
    qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_tests);
    FOR_EACH (test, tests)
        if (compare_tests(&test, &sorted.items[first]) >= 0 &&
            compare_tests(&test, &sorted.items[end - 1]) <= 0)
            APPEND(chosen, test);
    struct suite *part = subsuite(suite, chosen);
    part->is_filtered = true;
    return part;
}

void tally_class(struct tally *tally, const struct test_class *owner) {
    FOR_EACH (test, owner->tests) {
        tally->tests += !test->is_stand_in;
        tally->skipped += test->verdict == VERDICT_SKIPPED;
        tally->failed += test->verdict == VERDICT_FAILED;
        tally->failures += test->failures.count;
        tally->seconds += test->seconds;
        FOR_EACH (failure, test->failures)
            tally->unexpected += failure.is_unexpected;
    }
}

struct tally tally_suite(const struct suite *suite) {
    struct tally tally = {0};
    FOR_EACH (owner, suite->classes)
        tally_class(&tally, owner);
    return tally;
}
