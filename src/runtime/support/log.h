// Lines on standard error, in Apple's format (R83).
#pragma once

#include "runtime/support/options.h"

__attribute__((cold, format(printf, 1, 2))) void log_line(const char *format, ...);

// As write, but it leaves errno alone, and a signal does not stop it.
void write_text(int file, const char *text, size_t length);

// Logs the line and ends the process.
__attribute__((cold, noreturn, format(printf, 1, 2))) void fatal(const char *format, ...);
__attribute__((cold, noreturn)) void halt(void);

// For the OBJC_PRINT_ switches (R84). The arguments are evaluated only if the option is on.
#define LOG_IF(option, ...)        \
    do {                           \
        if (option_on(option))     \
            log_line(__VA_ARGS__); \
    } while (0)

// A report of misuse, which the value `fatal` of its option turns into an abort (R85).
#define REPORT_IF(option, ...)                     \
    do {                                           \
        LOG_IF(option, __VA_ARGS__);               \
        if (option_levels[option] == OPTION_FATAL) \
            halt();                                \
    } while (0)

// Checked in the sanitizer variants, which are the runtime's debug builds.
#define ASSERT(condition)                                                                         \
    do {                                                                                          \
        if (QUINCE_CHECKED && !(condition))                                                       \
            fatal("%s:%d: the runtime broke its rule '%s'", __FILE_NAME__, __LINE__, #condition); \
    } while (0)
