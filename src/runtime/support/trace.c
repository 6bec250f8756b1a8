#include "runtime/support/trace.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct trace_header *trace_buffer;
static size_t capacity;

static struct trace_header *map_buffer(const char *path, size_t *size) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    struct stat status;
    void *memory = MAP_FAILED;
    if (fstat(descriptor, &status) == 0 && (*size = status.st_size) > sizeof(struct trace_header))
        memory = mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    return memory == MAP_FAILED ? NULL : memory;
}

void trace_start(void) {
    const char *path = secure_getenv(TRACE_VARIABLE);
    if (!path)
        return;
    size_t size;
    struct trace_header *header = map_buffer(path, &size);
    if (!header || header->magic != TRACE_MAGIC) {
        log_line("not tracing: %s is no buffer from this release of 'quince trace'", path);
    } else {
        uint32_t holder = 0, self = (uint32_t)getpid();
        if (COMPARE_AND_SWAP(header->process, holder, self) || holder == self) {
            capacity = size - sizeof *header;
            trace_buffer = header;
            char *program = realpath("/proc/self/exe", NULL);
            TRACE(TRACE_PROGRAM, program ? program : "", "");
            free(program);
            return;
        }
        __atomic_add_fetch(&header->unheeded, 1, __ATOMIC_RELAXED);
    }
    if (header)
        munmap(header, size);
}

void trace_at_fork(enum fork_phase phase) {
    if (phase == AFTER_FORK_IN_CHILD)
        trace_buffer = NULL;
}

void trace_write(enum trace_kind kind, const char *detail, const char *const *name_parts) {
    static __thread uint32_t thread;
    if (!thread)
        thread = (uint32_t)gettid();
    size_t size = offsetof(struct trace_record, texts) + strlen(detail) + 2;
    for (const char *const *part = name_parts; *part; part++)
        size += strlen(*part);
    size = round_up(size, 8);
    uint64_t offset = __atomic_fetch_add(&trace_buffer->used, size, __ATOMIC_RELAXED);
    if (offset + size > capacity)
        return;

    struct trace_record *record = (void *)((char *)(trace_buffer + 1) + offset);
    STORE_RELAXED(record->size, (uint32_t)size);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    char *text = record->texts;
    for (const char *const *part = name_parts; *part; part++)
        text = stpcpy(text, *part);
    stpcpy(text + 1, detail);
    record->thread = thread;
    record->nanoseconds = trace_clock();
    STORE_RELEASE(record->kind, kind);
}
