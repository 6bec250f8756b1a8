// Each slot has a process, which goes through the phases below. Messages move it on. Whatever the
// phase, it has a deadline, and its death is charged to something, so no run hangs and none passes
// in silence.
#include "tool/test/runner.h"

#include "tool/support/child.h"
#include "tool/support/clock.h"
#include "tool/support/message.h"
#include "tool/support/text.h"
#include "tool/test/stack_lines.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// For a process to tell its stack and die. Launch gets at least this long too, since a short limit
// for tests is not meant for it.
#define GRACE_SECONDS 10.0
// A process's descriptors may outlive it in its children, so its death is also looked for by time.
enum { PATROL_MILLISECONDS = 100 };
// Waking for each line of a quick test costs more than the test. So while a process has many still
// to run, the runner lets their lines gather.
enum { MANY_TESTS = 20, GATHERING_MICROSECONDS = 500 };

enum phase { LAUNCHING, IDLE, LISTING, RUNNING, QUITTING };

struct slot {
    struct worker worker;
    enum phase phase;
    struct test_class *assignment; // Being listed or run. It outlives a process that dies.
    double assigned_at;
    struct test *running;
    size_t tests_sent, tests_started; // By the last TEST_RUN, and since.
    double since, allowance;

    // What is known of a death that is under way.
    double ran_out_of; // Seconds, or 0.
    bool is_dying;
    int signal;
    frame_vector stack;
};

struct runner {
    struct run_settings settings;
    struct suite *suite;
    struct slot *slots;
    size_t next_class, class_count;
    bool only_lists, cannot_launch;
    const char *launch_output;
};

static void say(struct slot *slot, const char *lines) {
    transcript_add(&slot->worker.transcript, lines, strlen(lines));
}

static void allow(struct slot *slot, double seconds) {
    slot->since = monotonic_seconds();
    slot->allowance = seconds > 0 ? seconds : INFINITY;
}

static void enter_phase(const struct runner *runner, struct slot *slot, enum phase phase) {
    double seconds = phase == IDLE ? 0 : runner->settings.timeout;
    slot->phase = phase;
    allow(slot,
          phase != RUNNING && seconds > 0 && seconds < GRACE_SECONDS ? GRACE_SECONDS : seconds);
}

static void launch(struct runner *runner, struct slot *slot) {
    slot->running = NULL;
    slot->ran_out_of = slot->signal = 0;
    slot->is_dying = false;
    slot->stack = (frame_vector){0};
    start_worker(&slot->worker, runner->settings.program, runner->settings.load_order);
    enter_phase(runner, slot, LAUNCHING);
}

// ---- Handing out work

static test_vector tests_left(const struct test_class *owner) {
    test_vector left = {0};
    FOR_EACH (test, owner->tests)
        if (test->verdict == VERDICT_NONE)
            APPEND(left, test);
    return left;
}

static void send_assignment(const struct runner *runner, struct slot *slot) {
    const struct test_class *owner = slot->assignment;
    test_vector left = tests_left(owner);
    if (owner->is_partial || left.count < owner->tests.count)
        FOR_EACH (test, left)
            send_message(&slot->worker, TEST_SELECT, test->id, NULL);
    send_message(&slot->worker, TEST_RUN, owner->name, NULL);
    slot->tests_sent = left.count;
    slot->tests_started = 0;
    enter_phase(runner, slot, RUNNING);
}

static bool has_more_classes(const struct runner *runner) {
    return runner->next_class < runner->class_count && !runner->cannot_launch;
}

static void give_work(struct runner *runner, struct slot *slot) {
    if (!slot->assignment && has_more_classes(runner)) {
        slot->assignment = runner->suite->classes.items[runner->next_class++];
        slot->assigned_at = monotonic_seconds();
        clock_gettime(CLOCK_REALTIME, &slot->assignment->started);
        say(slot, suite_started_line(slot->assignment->suite_name));
    }
    if (slot->assignment) {
        send_assignment(runner, slot);
    } else {
        send_message(&slot->worker, TEST_QUIT, NULL, NULL);
        enter_phase(runner, slot, QUITTING);
    }
}

static void skip_tests_left(const struct test_class *owner, const char *reason) {
    test_vector left = tests_left(owner);
    FOR_EACH (test, left) {
        test->verdict = VERDICT_SKIPPED;
        test->skip_reason = reason;
    }
}

static void finish_assignment(struct slot *slot, const char *why_not_run) {
    struct test_class *owner = slot->assignment;
    skip_tests_left(owner, why_not_run);
    owner->seconds = monotonic_seconds() - slot->assigned_at;
    struct tally tally = {0};
    tally_class(&tally, owner);
    say(slot, suite_ended_lines(owner->suite_name, tally, owner->seconds));
    transcript_flush(&slot->worker.transcript);
    slot->assignment = NULL;
}

// ---- Messages

static const char *field(const struct message *message, size_t index) {
    return index < message->fields.count ? message->fields.items[index] : "";
}

static frame_vector frames_in(const struct runner *runner, const struct message *message,
                              size_t first) {
    frame_vector frames = {0};
    for (size_t i = first; i + 2 < message->fields.count; i += 3) {
        const char *image = field(message, i + 1);
        APPEND(frames, (struct stack_frame){field(message, i),
                                            *image ? image : runner->settings.program->path,
                                            strtoull(field(message, i + 2), NULL, 16)});
    }
    return frames;
}

// Where a failure goes that belongs to no test.
static struct test *stand_in(const struct runner *runner, const struct slot *slot) {
    if (slot->phase == RUNNING)
        return class_stand_in(slot->assignment, "outside any test");
    const char *name = runner->suite->name;
    return class_stand_in(suite_class(runner->suite, name, name),
                          slot->phase == QUITTING ? "at exit" : "at launch");
}

static struct test *test_in(const struct slot *slot, const struct message *message) {
    return slot->phase == RUNNING ? table_get(&slot->assignment->by_id, field(message, 0)) : NULL;
}

static void on_ready(struct runner *runner, struct slot *slot) {
    collect_output(&slot->worker);
    if (slot->phase == LAUNCHING) {
        runner->launch_output = transcript_of_test(&slot->worker.transcript, NULL);
        if (runner->only_lists) {
            send_message(&slot->worker, TEST_LIST, NULL, NULL);
            enter_phase(runner, slot, LISTING);
            return;
        }
    } else if (slot->phase == LISTING) {
        slot->assignment = NULL;
        enter_phase(runner, slot, IDLE);
        return;
    } else if (slot->phase == RUNNING) {
        finish_assignment(slot, "its suite did not run it");
    }
    give_work(runner, slot);
}

static void on_started(const struct runner *runner, struct slot *slot,
                       const struct message *message) {
    frame_vector code = frames_in(runner, message, 1);
    slot->running = test_in(slot, message);
    if (slot->running && code.count > 0)
        slot->running->code = code.items[0];
    slot->tests_started++;
    allow(slot, runner->settings.timeout);
}

static void on_failure(const struct runner *runner, const struct slot *slot,
                       const struct message *message) {
    struct test *test = test_in(slot, message);
    const char *file = field(message, 1);
    struct failure failure = {{*file ? file : NULL, strtol(field(message, 2), NULL, 10)},
                              field(message, 3),
                              field(message, 4),
                              *field(message, 5) != 0};
    add_failure(test ? test : stand_in(runner, slot), failure);
}

static void on_finished(const struct runner *runner, struct slot *slot,
                        const struct message *message) {
    struct test *test = test_in(slot, message);
    slot->running = NULL;
    allow(slot, runner->settings.timeout);
    if (!test)
        return;
    test->seconds += strtod(field(message, 2), NULL) * 1e-9;
    if (same(field(message, 1), "failed") && test->failures.count == 0)
        add_failure(test, (struct failure){.message = "failed", .details = ""});
    if (test->verdict == VERDICT_FAILED) {
        collect_output(&slot->worker);
        test->output = transcript_of_test(&slot->worker.transcript, test);
    } else {
        test->verdict = same(field(message, 1), "skipped") ? VERDICT_SKIPPED : VERDICT_PASSED;
        test->skip_reason = field(message, 3);
    }
}

static void on_locate(const struct runner *runner, struct slot *slot,
                      const struct message *message) {
    struct source_line place = line_of_stack(frames_in(runner, message, 0));
    send_message(&slot->worker, TEST_LOCATION, place.file ? place.file : "",
                 format("%ld", place.line));
}

static void on_dying(const struct runner *runner, struct slot *slot,
                     const struct message *message) {
    if (slot->stack.count > 0)
        return;
    slot->signal = (int)strtol(field(message, 0), NULL, 10);
    slot->stack = frames_in(runner, message, 1);
    slot->allowance = monotonic_seconds() - slot->since + GRACE_SECONDS;
    slot->is_dying = true;
}

static void take_message(struct runner *runner, struct slot *slot, const struct message *message) {
    switch (message->kind) {
    case TEST_READY:
        if (!slot->is_dying)
            on_ready(runner, slot);
        break;
    case TEST_CLASS:
        if (slot->phase == LISTING)
            slot->assignment = suite_class(runner->suite, field(message, 0), field(message, 1));
        break;
    case TEST_CASE:
        if (slot->phase == LISTING && slot->assignment)
            add_test(slot->assignment, field(message, 0), field(message, 1), field(message, 2),
                     field(message, 3));
        break;
    case TEST_STARTED:
        on_started(runner, slot, message);
        break;
    case TEST_ALLOWANCE:
        if (runner->settings.timeout > 0)
            slot->allowance = strtod(field(message, 0), NULL);
        break;
    case TEST_FAILURE:
        on_failure(runner, slot, message);
        break;
    case TEST_FINISHED:
        on_finished(runner, slot, message);
        break;
    case TEST_LOCATE:
        on_locate(runner, slot, message);
        break;
    case TEST_DYING:
        on_dying(runner, slot, message);
        break;
    default:
        break;
    }
}

static void take_messages(struct runner *runner, struct slot *slot) {
    for (struct message message; receive_message(&slot->worker, &message);)
        take_message(runner, slot, &message);
}

// ---- Deaths

// The rest of the last line in which the marker stands, or null.
static const char *line_after(const char *output, const char *marker) {
    const char *rest = NULL;
    for (const char *found = output; (found = strstr(found, marker));)
        rest = found += strlen(marker);
    return rest ? arena_copy(rest, strcspn(rest, "\n")) : NULL;
}

static const char *cause_of_death(const struct slot *slot, int status, const char *output) {
    if (slot->ran_out_of > 0)
        return format("Timed out after %g second%s", slot->ran_out_of,
                      slot->ran_out_of == 1 ? "" : "s");
    const char *report = line_after(output, "SUMMARY: ");
    if (report && strstr(report, "Sanitizer"))
        return report;
    int signal = slot->signal;
    if (!signal && WIFSIGNALED(status))
        signal = WTERMSIG(status);
    if (!signal)
        return format("The test program exited with status %d", WEXITSTATUS(status));
    const char *name = sigabbrev_np(signal);
    const char *exception = line_after(output, "Terminating app due to ");
    return format("Crashed with SIG%s (%s)", name ? name : "RT",
                  exception ? exception : strsignal(signal));
}

static void charge(struct slot *slot, struct test *test, struct failure failure,
                   const char *output) {
    if (!failure.place.file)
        failure.place = line_of_frame(test->code);
    add_failure(test, failure);
    test->output = output;
    if (test != slot->running && !test->is_stand_in)
        say(slot, test_started_line(test));
    say(slot, failure_lines(test, &failure));
    if (!test->is_stand_in)
        say(slot, test_failed_line(test));
}

static void charge_death(struct runner *runner, struct slot *slot, int status) {
    const char *output = transcript_of_test(&slot->worker.transcript, slot->running);
    if (*output && !ends_with(output, "\n"))
        say(slot, "\n");
    struct failure failure = {line_of_stack(slot->stack), cause_of_death(slot, status, output),
                              describe_stack(slot->stack), true};
    if (slot->running) {
        slot->running->seconds =
            slot->ran_out_of ? slot->ran_out_of : monotonic_seconds() - slot->since;
        charge(slot, slot->running, failure, output);
    } else if (slot->phase == RUNNING && slot->tests_started == 0) {
        // It was in the class's set-up, where a new process would die again.
        failure.message = format("%s, before the first test of its class", failure.message);
        test_vector left = tests_left(slot->assignment);
        FOR_EACH (test, left)
            charge(slot, test, failure, output);
    } else {
        charge(slot, stand_in(runner, slot), failure, output);
    }
    if (slot->phase == LAUNCHING || slot->phase == LISTING) {
        runner->cannot_launch = true;
        runner->launch_output = output;
    }
}

static void on_death(struct runner *runner, struct slot *slot, int status) {
    slot->is_dying = true;
    take_messages(runner, slot);
    close_worker(&slot->worker);
    if (slot->phase != QUITTING || status != 0)
        charge_death(runner, slot, status);
    if (slot->phase == LISTING)
        slot->assignment = NULL;
    if (slot->assignment && (runner->cannot_launch || tests_left(slot->assignment).count == 0))
        finish_assignment(slot, "the test program did not launch");
    if (slot->assignment || has_more_classes(runner))
        launch(runner, slot);
    else
        transcript_flush(&slot->worker.transcript);
}

static void on_deadline(struct slot *slot) {
    if (slot->is_dying) {
        kill_worker(&slot->worker);
    } else {
        slot->ran_out_of = slot->allowance;
        slot->is_dying = true;
        abort_worker(&slot->worker);
    }
    allow(slot, GRACE_SECONDS);
}

// ---- The loop

static void stop_if_signalled(const struct runner *runner) {
    if (!caught_signal())
        return;
    for (size_t i = 0; i < runner->settings.jobs; i++)
        kill_worker(&runner->slots[i].worker);
    restore_stopping_signals();
    raise(caught_signal());
    exit(128 + caught_signal());
}

static bool is_busy(const struct slot *slot) {
    return slot->worker.process && slot->phase != IDLE;
}

// Returns whether the process is going through a long list of tests.
static bool attend(struct runner *runner, struct slot *slot) {
    size_t started_before = slot->tests_started;
    collect_output(&slot->worker);
    take_messages(runner, slot);
    int status;
    if (reap_worker(&slot->worker, &status))
        on_death(runner, slot, status);
    else if (monotonic_seconds() - slot->since > slot->allowance)
        on_deadline(slot);
    return slot->tests_started > started_before &&
           slot->tests_started + MANY_TESTS < slot->tests_sent;
}

static void run_until_idle(struct runner *runner) {
    struct pollfd *watched = NEW_ARRAY(struct pollfd, 2 * runner->settings.jobs);
    catch_stopping_signals();
    for (;;) {
        nfds_t count = 0;
        int patience = PATROL_MILLISECONDS;
        for (size_t i = 0; i < runner->settings.jobs; i++) {
            const struct slot *slot = &runner->slots[i];
            if (!is_busy(slot))
                continue;
            watched[count++] = (struct pollfd){.fd = slot->worker.channel, .events = POLLIN};
            watched[count++] = (struct pollfd){.fd = slot->worker.output, .events = POLLIN};
            if (slot->worker.channel < 0)
                patience = 1; // It is about to end.
        }
        if (count == 0)
            break;
        poll(watched, count, patience);
        stop_if_signalled(runner);
        bool lets_lines_gather = false;
        for (size_t i = 0; i < runner->settings.jobs; i++)
            if (is_busy(&runner->slots[i]))
                lets_lines_gather |= attend(runner, &runner->slots[i]);
        if (lets_lines_gather)
            usleep(GATHERING_MICROSECONDS);
    }
    stop_if_signalled(runner);
    restore_stopping_signals();
}

struct runner *new_runner(struct run_settings settings) {
    struct runner *runner = NEW(struct runner);
    *runner = (struct runner){.settings = settings, .launch_output = ""};
    runner->slots = NEW_ARRAY(struct slot, settings.jobs);
    enum showing showing = settings.jobs > 1 ? SHOW_BY_CLASS : SHOW_AT_ONCE;
    for (size_t i = 0; i < settings.jobs; i++)
        runner->slots[i].worker.transcript.showing = settings.is_quiet ? SHOW_NOTHING : showing;
    return runner;
}

struct suite *list_tests(struct runner *runner, const char *name) {
    runner->suite = NEW(struct suite);
    runner->suite->name = name;
    runner->only_lists = true;
    launch(runner, &runner->slots[0]);
    run_until_idle(runner);
    runner->only_lists = false;
    transcript_flush(&runner->slots[0].worker.transcript);
    if (runner->cannot_launch)
        fail("no test ran, since %s ended before it listed its tests",
             runner->settings.program->path);
    return runner->suite;
}

static void print_for_all(const struct runner *runner, const char *lines) {
    if (!runner->settings.is_quiet) {
        fputs(lines, stdout);
        fflush(stdout);
    }
}

void run_tests(struct runner *runner, struct suite *suite) {
    // What failed while the tests were being listed is part of this run.
    const struct test_class *at_launch =
        runner->suite ? table_get(&runner->suite->by_name, suite->name) : NULL;
    runner->suite = suite;
    runner->class_count = suite->classes.count;
    if (at_launch)
        FOR_EACH (failure, at_launch->tests.items[0]->failures)
            add_failure(stand_in(runner, &runner->slots[0]), failure);

    const char *outermost = suite->is_filtered ? "Selected tests" : "All tests";
    double started = monotonic_seconds();
    print_for_all(runner, suite_started_line(outermost));
    print_for_all(runner, suite_started_line(suite->name));
    for (size_t i = 0; i < runner->settings.jobs && (i == 0 || i < runner->class_count); i++) {
        if (runner->slots[i].worker.process)
            give_work(runner, &runner->slots[i]);
        else
            launch(runner, &runner->slots[i]);
    }
    run_until_idle(runner);
    FOR_EACH (owner, suite->classes)
        skip_tests_left(owner, "the test program did not launch");
    suite->seconds = monotonic_seconds() - started;
    struct tally tally = tally_suite(suite);
    print_for_all(runner, suite_ended_lines(suite->name, tally, suite->seconds));
    print_for_all(runner, suite_ended_lines(outermost, tally, suite->seconds));
}

void dismiss_runner(struct runner *runner) {
    struct worker *worker = &runner->slots[0].worker;
    if (!worker->process)
        return;
    kill_worker(worker);
    waitpid(worker->process, NULL, 0);
    worker->process = 0;
    close_worker(worker);
}

const char *launch_output(const struct runner *runner) {
    return runner->launch_output;
}
