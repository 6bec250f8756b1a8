#include "tool/link/process.h"

#include "tool/link/error.h"
#include "tool/support/child.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
            die("cannot make a folder in %s: %s", temporary, strerror(errno));
        return NULL;
    }
    if (!scratch_folders.count) {
        catch_stopping_signals();
        atexit(clean_up);
    }
    APPEND(scratch_folders, folder);
    return folder;
}

int run_capturing(const arguments *command, unsigned streams, char **captured) {
    const char *program = command->items[0];
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        die("cannot run %s: %s", program, strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (streams & CAPTURE_OUTPUT)
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (streams & CAPTURE_ERRORS)
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    int error = start_child(argv_of(command), &actions);
    if (error && caught_signal())
        exit(EXIT_FAILURE);
    if (error)
        die("cannot run %s: %s", program, strerror(error));
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (captured)
        *captured = (char *)read_to_end(ends[0], program).data;
    close(ends[0]);

    int status = wait_for_child();
    if (status < 0)
        die("cannot wait for %s: %s", program, strerror(errno));
    if (caught_signal())
        exit(EXIT_FAILURE);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    fprintf(stderr, "quince: %s: %s\n", program, strsignal(WTERMSIG(status)));
    return 128 + WTERMSIG(status);
}

int run_program(const arguments *command) {
    return run_capturing(command, 0, NULL);
}

void become_program(const arguments *command) {
    execvp(command->items[0], argv_of(command));
    die("cannot run %s: %s", command->items[0], strerror(errno));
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
