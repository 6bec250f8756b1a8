#include "trace/recording.h"

#include "support/arena.h"
#include "support/message.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const int stopping_signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
static volatile sig_atomic_t child;

// Stopping a program that would run for ever is a normal way to end a trace, so the signal goes to
// the program, and the report is still written.
static void pass_on(int number, siginfo_t *info, void *context) {
    (void)context;
    if (child && info->si_code != SI_KERNEL) // One from the terminal has reached it already.
        kill(child, number);
}

// The program opens the buffer by a path, so it inherits no descriptor, and a wrapper script that
// closes them all does no harm.
static struct trace_header *make_buffer(size_t size) {
    int descriptor = memfd_create("quince-trace", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    struct trace_header *header = MAP_FAILED;
    if (descriptor >= 0 && ftruncate(descriptor, (off_t)size) == 0 &&
        fcntl(descriptor, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0)
        header = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (header == MAP_FAILED)
        fail("cannot make the trace buffer: %s", strerror(errno));
    header->magic = TRACE_MAGIC;
    setenv(TRACE_VARIABLE, format("/proc/%d/fd/%d", getpid(), descriptor), 1);
    return header;
}

static int run_to_end(char **argv, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t process;
    int error = posix_spawnp(&process, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        fail("cannot run %s: %s", argv[0], strerror(error));
    child = process;
    int status;
    while (waitpid(process, &status, 0) < 0)
        if (errno != EINTR)
            fail("cannot wait for %s: %s", argv[0], strerror(errno));
    child = 0;
    return status;
}

struct recording record_program(char **argv, int output) {
    size_t size = (size_t)TRACE_BUFFER_MIB << 20;
    struct recording recording = {.header = make_buffer(size),
                                  .capacity = size - sizeof(struct trace_header)};
    struct sigaction before[COUNT_OF(stopping_signals)];
    const struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO};
    for (size_t i = 0; i < COUNT_OF(stopping_signals); i++)
        if (sigaction(stopping_signals[i], NULL, &before[i]) == 0 &&
            before[i].sa_handler != SIG_IGN)
            sigaction(stopping_signals[i], &action, NULL);

    recording.started = trace_clock();
    int status = run_to_end(argv, output);
    recording.ended = trace_clock();

    for (size_t i = 0; i < COUNT_OF(stopping_signals); i++)
        sigaction(stopping_signals[i], &before[i], NULL);
    recording.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    recording.exit_status = recording.signal ? 128 + recording.signal : WEXITSTATUS(status);
    return recording;
}
