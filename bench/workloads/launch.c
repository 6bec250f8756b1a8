// usage: launch PROGRAM ARGS...
//
// Runs a program and prints what the whole process cost, as JSON. A child's peak memory starts
// at its parent's, so the parent has to be this small.
#include "stopwatch.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

    pid_t child;
    int status;
    struct rusage usage;
    double start = nanoseconds();
    if (posix_spawnp(&child, argv[1], &actions, NULL, argv + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "launch: %s failed\n", argv[1]);
        return 1;
    }
    printf("{\"count\": 1, \"ns\": %.0f, \"faults\": %ld, \"peak_bytes\": %ld}\n",
           nanoseconds() - start, usage.ru_minflt + usage.ru_majflt, usage.ru_maxrss * 1024);
    return 0;
}
