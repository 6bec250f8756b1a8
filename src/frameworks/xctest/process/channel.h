// The test program's end of its channel to `quince test`. Without a runner these do nothing.
#pragma once

#include "abi/test_channel.h"

#include <stdbool.h>
#include <stddef.h>

// Looks for the runner's channel. Before any of the user's code runs.
void channel_open(void);
bool channel_is_open(void);

// Sends the fields, and then three for each frame. A null field is an empty one, and a very long
// one is cut. A signal handler may call it.
void channel_send_frames(enum test_message kind, const char *const *fields, size_t field_count,
                         const void *const *frames, size_t frame_count);

#define CHANNEL_FIELDS(...) \
    (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)
#define CHANNEL_SEND(kind, ...) channel_send_frames(kind, CHANNEL_FIELDS(__VA_ARGS__), NULL, 0)

struct channel_message {
    enum test_message kind;
    const char *first, *second; // Good until the next message.
};

// Waits for a message. Ends the process if the runner has gone. Only for the main thread.
struct channel_message channel_receive(void);
