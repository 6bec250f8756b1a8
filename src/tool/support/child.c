#include "tool/support/child.h"

#include "tool/support/arena.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
static struct sigaction earlier_actions[COUNT_OF(stopping_signals)];
static volatile sig_atomic_t child, caught;

static void pass_on(int number, siginfo_t *info, void *context) {
    (void)context;
    caught = number;
    if (child && info->si_code != SI_KERNEL) // One from the terminal has reached it already.
        kill(child, number);
}

void catch_stopping_signals(void) {
    const struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO};
    for (size_t i = 0; i < COUNT_OF(stopping_signals); i++)
        if (sigaction(stopping_signals[i], NULL, &earlier_actions[i]) == 0 &&
            earlier_actions[i].sa_handler != SIG_IGN)
            sigaction(stopping_signals[i], &action, NULL);
}

void restore_stopping_signals(void) {
    for (size_t i = 0; i < COUNT_OF(stopping_signals); i++)
        sigaction(stopping_signals[i], &earlier_actions[i], NULL);
}

int caught_signal(void) {
    return caught;
}

// Signals wait until `child` is set, or one could arrive with nobody to pass it on to.
int start_child(char *const *argv, const posix_spawn_file_actions_t *actions) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &before);
    pid_t process = 0;
    int error =
        caught ? EINTR : posix_spawnp(&process, argv[0], actions, &attributes, argv, environ);
    child = error ? 0 : process;
    sigprocmask(SIG_SETMASK, &before, NULL);
    posix_spawnattr_destroy(&attributes);
    return error;
}

int wait_for_child(void) {
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    child = 0;
    return status;
}
