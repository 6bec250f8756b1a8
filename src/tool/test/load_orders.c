// The runtime gets from the link's order to a seed's by swapping neighbours, and can stop after any
// number of swaps (abi/shuffle_setting.h). A test that passes after none and fails after all has a
// swap at which it starts to fail. Bisection finds that one, and its pair is the cause.
#include "tool/test/load_orders.h"

#include "abi/shuffle_setting.h"
#include "tool/support/text.h"

#include <stdio.h>
#include <stdlib.h>

// The reverse, and random orders for what takes more than one pair to go wrong.
enum { LAST_SEED = 8 };

struct search {
    struct run_settings settings;
    struct suite *results; // What the findings are added to.
    long seed;
};

struct trial {
    struct suite *suite;
    const char *launch_output;
};

static struct trial run_trial(const struct search *search, test_vector tests, const char *order) {
    struct run_settings settings = search->settings;
    settings.is_quiet = true;
    settings.load_order = order;
    struct runner *runner = new_runner(settings);
    struct suite *suite = subsuite(search->results, tests);
    run_tests(runner, suite);
    return (struct trial){suite, launch_output(runner)};
}

static struct trial run_swaps(const struct search *search, test_vector tests, uint64_t swaps) {
    return run_trial(search, tests, format("%ld:%llu", search->seed, (unsigned long long)swaps));
}

static bool fails_in(struct trial trial, const struct test *test) {
    const struct test *result = counterpart(trial.suite, test);
    return result && result->verdict == VERDICT_FAILED;
}

// The last such line, since each image that is mapped adds to the total.
static const char *logged(struct trial trial, const char *marker) {
    const char *rest = NULL;
    for (const char *found = trial.launch_output; (found = strstr(found, marker));)
        rest = found += strlen(marker);
    return rest ? arena_copy(rest, strcspn(rest, "\n")) : NULL;
}

static test_vector failed_tests(const struct suite *suite) {
    test_vector tests = all_tests(suite), failed = {0};
    FOR_EACH (test, tests)
        if (test->verdict == VERDICT_FAILED)
            APPEND(failed, test);
    return failed;
}

// The fewer tests it takes to see the failure, the quicker each trial is: the test alone, its
// class, or all. Returns the number of swaps that the seed has, or 0 if the failure is not the
// order's.
static uint64_t choose_company(const struct search *search, struct test *test, test_vector all,
                               test_vector *company) {
    test_vector choices[] = {{NEW(struct test *), 1, 1}, test->owner->tests, all};
    choices[0].items[0] = test;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (i > 0 && i + 1 < COUNT_OF(choices) && choices[i].count == choices[i - 1].count)
            continue;
        *company = choices[i];
        struct trial shuffled = run_swaps(search, *company, UINT64_MAX - 1);
        const char *total = logged(shuffled, SHUFFLE_LOG_TOTAL);
        if (total && fails_in(shuffled, test) && !fails_in(run_swaps(search, *company, 0), test))
            return strtoull(total, NULL, 10);
    }
    return 0;
}

// Returns the first number of swaps after which the test fails, or 0.
static uint64_t find_breaking_swap(const struct search *search, struct test *test,
                                   test_vector all) {
    test_vector company;
    uint64_t passing = 0, failing = choose_company(search, test, all, &company);
    while (failing - passing > 1) {
        uint64_t middle = passing + (failing - passing) / 2;
        if (fails_in(run_swaps(search, company, middle), test))
            failing = middle;
        else
            passing = middle;
    }
    return failing;
}

// Carries the test's failures over to the results, if they are from another run, and adds one.
static void report(const struct search *search, struct test *test, const char *cause) {
    struct test *result = counterpart(search->results, test);
    if (!result)
        result =
            class_stand_in(suite_class(search->results, test->owner->name, test->owner->suite_name),
                           arena_copy(test->method + 1, strlen(test->method) - 2));
    if (result != test) {
        result->output = test->output;
        FOR_EACH (failure, test->failures) {
            add_failure(result, failure);
            fputs(failure_lines(result, &failure), stdout);
        }
    }
    const char *repeat = format("repeat it with --shuffle-loads=%ld", search->seed);
    struct failure finding = {
        .place = test->failures.items[0].place,
        .message = cause ? format("Depends on link order: it fails when %s; %s", cause, repeat)
                         : format("Failed in the load order of seed %ld, but not each time, so "
                                  "the order may not be the cause; %s",
                                  search->seed, repeat),
        .details = ""};
    add_failure(result, finding);
    fputs(failure_lines(result, &finding), stdout);
    fflush(stdout);
}

// One pair often breaks many tests, so each swap that is found is tried on all that are left.
static void explain(const struct search *search, const struct suite *shuffled,
                    test_vector unexplained) {
    test_vector all = all_tests(shuffled);
    while (unexplained.count > 0) {
        struct test *first = unexplained.items[0];
        uint64_t swap = find_breaking_swap(search, first, all);
        struct trial before = {0}, broken = {0};
        const char *cause = NULL;
        if (swap > 0) {
            broken = run_swaps(search, unexplained, swap);
            before = unexplained.count > 1 ? run_swaps(search, unexplained, swap - 1) : broken;
            cause = logged(broken, SHUFFLE_LOG_LAST);
        }
        test_vector left = {0};
        FOR_EACH (test, unexplained) {
            if (test == first || (cause && fails_in(broken, test) && !fails_in(before, test)))
                report(search, test, cause);
            else
                APPEND(left, test);
        }
        unexplained = left;
    }
}

// Those of the tests that do not fail in `other`.
static test_vector not_failing_in(test_vector tests, const struct suite *other) {
    test_vector kept = {0};
    FOR_EACH (test, tests)
        if (!fails_in((struct trial){.suite = (struct suite *)other}, test))
            APPEND(kept, test);
    return kept;
}

void try_load_orders(struct run_settings settings, struct suite *results) {
    struct search search = {settings, results, 0};
    for (search.seed = SHUFFLE_SEED_REVERSE; search.seed <= LAST_SEED; search.seed++) {
        test_vector passing = not_failing_in(all_tests(results), results);
        if (passing.count == 0)
            break;
        struct trial trial = run_trial(&search, passing, format("%ld", search.seed));
        test_vector failed = not_failing_in(failed_tests(trial.suite), results);
        printf("Load order of seed %ld%s: %s\n", search.seed,
               search.seed == SHUFFLE_SEED_REVERSE ? ", the reverse" : "",
               failed.count ? count_of(failed.count, "new failure", "new failures")
                            : "no new failure");
        fflush(stdout);
        explain(&search, trial.suite, failed);
    }
}

void explain_load_order(struct run_settings settings, struct suite *results, long seed) {
    struct search search = {settings, results, seed};
    test_vector failed = failed_tests(results);
    if (failed.count == 0 || seed == SHUFFLE_SEED_LINK_ORDER)
        return;
    struct trial linked =
        run_trial(&search, all_tests(results), format("%d", SHUFFLE_SEED_LINK_ORDER));
    explain(&search, results, not_failing_in(failed, linked.suite));
}
