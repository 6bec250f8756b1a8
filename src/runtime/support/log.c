#include "runtime/support/log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

void write_text(int file, const char *text, size_t length) {
    int saved_errno = errno;
    while (write(file, text, length) < 0 && errno == EINTR)
        continue;
    errno = saved_errno;
}

// One write, so that lines from different threads do not mix, and no heap, which may be spent.
__attribute__((format(printf, 1, 0))) static void write_line(const char *format, va_list values) {
    char line[4096];
    size_t length = snprintf(line, sizeof line, "objc[%d]: ", getpid());
    length += vsnprintf(line + length, sizeof line - length, format, values);
    if (length >= sizeof line)
        length = sizeof line - 1;
    line[length++] = '\n';
    write_text(STDERR_FILENO, line, length);
}

void log_line(const char *format, ...) {
    va_list values;
    va_start(values, format);
    write_line(format, values);
    va_end(values);
}

void fatal(const char *format, ...) {
    va_list values;
    va_start(values, format);
    write_line(format, values);
    va_end(values);
    halt();
}

void halt(void) {
    if (!option_on(DEBUG_DONT_CRASH))
        abort();
    log_line("HALTED");
    _exit(1);
}
