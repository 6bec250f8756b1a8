// One child process at a time, which gets the signals that would have stopped this process.
#pragma once

#include <spawn.h>

// From now on such a signal goes to the child, and is otherwise only noted.
void catch_stopping_signals(void);
void restore_stopping_signals(void);

// The last one caught, or 0.
int caught_signal(void);

// Returns 0 or an errno value, which is EINTR if a signal has been caught already.
int start_child(char *const *argv, const posix_spawn_file_actions_t *actions);

// Returns its status as waitpid gives it, or -1 with errno set.
int wait_for_child(void);
