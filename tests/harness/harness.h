// The harness of the tests that are Objective-C programs. A program is a set of cases, and each
// case runs in a process of its own, so it finds every class as the launch left it.
//
//     PROGRAM          runs all cases and judges them
//     PROGRAM CASE     runs one case in this process, as a debugger wants it
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))

// A case passes if it returns and prints nothing, unless these fields say otherwise.
struct test_case {
    const char *name;
    void (*run)(void);
    const char *rules;       // Those of docs/rules.md that it checks, such as "R5 R6".
    const char *environment; // Settings such as "A=1 B=2".
    bool aborts;
    int status;             // Its exit status.
    const char *says;       // An extended regular expression; `.` also matches a line's end.
    const char *never_says; // Likewise.
    struct test_case *next;
};

void register_case(struct test_case *test);

// CASE(name, "rules", .field = value...) { body }
#define CASE(function, ...)                                                                        \
    static void function(void);                                                                    \
    __attribute__((constructor)) static void register_##function(void) {                           \
        static struct test_case test = {.name = #function, .run = function, .rules = __VA_ARGS__}; \
        register_case(&test);                                                                      \
    }                                                                                              \
    static void function(void)

// For code that runs before main.
bool running_case(const char *name);

// ---- Checks. The first that fails ends the case.

__attribute__((noreturn, format(printf, 3, 4))) void fail_at(const char *file, int line,
                                                             const char *format, ...);
void check_equal(const char *file, int line, const char *what, intptr_t found, intptr_t wanted);
void check_text(const char *file, int line, const char *what, const char *found,
                const char *wanted);

#define FAIL(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : FAIL("%s is false", #__VA_ARGS__))
#define CHECK_EQUAL(found, wanted) \
    check_equal(__FILE__, __LINE__, #found, (intptr_t)(found), (intptr_t)(wanted))
#define CHECK_TEXT(found, wanted) check_text(__FILE__, __LINE__, #found, found, wanted)

// Ends a case that cannot run here. Its test then fails, unless tests/skips.txt allows the skip.
__attribute__((noreturn)) void skip_case(const char *reason);
#define SKIP(reason) skip_case(reason)

bool matches(const char *text, const char *pattern);

// ---- Notes: a record of what happened, in order, with spaces between.

__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

// The notes since main began or since the last call.
const char *take_notes(void);
#define CHECK_NOTES(wanted) CHECK_TEXT(take_notes(), wanted)

// The notes made before main.
const char *launch_notes(void);

// Runs `action` inside the call that makes this note. So a case can act from within a +load.
void when_noted(const char *text, void (*action)(void));

// ---- Steps, by which threads wait for each other.

void reach(const char *step);
void await(const char *step);
bool has_reached(const char *step);

// Gives other threads the time to do what they should not be able to.
void linger(void);

// ---- The process

// A file beside the program. The text lasts until the next call on this thread.
const char *image_path(const char *file);
void *open_image(const char *file);

struct outcome {
    int wait_status;
    char *output; // Standard output and error together.
};
struct outcome run_in_child(void (*body)(void));
bool aborted(struct outcome outcome);

// Bytes, good for comparing with an earlier answer.
long memory_in_use(void);

#ifdef __cplusplus
}
#endif
