#include "frameworks/xctest/process/channel.h"

#include <quince/diagnose.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_FIELDS = 8, MAX_FIELD = 20 * 1024, MAX_FUNCTION_NAME = 200, ADDRESS_DIGITS = 16 };

static int channel = -1;

// A child that a test forks is not the test program, whatever becomes of it.
static void leave_channel(void) {
    close(channel);
    channel = -1;
}

void channel_open(void) {
    const char *setting = getenv(TEST_CHANNEL_VARIABLE);
    if (!setting)
        return;
    char *rest;
    if (strtol(setting, &rest, 10) != TEST_CHANNEL_VERSION || *rest != ':') {
        fputs("XCTest: this program's XCTest is not from the same release as quince\n", stderr);
        _exit(2);
    }
    channel = (int)strtol(rest + 1, NULL, 10);
    pthread_atfork(NULL, NULL, leave_channel);
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    unsetenv(TEST_CHANNEL_VARIABLE);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setvbuf(stdout, NULL, _IOLBF, 0); // As on a terminal, so that a crash loses no line.
}

bool channel_is_open(void) {
    return channel >= 0;
}

struct packet {
    struct iovec parts[1 + 2 * MAX_FIELDS + 3 * TEST_FRAME_LIMIT];
    size_t count, bytes;
};

static void add_part(struct packet *packet, const char *bytes, size_t size) {
    packet->parts[packet->count++] = (struct iovec){(void *)bytes, size};
    packet->bytes += size;
}

static void add_field(struct packet *packet, const char *text) {
    static const char cut[] = " [cut short]";
    size_t length = strnlen(text, MAX_FIELD);
    add_part(packet, text, length + (length < MAX_FIELD));
    if (length == MAX_FIELD)
        add_part(packet, cut, sizeof cut);
}

struct frame_text {
    char function[MAX_FUNCTION_NAME], address[ADDRESS_DIGITS + 1];
};

static void add_frame(struct packet *packet, const void *frame, bool with_name,
                      struct frame_text *text) {
    struct dl_find_object found;
    if (_dl_find_object((void *)frame, &found) != 0)
        return; // Code made at run time.
    const char *image = found.dlfo_link_map->l_name;
    if (packet->bytes + sizeof *text + strlen(image) >= TEST_MESSAGE_LIMIT)
        return;
    text->function[0] = 0;
    if (with_name)
        quince_getCodeName(frame, text->function, sizeof text->function);
    uintptr_t address = (uintptr_t)frame - found.dlfo_link_map->l_addr;
    for (int i = ADDRESS_DIGITS; i-- > 0; address >>= 4)
        text->address[i] = "0123456789abcdef"[address & 15];
    text->address[ADDRESS_DIGITS] = 0;
    add_field(packet, text->function);
    add_field(packet, image);
    add_field(packet, text->address);
}

// A message is one packet, so threads need no lock to keep theirs apart.
void channel_send_frames(enum test_message kind, const char *const *fields, size_t field_count,
                         const void *const *frames, size_t frame_count) {
    if (!channel_is_open())
        return;
    int saved_errno = errno;
    struct packet packet;
    struct frame_text texts[TEST_FRAME_LIMIT];
    char tag = (char)kind;
    packet.count = packet.bytes = 0;
    add_part(&packet, &tag, 1);
    for (size_t i = 0; i < field_count && i < MAX_FIELDS; i++)
        add_field(&packet, fields[i] ? fields[i] : "");
    for (size_t i = 0; i < frame_count && i < TEST_FRAME_LIMIT; i++)
        add_frame(&packet, frames[i], kind == TEST_DYING, &texts[i]);
    struct msghdr header = {.msg_iov = packet.parts, .msg_iovlen = packet.count};
    while (sendmsg(channel, &header, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
    errno = saved_errno;
}

struct channel_message channel_receive(void) {
    static char packet[TEST_MESSAGE_LIMIT + 2];
    ssize_t size;
    while ((size = recv(channel, packet, TEST_MESSAGE_LIMIT, 0)) < 0 && errno == EINTR)
        continue;
    if (size <= 0)
        _exit(EXIT_FAILURE);
    packet[size] = packet[size + 1] = 0;
    const char *first = packet + 1;
    return (struct channel_message){(enum test_message)packet[0], first, strchr(first, 0) + 1};
}
