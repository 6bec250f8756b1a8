#include "tool/support/message.h"

#include "tool/support/clock.h"
#include "tool/support/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 1000, TERMINAL_MILLISECONDS = 100, LOG_MILLISECONDS = 5000 };

static jmp_buf *failure_target;
static const char *failure_prefix = "quince: ";
static int failure_status = 2;
static bool is_silent;
static char last_failure[8192]; // Not from the arena, whose exhaustion may be the cause.
static bool progress_on_screen;

void fail_by_jumping(jmp_buf *target) {
    failure_target = target;
    is_silent = true;
}

void fail_as(const char *prefix, int status) {
    failure_prefix = prefix;
    failure_status = status;
}

const char *attempt(void (*work)(void *context), void *context) {
    jmp_buf target, *outer = failure_target;
    if (setjmp(target)) {
        failure_target = outer;
        return format("%s", last_failure);
    }
    failure_target = &target;
    work(context);
    failure_target = outer;
    return NULL;
}

void fail(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(last_failure, sizeof last_failure, pattern, arguments);
    va_end(arguments);
    if (failure_target)
        longjmp(*failure_target, 1);
    progress_end();
    fprintf(stderr, "%s%s\n", failure_prefix, printable(last_failure));
    exit(failure_status);
}

void progress(const char *pattern, ...) {
    static long long next;
    long long now = (long long)(monotonic_seconds() * 1000);
    if (!next)
        next = now + QUIET_MILLISECONDS;
    if (now < next || is_silent)
        return;

    va_list arguments;
    va_start(arguments, pattern);
    const char *text = printable(format_list(pattern, arguments));
    va_end(arguments);
    progress_on_screen = isatty(STDERR_FILENO);
    if (progress_on_screen)
        fprintf(stderr, "\r\033[Kquince: %.70s", text);
    else
        fprintf(stderr, "quince: %s\n", text);
    next = now + (progress_on_screen ? TERMINAL_MILLISECONDS : LOG_MILLISECONDS);
}

void progress_end(void) {
    if (progress_on_screen)
        fputs("\r\033[K", stderr);
    progress_on_screen = false;
}
