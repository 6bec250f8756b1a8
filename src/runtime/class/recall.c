// As in a method cache, nothing that a reader can reach ever changes its meaning or is freed: a
// memo keeps its name for good, a slot keeps its memo, and an outgrown table is kept.
#include "runtime/class/recall.h"

#include "runtime/support/bump.h"

enum { FIRST_CAPACITY = 32, GROWTH = 4, MAX_FORGOTTEN = 4096 };

// They lie side by side, so that many share a cache line.
struct memo {
    Class cls; // Nil once it has gone, until the name is used again.
    uint32_t hash, length;
    char name[]; // With no final zero.
};

struct memo_table {
    uint32_t mask, count;
    struct memo_table *outgrown;
    struct memo *slots[];
};

static struct memo_table *table;

// Under the runtime lock.
static struct bump memos;
static uint32_t forgotten_count;

INLINE struct memo *find(const struct hashed_name *name) {
    uint32_t hash = name_index_key(name->hash);
    struct memo_table *current = LOAD_ACQUIRE(table);
    if (UNLIKELY(!current))
        return NULL;
    for (uint32_t at = hash;; at++) {
        struct memo *memo = LOAD_ACQUIRE(current->slots[at & current->mask]);
        if (!memo || (memo->hash == hash && memo->length == name->length &&
                      have_same_bytes(memo->name, name->text, name->length)))
            return memo;
    }
}

Class recall_class(const char *text) {
    struct hashed_name name = hash_text(text);
    struct memo *memo = find(&name);
    return memo ? LOAD_ACQUIRE(memo->cls) : Nil;
}

static void insert(struct memo_table *into, struct memo *memo) {
    uint32_t at = memo->hash;
    while (into->slots[at & into->mask])
        at++;
    STORE_RELEASE(into->slots[at & into->mask], memo);
    into->count++;
}

static void grow(void) {
    uint32_t capacity = table ? (table->mask + 1) * GROWTH : FIRST_CAPACITY;
    struct memo_table *larger = allocate(sizeof *larger + capacity * sizeof(struct memo *));
    larger->mask = capacity - 1;
    larger->outgrown = table;
    for (uint32_t i = 0; table && i <= table->mask; i++)
        if (table->slots[i])
            insert(larger, table->slots[i]);
    STORE_RELEASE(table, larger);
}

void recall_note(const struct hashed_name *name, Class cls) {
    ASSERT_RUNTIME_LOCKED();
    struct memo *memo = find(name);
    if (memo) {
        forgotten_count -= !memo->cls;
        STORE_RELEASE(memo->cls, cls);
        return;
    }
    // A program that goes on making and disposing of classes must not grow without end.
    if (forgotten_count >= MAX_FORGOTTEN)
        return;
    if (!table || table->count > table->mask / 2)
        grow();
    memo = bump_take(&memos, round_up(sizeof *memo + name->length, _Alignof(struct memo)));
    *memo = (struct memo){cls, name_index_key(name->hash), name->length};
    memcpy(memo->name, name->text, name->length);
    insert(table, memo);
}

void recall_forget(const char *text) {
    ASSERT_RUNTIME_LOCKED();
    struct hashed_name name = hash_text(text);
    struct memo *memo = find(&name);
    if (memo && memo->cls) {
        forgotten_count++;
        STORE_RELAXED(memo->cls, Nil);
    }
}
