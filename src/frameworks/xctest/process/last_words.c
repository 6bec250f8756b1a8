#include "frameworks/xctest/process/last_words.h"

#include "frameworks/xctest/process/channel.h"

#include <quince/diagnose.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

__attribute__((weak)) void __sanitizer_set_death_callback(void (*callback)(void));
void __cxa_finalize(void *image);

// The signal stack lets a stack overflow be reported too.
enum { SIGNAL_STACK_SIZE = 256 * 1024, MAX_OWN_FRAMES = 3 };

static bool writes_coverage, expects_exit;

// `own_frames` are the reporter's, which would only be in the way.
__attribute__((noinline)) static void tell_stack(int signal_number, unsigned own_frames) {
    const void *frames[TEST_FRAME_LIMIT + MAX_OWN_FRAMES];
    unsigned count = quince_captureStack(frames, TEST_FRAME_LIMIT + own_frames);
    unsigned skipped = count > own_frames ? own_frames : 0;
    char number[] = {(char)('0' + signal_number / 10), (char)('0' + signal_number % 10), 0};
    channel_send_frames(TEST_DYING, CHANNEL_FIELDS(number), frames + skipped, count - skipped);
}

// Coverage is written by an exit handler, and would be lost for all tests that came before. Running
// the handlers here is not safe, but the runner has what it needs and will not wait for long.
static void save_coverage(void) {
    if (writes_coverage && channel_is_open())
        __cxa_finalize(NULL);
}

static void on_fatal_signal(int number) {
    tell_stack(number, MAX_OWN_FRAMES); // With the kernel's trampoline.
    save_coverage();
    raise(number); // The handler has been reset.
}

static void on_sanitizer_death(void) {
    tell_stack(0, 1);
    if (!expects_exit)
        save_coverage();
}

static void on_process_exit(void) {
    if (!expects_exit)
        tell_stack(0, 1);
}

static void provide_signal_stack(void) {
    stack_t stack = {.ss_size = SIGNAL_STACK_SIZE}, present;
    if (sigaltstack(NULL, &present) == 0 && !(present.ss_flags & SS_DISABLE))
        return;
    stack.ss_sp =
        mmap(NULL, stack.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack.ss_sp != MAP_FAILED)
        sigaltstack(&stack, NULL);
}

// A sanitizer keeps the signals that it handles, as its report says more.
void last_words_start(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
    writes_coverage = getenv(TEST_COVERAGE_VARIABLE) != NULL;
    provide_signal_stack();
    const struct sigaction action = {.sa_handler = on_fatal_signal,
                                     .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction present;
        if (sigaction(fatal[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(fatal[i], &action, NULL);
    }
    // TSan dies with its own locks held, which any call into the C library would wait for.
    if (__sanitizer_set_death_callback && !__has_feature(thread_sanitizer))
        __sanitizer_set_death_callback(on_sanitizer_death);
    atexit(on_process_exit);
}

void last_words_expect_exit(void) {
    expects_exit = true;
}
