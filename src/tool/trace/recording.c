#include "tool/trace/recording.h"

#include "tool/support/arena.h"
#include "tool/support/child.h"
#include "tool/support/message.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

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
    int error = start_child(argv, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        fail("cannot run %s: %s", argv[0], strerror(error));
    int status = wait_for_child();
    if (status < 0)
        fail("cannot wait for %s: %s", argv[0], strerror(errno));
    return status;
}

struct recording record_program(char **argv, int output) {
    size_t size = (size_t)TRACE_BUFFER_MIB << 20;
    struct recording recording = {.header = make_buffer(size),
                                  .capacity = size - sizeof(struct trace_header)};
    // Stopping a program that would run for ever is a normal way to end a trace, so the signal goes
    // to the program, and the report is still written.
    catch_stopping_signals();
    recording.started = trace_clock();
    int status = run_to_end(argv, output);
    recording.ended = trace_clock();
    restore_stopping_signals();
    recording.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    recording.exit_status = recording.signal ? 128 + recording.signal : WEXITSTATUS(status);
    return recording;
}
