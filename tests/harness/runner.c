// main, which runs each case in a new process and judges how it ended.
#include "harness.h"
#include "notes.h"

#include <errno.h>
#include <regex.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Turns a deadlock into a failure. It is far above what any case needs.
enum { SECONDS_FOR_A_CASE = 120 };

enum { STATUS_SKIPPED = 77 };

static struct test_case *cases, **end_of_cases = &cases;
static const struct test_case *current;
static char **arguments;

__attribute__((constructor)) static void keep_arguments(int count, char **given) {
    (void)count;
    arguments = given;
}

void register_case(struct test_case *test) {
    *end_of_cases = test;
    end_of_cases = &test->next;
}

bool running_case(const char *name) {
    return arguments[1] && strcmp(arguments[1], name) == 0;
}

void skip_case(const char *reason) {
    printf("SKIPPED %s: %s\n", current->name, reason);
    exit(STATUS_SKIPPED);
}

static bool was_skipped(struct outcome outcome) {
    return WIFEXITED(outcome.wait_status) && WEXITSTATUS(outcome.wait_status) == STATUS_SKIPPED &&
           strncmp(outcome.output, "SKIPPED ", strlen("SKIPPED ")) == 0;
}

bool matches(const char *text, const char *pattern) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        FAIL("bad pattern %s", pattern);
    bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

struct outcome run_in_child(void (*body)(void)) {
    int ends[2];
    CHECK(pipe(ends) == 0);
    fflush(NULL);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        alarm(SECONDS_FOR_A_CASE);
        body();
        fflush(NULL);
        _exit(0);
    }
    close(ends[1]);
    struct outcome outcome = {0};
    size_t size;
    FILE *text = open_memstream(&outcome.output, &size);
    char chunk[4096];
    for (ssize_t count; (count = read(ends[0], chunk, sizeof chunk)) > 0;)
        fwrite(chunk, 1, (size_t)count, text);
    fclose(text);
    close(ends[0]);
    CHECK(waitpid(child, &outcome.wait_status, 0) == child);
    return outcome;
}

bool aborted(struct outcome outcome) {
    return WIFSIGNALED(outcome.wait_status) && WTERMSIG(outcome.wait_status) == SIGABRT;
}

static void become_current_case(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    char *settings = current->environment ? strdup(current->environment) : NULL;
    for (char *setting; (setting = strsep(&settings, " "));)
        putenv(setting);
    const char *emulator = getenv("TEST_EMULATOR");
    if (emulator)
        execlp(emulator, emulator, arguments[0], current->name, NULL);
    else
        execl(arguments[0], arguments[0], current->name, NULL);
    FAIL("cannot run %s: %s", arguments[0], strerror(errno));
}

static const char *fault_in(struct outcome outcome, const struct test_case *test) {
    if (test->aborts && !aborted(outcome))
        return "it did not abort";
    if (!test->aborts && WIFSIGNALED(outcome.wait_status))
        return strsignal(WTERMSIG(outcome.wait_status));
    if (!test->aborts && WEXITSTATUS(outcome.wait_status) != test->status)
        return "wrong exit status";
    if (test->says && !matches(outcome.output, test->says))
        return "its output does not match";
    if (test->never_says && matches(outcome.output, test->never_says))
        return "its output has what it should not";
    if (!test->says && !test->never_says && *outcome.output)
        return "it should print nothing";
    return NULL;
}

static int run_all_cases(void) {
    int passed = 0, failed = 0, skipped = 0;
    for (current = cases; current; current = current->next) {
        struct outcome outcome = run_in_child(become_current_case);
        const char *fault = fault_in(outcome, current);
        if (was_skipped(outcome)) {
            fputs(outcome.output, stdout);
            skipped++;
        } else if (fault) {
            printf("FAILED %s [%s]: %s\n%s", current->name, current->rules, fault, outcome.output);
            if (current->says)
                printf("  expected output: %s\n", current->says);
            failed++;
        } else {
            passed++;
        }
        free(outcome.output);
    }
    printf("%d passed, %d failed, %d skipped\n", passed, failed, skipped);
    return failed || passed + skipped == 0;
}

int main(int count, char **given) {
    if (count < 2)
        return run_all_cases();
    end_launch_notes();
    for (current = cases; current; current = current->next) {
        if (running_case(current->name)) {
            current->run();
            return 0;
        }
    }
    FAIL("there is no case called %s", given[1]);
}
