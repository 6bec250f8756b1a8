// Sources that watch a descriptor: for reading, for writing, and for changes to its file. Each is
// armed again only after its handler has run.
#include "source.h"

#include <linux/sockios.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

static dispatch_source_t source_of(struct watch *watch) {
    return CONTAINER_OF(watch, struct dispatch_source_s, watch);
}

static void fire(struct watch *watch) {
    source_fire(source_of(watch));
}

static void arm(dispatch_source_t source) {
    watch_arm(&source->watch);
}

static void disarm(dispatch_source_t source) {
    watch_disarm(&source->watch);
}

// ---- Reading and writing

static bool accepts_descriptor(uintptr_t handle, uintptr_t mask) {
    return handle <= INT_MAX && !mask && fcntl(handle, F_GETFD) >= 0;
}

static void start_transfer(dispatch_source_t source) {
    uint32_t events = source->type == DISPATCH_SOURCE_TYPE_READ ? POLLIN : POLLOUT;
    source->watch = (struct watch){.descriptor = source->handle, .events = events, .ready = fire};
    arm(source);
}

// 0 means the end of the input. A listening socket, or the like, has no count and gives 1.
static uintptr_t bytes_to_read(dispatch_source_t source) {
    struct stat file;
    if (fstat(source->handle, &file) == 0 && S_ISREG(file.st_mode)) {
        off_t position = lseek(source->handle, 0, SEEK_CUR);
        return file.st_size > position ? file.st_size - position : 0;
    }
    int count;
    return ioctl(source->handle, FIONREAD, &count) == 0 ? count : 1;
}

static uintptr_t room_to_write(dispatch_source_t source) {
    int descriptor = source->handle, used = 0, size = fcntl(descriptor, F_GETPIPE_SZ);
    if (size > 0)
        ioctl(descriptor, FIONREAD, &used);
    else if (getsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &size, &(socklen_t){sizeof size}) == 0)
        ioctl(descriptor, SIOCOUTQ, &used);
    return size > used ? size - used : 1;
}

const struct dispatch_source_type_s _dispatch_source_type_read = {
    .accepts = accepts_descriptor,
    .start = start_transfer,
    .stop = disarm,
    .take_data = bytes_to_read,
    .after_handler = arm,
};

const struct dispatch_source_type_s _dispatch_source_type_write = {
    .accepts = accepts_descriptor,
    .start = start_transfer,
    .stop = disarm,
    .take_data = room_to_write,
    .after_handler = arm,
};

// ---- Changes to a file. inotify wakes the source, and the file's status says what happened.

static bool accepts_file(uintptr_t handle, uintptr_t mask) {
    return mask && accepts_descriptor(handle, 0);
}

#define CONTENT_EVENTS (IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVE)

static uint32_t read_inotify(int descriptor) {
    uint32_t events = 0;
    _Alignas(struct inotify_event) char buffer[4096];
    for (ssize_t size; (size = read(descriptor, buffer, sizeof buffer)) > 0;) {
        for (const char *next = buffer; next < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)next;
            // An event with a name is about an entry of a folder, which changes only its list.
            events |= event->len ? event->mask & CONTENT_EVENTS & ~IN_MODIFY : event->mask;
            next += sizeof *event + event->len;
        }
    }
    return events;
}

static uintptr_t changes_of(uint32_t events, const struct stat *before, const struct stat *now) {
    uintptr_t changes = 0;
    if (events & CONTENT_EVENTS)
        changes |= DISPATCH_VNODE_WRITE;
    if (now->st_size > before->st_size)
        changes |= DISPATCH_VNODE_EXTEND;
    if (events & IN_MOVE_SELF)
        changes |= DISPATCH_VNODE_RENAME;
    if (now->st_nlink != before->st_nlink)
        changes |= DISPATCH_VNODE_LINK | (now->st_nlink ? 0 : DISPATCH_VNODE_DELETE);
    else if (events & IN_ATTRIB)
        changes |= DISPATCH_VNODE_ATTRIB;
    return changes;
}

static void note_changes(struct watch *watch) {
    dispatch_source_t source = source_of(watch);
    uint32_t events = read_inotify(watch->descriptor);
    struct stat before = source->file;
    fstat(source->handle, &source->file);
    source->pending_data = changes_of(events, &before, &source->file) & source->mask;
    if (source->pending_data)
        source_fire(source);
    else
        arm(source);
}

static void start_watching_file(dispatch_source_t source) {
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", (int)source->handle);
    int inotify = checked(inotify_init1(IN_CLOEXEC | IN_NONBLOCK), "inotify_init1");
    inotify_add_watch(inotify, path, CONTENT_EVENTS | IN_ATTRIB | IN_MOVE_SELF);
    fstat(source->handle, &source->file);
    source->watch = (struct watch){.descriptor = inotify, .events = POLLIN, .ready = note_changes};
    arm(source);
}

static void stop_watching_file(dispatch_source_t source) {
    disarm(source);
    close(source->watch.descriptor);
}

const struct dispatch_source_type_s _dispatch_source_type_vnode = {
    .accepts = accepts_file,
    .start = start_watching_file,
    .stop = stop_watching_file,
    .after_handler = arm,
};
