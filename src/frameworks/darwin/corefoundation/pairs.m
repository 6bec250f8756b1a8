#include "pairs.h"

static NSUInteger hash_pair(NSHashTable *table, const void *entry) {
    const struct pair *pair = entry;
    if (pair->callbacks->hash)
        return pair->callbacks->hash(pair->key);
    return (uintptr_t)pair->key ^ (uintptr_t)pair->key >> 4;
}

static BOOL pairs_are_equal(NSHashTable *table, const void *first, const void *second) {
    const struct pair *a = first, *b = second;
    return are_equal(a->callbacks, a->key, b->key);
}

void pairs_init(struct pairs *pairs, Callbacks keys, Callbacks values) {
    NSHashTableCallBacks functions = NSNonOwnedPointerHashCallBacks;
    functions.hash = hash_pair;
    functions.isEqual = pairs_are_equal;
    *pairs = (struct pairs){NSCreateHashTable(functions, 0), keys, values, 0};
}

static void each_pair(NSHashTable *table, NS_NOESCAPE void (^visit)(struct pair *)) {
    NSHashEnumerator enumerator = NSEnumerateHashTable(table);
    for (struct pair *pair; (pair = NSNextHashEnumeratorItem(&enumerator));)
        visit(pair);
    NSEndHashTableEnumeration(&enumerator);
}

void pairs_init_copy(struct pairs *pairs, const struct pairs *original) {
    pairs_init(pairs, original->keys, original->values);
    each_pair(original->table, ^(struct pair *pair) {
        pairs_set(pairs, pair->key, pair->value);
    });
}

// The pair must be out of the table first, since the callbacks may use the collection.
static void free_pair(struct pairs *pairs, struct pair *pair) {
    let_go(&pairs->keys, pair->key);
    let_go(&pairs->values, pair->value);
    free(pair);
}

static void free_table(struct pairs *pairs, NSHashTable *table) {
    each_pair(table, ^(struct pair *pair) {
        free_pair(pairs, pair);
    });
    NSFreeHashTable(table);
}

void pairs_destroy(struct pairs *pairs) {
    free_table(pairs, pairs->table);
}

void pairs_remove_all(struct pairs *pairs) {
    struct pairs before = *pairs;
    pairs_init(pairs, before.keys, before.values);
    pairs->changes = before.changes + 1;
    free_table(pairs, before.table);
}

NSUInteger pairs_count(const struct pairs *pairs) {
    return NSCountHashTable(pairs->table);
}

const struct pair *pairs_find(const struct pairs *pairs, const void *key) {
    return NSHashGet(pairs->table, &(struct pair){&pairs->keys, (id)key, nil});
}

void pairs_get(const struct pairs *pairs, id *keys, id *values) {
    __block size_t count = 0;
    each_pair(pairs->table, ^(struct pair *pair) {
        if (keys)
            keys[count] = pair->key;
        if (values)
            values[count] = pair->value;
        count++;
    });
}

static struct pair *take_out(struct pairs *pairs, const void *key) {
    struct pair *pair = (struct pair *)pairs_find(pairs, key);
    if (pair)
        NSHashRemove(pairs->table, pair);
    pairs->changes++;
    return pair;
}

void pairs_set(struct pairs *pairs, const void *key, const void *value) {
    struct pair *pair = malloc(sizeof *pair);
    if (!pair) {
        [NSException raise:NSMallocException format:@"out of memory"];
        return;
    }
    *pair = (struct pair){&pairs->keys, hold(&pairs->keys, key), hold(&pairs->values, value)};
    struct pair *replaced = take_out(pairs, key);
    NSHashInsertKnownAbsent(pairs->table, pair);
    if (replaced)
        free_pair(pairs, replaced);
}

void pairs_remove(struct pairs *pairs, const void *key) {
    struct pair *pair = take_out(pairs, key);
    if (pair)
        free_pair(pairs, pair);
}

static id *snapshot_keys(const struct pairs *pairs) {
    id *keys = [[NSMutableData dataWithLength:pairs_count(pairs) * sizeof(id)] mutableBytes];
    pairs_get(pairs, keys, NULL);
    return keys;
}

NSEnumerator *pairs_enumerator(const struct pairs *pairs) {
    const void **keys = (const void **)(void *)snapshot_keys(pairs);
    return
        [CFBridgingRelease(CFArrayCreate(NULL, keys, pairs_count(pairs), NULL)) objectEnumerator];
}

NSUInteger pairs_enumerate(struct pairs *pairs, NSFastEnumerationState *state) {
    if (state->state)
        return 0;
    state->state = 1;
    state->mutationsPtr = &pairs->changes;
    state->itemsPtr = snapshot_keys(pairs);
    return pairs_count(pairs);
}
