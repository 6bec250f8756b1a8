#include "runtime/support/table.h"

#include "abi/prepared.h"
#include "runtime/support/heap.h"

enum { MIN_CAPACITY = 4, MIN_SHRINKING_CAPACITY = 64 };

static struct entry *unused_entry(const struct table *table, const void *key) {
    uint32_t i = table_home(table, key);
    while (table->entries[i].value)
        i = (i + 1) & table->mask;
    return &table->entries[i];
}

static void resize(struct table *table, size_t capacity) {
    struct table old = *table;
    table->entries = allocate_table(capacity * sizeof *table->entries);
    table->mask = capacity - 1;
    FOR_EACH_ENTRY (entry, &old)
        *unused_entry(table, entry->key) = *entry;
    free(old.entries);
}

void table_reserve(struct table *table, size_t count) {
    size_t needed = (table->count + count) * 4, capacity = table->mask + (size_t)1;
    if (LIKELY(needed <= capacity * 3))
        return;
    while (needed > capacity * 3 || capacity < MIN_CAPACITY)
        capacity *= 2;
    resize(table, capacity);
}

struct entry *table_add(struct table *table, const void *key, void *value) {
    table_reserve(table, 1);
    struct entry *entry = unused_entry(table, key);
    *entry = (struct entry){key, value};
    table->count++;
    return entry;
}

void table_set(struct table *table, const void *key, void *value) {
    struct entry *entry = table_find(table, key);
    if (entry)
        entry->value = value;
    else
        table_add(table, key, value);
}

// Later entries move back into the gap, so that no probe ends early.
static void close_gap(struct table *table, uint32_t gap) {
    uint32_t mask = table->mask;
    for (uint32_t i = (gap + 1) & mask; table->entries[i].value; i = (i + 1) & mask) {
        if (((i - table_home(table, table->entries[i].key)) & mask) >= ((i - gap) & mask)) {
            table->entries[gap] = table->entries[i];
            gap = i;
        }
    }
    table->entries[gap] = (struct entry){0};
    table->count--;
}

void table_remove(struct table *table, struct entry *entry) {
    close_gap(table, entry - table->entries);
    if (table->mask >= MIN_SHRINKING_CAPACITY && table->count < table->mask / 16)
        resize(table, (table->mask + 1) / 4);
}

void *table_take(struct table *table, const void *key) {
    struct entry *entry = table_find(table, key);
    if (!entry)
        return NULL;
    void *value = entry->value;
    table_remove(table, entry);
    return value;
}

void table_remove_if(struct table *table,
                     bool (*should_remove)(struct entry *, const void *context),
                     const void *context) {
    for (uint32_t i = 0; table->count > 0 && i <= table->mask; i++)
        while (table->entries[i].value && should_remove(&table->entries[i], context))
            close_gap(table, i);
}

void table_clear(struct table *table) {
    free(table->entries);
    *table = (struct table){0};
}

const void *hash_name(const char *name, size_t length) {
    return (const void *)name_hash(name, length);
}
