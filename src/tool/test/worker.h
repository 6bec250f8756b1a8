// One process of a test program, and the runner's end of its channel (abi/test_channel.h).
#pragma once

#include "abi/test_channel.h"
#include "tool/test/transcript.h"

#include <sys/types.h>

struct test_program {
    const char *path;
    bool checks_leaks, has_coverage;
    const char *profile_path; // Where clang's coverage goes, if not to its default place.
    size_t launches;          // So far, of those whose coverage counts.
};

struct worker {
    pid_t process;       // 0 if there is none.
    int channel, output; // -1 once closed.
    struct transcript transcript;
};

struct message {
    enum test_message kind;
    string_vector fields;
};

// `load_order` is a value for the runtime's shuffle, or null.
void start_worker(struct worker *worker, struct test_program *program, const char *load_order);

// A process that has died gets nothing. Its death is noticed elsewhere.
void send_message(struct worker *worker, enum test_message kind, const char *first,
                  const char *second);

// These two do not wait. The first returns false if no message is there.
bool receive_message(struct worker *worker, struct message *message);
void collect_output(struct worker *worker);

// Makes the main thread tell its stack and die.
void abort_worker(const struct worker *worker);
void kill_worker(const struct worker *worker);

// Whether the process has ended. If so, what it started is killed, and `status` is as from waitpid.
bool reap_worker(struct worker *worker, int *status);
void close_worker(struct worker *worker);

// Joins the coverage that each process wrote into one file.
void gather_coverage(struct test_program *program);
