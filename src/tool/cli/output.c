// The reading commands' -o.
#include "tool/cli/reading.h"
#include "tool/container/files.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *destination = "standard output";
static char *volatile draft;

static void remove_draft(void) {
    if (draft)
        unlink(draft);
}

static void stop_on_signal(int number) {
    if (draft)
        unlink(draft);
    signal(number, SIG_DFL);
    raise(number);
}

static void refuse_to_replace(const char *input, const char *identity) {
    if (input && same(file_identity(&(struct files){0}, input), identity))
        fail("%s: is an input, so it is not overwritten", input);
}

// Dependencies and the files in a bundle are inputs too, though no argument names them.
static void refuse_to_replace_built_file(void) {
    if (same(path_name(destination), "Info.plist") ||
        (access(destination, R_OK) == 0 && file_is_binary(&(struct files){0}, destination)))
        fail("%s: is part of a build, so it is not overwritten", destination);
}

static bool is_open_as(int descriptor, const struct stat *file) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

static int open_draft(const struct reading *reading) {
    const char *identity = file_identity(&(struct files){0}, destination);
    struct stat status;
    if (stat(destination, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        status.st_mode = 0666 & ~mask;
    } else if (!S_ISREG(status.st_mode) || !identity) {
        return open(destination, O_WRONLY);
    } else {
        FOR_EACH (path, reading->paths)
            refuse_to_replace(path, identity);
        FOR_EACH (map, reading->line.values[OPTION_LINK_MAP])
            refuse_to_replace(map, identity);
        refuse_to_replace(reading->baseline, identity);
        refuse_to_replace(reading->trace, identity);
        refuse_to_replace(reading->policy.accept_path, identity);
        refuse_to_replace_built_file();
        // /dev/stdout may lead to a log. Replacing it would lose what others write there.
        for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
            if (is_open_as(stream, &status))
                return dup(stream);
        destination = identity;
    }
    char *name = format("%s.XXXXXX", destination);
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return descriptor;
    draft = name;
    atexit(remove_draft);
    signal(SIGINT, stop_on_signal);
    signal(SIGTERM, stop_on_signal);
    fchmod(descriptor, status.st_mode & 0777);
    return descriptor;
}

void begin_output(const struct reading *reading) {
    progress_end();
    if (!reading->output || same(reading->output, "-"))
        return;
    destination = reading->output;
    int descriptor = open_draft(reading);
    if (descriptor < 0 || dup2(descriptor, STDOUT_FILENO) < 0)
        fail("%s: %s", destination, strerror(errno));
    close(descriptor);
}

void end_output(void) {
    if (fflush(stdout) != 0 || ferror(stdout) || (draft && rename(draft, destination) != 0))
        fail("%s: %s", destination, strerror(errno));
    draft = NULL;
}
