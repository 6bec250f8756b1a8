#include "tool/test/worker.h"

#include "abi/shuffle_setting.h"
#include "tool/link/arguments.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROFILE_VARIABLE "LLVM_PROFILE_FILE"

// Far from those that a test opens first, or closes to see what happens.
enum { CHANNEL_DESCRIPTOR = 198 };

static bool is_for_aarch64(const char *path) {
    Elf64_Ehdr header = {0};
    FILE *file = fopen(path, "re");
    bool is_read = file && fread(&header, sizeof header, 1, file) == 1;
    if (file)
        fclose(file);
    return is_read && header.e_machine == EM_AARCH64;
}

static void set_variable(string_vector *variables, const char *name, const char *value) {
    const char *prefix = format("%s=", name);
    size_t kept = 0;
    FOR_EACH (entry, *variables)
        if (!after(entry, prefix))
            variables->items[kept++] = entry;
    variables->count = kept;
    APPEND(*variables, format("%s%s", prefix, value));
}

// The user's come last, and so win.
static void set_sanitizer_defaults(string_vector *variables, const char *name, const char *ours) {
    set_variable(variables, name, getenv(name) ? format("%s:%s", ours, getenv(name)) : ours);
}

static const char *profile_path(const struct test_program *program) {
    const char *path = getenv(PROFILE_VARIABLE);
    if (path && *path)
        return path;
    return program->profile_path ? program->profile_path : "default.profraw";
}

// A name with a pattern such as %p is made for several processes. A plain one they would overwrite.
static const char *later_profile_path(const struct test_program *program, size_t launch) {
    const char *path = profile_path(program);
    return strchr(path, '%') ? NULL : format("%s.%d-%zu", path, getpid(), launch);
}

static char **environment_for(struct test_program *program, const char *load_order, bool is_trial) {
    string_vector variables = {0};
    add_arguments(&variables, (const char *const *)environ);
    set_variable(&variables, TEST_CHANNEL_VARIABLE,
                 format("%d:%d", TEST_CHANNEL_VERSION, CHANNEL_DESCRIPTOR));
    // A report ends the process, so that it is charged to the test that was running. Leaks are not
    // looked for at exit, as they are not on a Mac.
    set_sanitizer_defaults(&variables, "ASAN_OPTIONS", "detect_leaks=0");
    set_sanitizer_defaults(&variables, "TSAN_OPTIONS", "halt_on_error=1");
    set_sanitizer_defaults(&variables, "UBSAN_OPTIONS", "halt_on_error=1");
    if (load_order)
        set_variable(&variables, SHUFFLE_VARIABLE, load_order);
    if (program->checks_leaks)
        set_variable(&variables, TEST_LEAKS_VARIABLE, "1");
    if (program->has_coverage || getenv(PROFILE_VARIABLE))
        set_variable(&variables, TEST_COVERAGE_VARIABLE, "1");
    const char *profile = "/dev/null";
    if (!is_trial)
        profile = program->launches++ ? later_profile_path(program, program->launches) : NULL;
    if (profile)
        set_variable(&variables, PROFILE_VARIABLE, profile);
    APPEND(variables, NULL);
    return (char **)variables.items;
}

// Raw profiles may follow one another in a file.
void gather_coverage(struct test_program *program) {
    for (size_t launch = 2; launch <= program->launches; launch++) {
        const char *part = later_profile_path(program, launch), *whole = profile_path(program);
        struct bytes counts = part ? map_file(part) : (struct bytes){0};
        if (counts.data) {
            int descriptor = open(whole, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
            if (descriptor < 0)
                fail("%s: %s", whole, strerror(errno));
            write_all(descriptor, counts, whole);
            close(descriptor);
        }
        if (part)
            unlink(part);
    }
}

// The process leads a group of its own, so that what a test has started can be ended with it.
void start_worker(struct worker *worker, struct test_program *program, const char *load_order) {
    int channel[2], output[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) != 0 ||
        pipe2(output, O_CLOEXEC) != 0)
        fail("cannot run %s: %s", program->path, strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel[1], CHANNEL_DESCRIPTOR);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    arguments command = {0};
    if (is_for_aarch64(program->path))
        ADD_ARGUMENTS(&command, "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu");
    APPEND(command, program->path);
    bool is_trial = worker->transcript.showing == SHOW_NOTHING;
    int error = posix_spawnp(&worker->process, command.items[0], &actions, &attributes,
                             argv_of(&command), environment_for(program, load_order, is_trial));
    if (error)
        fail("cannot run %s: %s", command.items[0], strerror(error));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(channel[1]);
    close(output[1]);
    worker->channel = channel[0];
    worker->output = output[0];
    fcntl(worker->output, F_SETFL, O_NONBLOCK);
    // A process that has stopped listening must not stop the runner too.
    setsockopt(worker->channel, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = 30},
               sizeof(struct timeval));
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

void send_message(struct worker *worker, enum test_message kind, const char *first,
                  const char *second) {
    char tag = (char)kind;
    struct iovec parts[] = {{&tag, 1},
                            {(void *)first, first ? strlen(first) + 1 : 0},
                            {(void *)second, second ? strlen(second) + 1 : 0}};
    struct msghdr header = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    if (sendmsg(worker->channel, &header, MSG_NOSIGNAL) < 0 && errno == EAGAIN) {
        kill_worker(worker);
        close_once(&worker->channel);
    }
}

bool receive_message(struct worker *worker, struct message *message) {
    static char packet[TEST_MESSAGE_LIMIT];
    ssize_t size;
    do // A process that dies with a command unread leaves this error ahead of its last messages.
        size = recv(worker->channel, packet, sizeof packet, MSG_DONTWAIT);
    while (size < 0 && errno == ECONNRESET);
    if (size == 0)
        close_once(&worker->channel);
    if (size <= 0)
        return false;
    const char *text = arena_copy(packet, size);
    *message = (struct message){.kind = (enum test_message)text[0]};
    for (const char *field = text + 1; field < text + size; field += strlen(field) + 1)
        APPEND(message->fields, field);
    return true;
}

// Only as much as is there now, since a thread may be printing without end.
void collect_output(struct worker *worker) {
    static char chunk[1 << 16];
    int waiting = 0;
    if (worker->output < 0 || ioctl(worker->output, FIONREAD, &waiting) != 0)
        return;
    ssize_t size;
    do {
        size = read(worker->output, chunk, sizeof chunk);
        if (size > 0)
            transcript_add(&worker->transcript, chunk, size);
    } while (size > 0 && (waiting -= (int)size) > 0);
    if (size == 0)
        close_once(&worker->output);
}

// TSan holds back any signal but those of a crash until the thread next calls the C library.
void abort_worker(const struct worker *worker) {
    tgkill(worker->process, worker->process, SIGABRT);
}

void kill_worker(const struct worker *worker) {
    if (!worker->process)
        return;
    kill(-worker->process, SIGKILL);
    kill(worker->process, SIGKILL); // It may have left its group.
}

// The group is killed while its leader is not yet reaped, when no other can have its number.
bool reap_worker(struct worker *worker, int *status) {
    siginfo_t info = {0};
    if (waitid(P_PID, worker->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || !info.si_pid)
        return false;
    kill_worker(worker);
    waitpid(worker->process, status, 0);
    worker->process = 0;
    return true;
}

void close_worker(struct worker *worker) {
    collect_output(worker);
    close_once(&worker->channel);
    close_once(&worker->output);
}
