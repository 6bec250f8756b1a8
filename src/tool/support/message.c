#include "tool/support/message.h"

#include "tool/support/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 1000, TERMINAL_MILLISECONDS = 100, LOG_MILLISECONDS = 5000 };

static jmp_buf *failure_target;
static bool progress_on_screen;

void fail_by_jumping(jmp_buf *target) {
    failure_target = target;
}

void fail(const char *pattern, ...) {
    if (failure_target)
        longjmp(*failure_target, 1);
    char line[8192]; // Not from the arena, whose exhaustion may be the cause.
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(line, sizeof line, pattern, arguments);
    va_end(arguments);
    progress_end();
    fprintf(stderr, "quince: %s\n", printable(line));
    exit(2);
}

void progress(const char *pattern, ...) {
    static long long next;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long long now = time.tv_sec * 1000LL + time.tv_nsec / 1000000;
    if (!next)
        next = now + QUIET_MILLISECONDS;
    if (now < next || failure_target)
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
