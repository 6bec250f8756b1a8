#include "tool/link/process.h"

#include "tool/support/child.h"
#include "tool/support/message.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static arguments scratch_folders;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

// Cleaning up is not safe in a handler, so a signal takes effect here, a little later.
static void clean_up(void) {
    for (size_t i = 0; i < scratch_folders.count; i++)
        nftw(scratch_folders.items[i], remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    if (caught_signal()) {
        restore_stopping_signals();
        raise(caught_signal());
    }
}

const char *make_scratch_folder(const char *parent) {
    const char *temporary = getenv("TMPDIR");
    if (!temporary || access(temporary, W_OK) != 0)
        temporary = P_tmpdir;
    char *folder = format("%s/.quince-XXXXXX", parent ? parent : temporary);
    if (!mkdtemp(folder)) {
        if (!parent)
            fail("cannot make a folder in %s: %s", temporary, strerror(errno));
        return NULL;
    }
    if (!scratch_folders.count) {
        catch_stopping_signals();
        atexit(clean_up);
    }
    APPEND(scratch_folders, folder);
    return folder;
}

// A file in memory that becomes one of the child's streams.
static int capture(posix_spawn_file_actions_t *actions, int stream) {
    int descriptor = memfd_create("captured", MFD_CLOEXEC);
    if (descriptor < 0)
        fail("cannot keep a program's output: %s", strerror(errno));
    posix_spawn_file_actions_adddup2(actions, descriptor, stream);
    return descriptor;
}

static char *text_in(int descriptor, const char *program) {
    lseek(descriptor, 0, SEEK_SET);
    char *text = (char *)read_to_end(descriptor, program).data;
    close(descriptor);
    return text;
}

static int run_with(const arguments *command, posix_spawn_file_actions_t *actions) {
    const char *program = command->items[0];
    int error = start_child(argv_of(command), actions);
    if (error && caught_signal())
        exit(EXIT_FAILURE);
    if (error)
        fail("cannot run %s: %s", program, strerror(error));
    int status = wait_for_child();
    if (status < 0)
        fail("cannot wait for %s: %s", program, strerror(errno));
    if (caught_signal())
        exit(EXIT_FAILURE);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    fprintf(stderr, "quince: %s: %s\n", program, strsignal(WTERMSIG(status)));
    return 128 + WTERMSIG(status);
}

int run_capturing_apart(const arguments *command, char **output, char **errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int for_output = output ? capture(&actions, STDOUT_FILENO) : -1;
    int for_errors = errors ? capture(&actions, STDERR_FILENO) : -1;
    int status = run_with(command, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (output)
        *output = text_in(for_output, command->items[0]);
    if (errors)
        *errors = text_in(for_errors, command->items[0]);
    return status;
}

int run_capturing(const arguments *command, unsigned streams, char **captured) {
    char *output = "", *errors = "";
    int status = run_capturing_apart(command, streams & CAPTURE_OUTPUT ? &output : NULL,
                                     streams & CAPTURE_ERRORS ? &errors : NULL);
    *captured = format("%s%s", output, errors);
    return status;
}

int run_program(const arguments *command) {
    return run_capturing_apart(command, NULL, NULL);
}

bool program_exists(const char *name) {
    if (strchr(name, '/'))
        return access(name, X_OK) == 0;
    char *folders = format("%s", getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin");
    for (const char *folder; (folder = strsep(&folders, ":"));)
        if (access(format("%s/%s", *folder ? folder : ".", name), X_OK) == 0)
            return true;
    return false;
}
