#include "tool/link/buffer.h"

#include "tool/support/message.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void *resized(void *data, size_t size) {
    data = realloc(data, size);
    if (!data)
        fail("out of memory");
    return data;
}

size_t append_bytes(buffer *to, const void *data, size_t size) {
    size_t start = to->count;
    if (!size)
        return start;
    if (start + size > to->capacity) {
        uint8_t *borrowed = to->capacity ? NULL : to->items;
        to->capacity = (start + size) * 2;
        to->items = resized(borrowed ? NULL : to->items, to->capacity);
        if (borrowed)
            memcpy(to->items, borrowed, start);
    }
    if (data)
        memcpy(to->items + start, data, size);
    else
        memset(to->items + start, 0, size);
    to->count += size;
    return start;
}

size_t align_buffer(buffer *to, size_t alignment) {
    append_bytes(to, NULL, -to->count & (alignment - 1));
    return to->count;
}

struct bytes map_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (struct bytes){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (struct bytes){0};
    void *data = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    return data == MAP_FAILED ? (struct bytes){0} : (struct bytes){data, status.st_size};
}

struct bytes read_to_end(int descriptor, const char *name) {
    buffer all = {0};
    uint8_t part[1 << 16];
    for (ssize_t count; (count = read(descriptor, part, sizeof part));) {
        if (count > 0)
            append_bytes(&all, part, count);
        else if (errno != EINTR)
            fail("cannot read %s: %s", name, strerror(errno));
    }
    size_t size = append_bytes(&all, NULL, 1);
    return (struct bytes){all.items, size};
}

void write_all(int descriptor, struct bytes bytes, const char *name) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count = write(descriptor, bytes.data + done, bytes.size - done);
        if (count < 0 && errno != EINTR)
            fail("cannot write %s: %s", name, strerror(errno));
        done += count < 0 ? 0 : count;
    }
}

void write_file(const char *path, struct bytes bytes) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        fail("cannot write %s: %s", path, strerror(errno));
    write_all(descriptor, bytes, path);
    close(descriptor);
}
