#include "runtime/class/recall.h"

struct memo {
    Class cls;
    char name[];
};

// A change takes the runtime lock as well, so either lock is enough for reading.
static struct spinlock lock; // RANK_LEAF
// Side by side, so that many share a cache line. The table holds where each one's name starts.
static VECTOR(char) memos;
static struct table offsets;

static const char *name_at(const void *offset) {
    return memos.items + (uintptr_t)offset;
}

Class recall_class(const char *name) {
    const void *hash = hash_name(name, strlen(name));
    spin_lock(&lock, RANK_LEAF);
    struct entry *entry = table_find_name(&offsets, name, hash, name_at);
    Class cls = entry ? ((const struct memo *)name_at(entry->value) - 1)->cls : Nil;
    spin_unlock(&lock, RANK_LEAF);
    return cls;
}

void recall_note(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    const char *name = class_name(cls);
    size_t length = strlen(name), size = round_up(sizeof(struct memo) + length + 1, sizeof(Class));
    const void *hash = hash_name(name, length);
    if (table_find_name(&offsets, name, hash, name_at))
        return;
    spin_lock(&lock, RANK_LEAF);
    while (memos.capacity - memos.count < size)
        memos.items = vector_grow(memos.items, &memos.capacity, 1);
    struct memo *memo = (struct memo *)(memos.items + memos.count);
    memo->cls = cls;
    memcpy(memo->name, name, length + 1);
    table_add(&offsets, hash, (void *)(memos.count + sizeof *memo));
    memos.count += size;
    spin_unlock(&lock, RANK_LEAF);
}

// Starting again is simpler than closing a gap, and each name costs only one slow look-up more.
void recall_forget(const char *name) {
    ASSERT_RUNTIME_LOCKED();
    if (!table_find_name(&offsets, name, hash_name(name, strlen(name)), name_at))
        return;
    spin_lock(&lock, RANK_LEAF);
    table_clear(&offsets);
    memos.count = 0;
    spin_unlock(&lock, RANK_LEAF);
}

void recall_at_fork(enum fork_phase phase) {
    spin_at_fork(&lock, phase);
}
