#include "tool/analysis/pairing.h"

#include "tool/support/text.h"

#include <stdlib.h>
#include <utf8proc.h>

const char *comparable(const char *name) {
    const char *at = name;
    while (*at && !(*at & 0x80))
        at++;
    if (!*at)
        return name;
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)valid_utf8(name));
    const char *copy = format("%s", composed ? composed : name);
    free(composed);
    return copy;
}

const char *image_key(const char *main_process, const char *name) {
    if (main_process && same(comparable(name), comparable(path_name(main_process))))
        return "";
    string_vector words = split(name, "."), kept = {0};
    FOR_EACH (word, words)
        if (!word_at || word[strspn(word, "0123456789")])
            APPEND(kept, word);
    return join(kept, ".");
}

static const char *process_key(const struct pairing_side *side, const char *process) {
    return !process || same(process, side->main_process) ? "" : path_name(process);
}

static const char *full_key(const struct pairing_side *side, size_t index, key_function *key,
                            enum reach reach) {
    const struct entry *entry = &side->entries.items[index];
    const char *own = side->partners[index] ? NULL : key(entry);
    if (!own)
        return NULL;
    bool by_image = reach <= SAME_IMAGE,
         by_owner = reach == SAME_IMAGE_AND_OWNER || reach == SAME_OWNER;
    return comparable(format("%s\n%s\n%s\n%s", process_key(side, entry->process),
                             by_image ? image_key(side->main_process, entry->image.name) : "",
                             by_owner ? image_key(side->main_process, entry->image.owner) : "",
                             own));
}

static void play_round(struct pairing *pairing, struct round round, enum reach reach) {
    struct pairing_side *old = &pairing->old, *new = &pairing->new;
    struct table waiting = {0}; // 1 + the index of the first unpaired old entry with a key.
    size_t *next = NEW_ARRAY(size_t, old->entries.count);
    for (size_t index = old->entries.count; index--;) {
        const char *key = full_key(old, index, round.old_key, reach);
        if (!key)
            continue;
        void **place = table_place(&waiting, key);
        next[index] = (size_t)*place;
        *place = (void *)(index + 1);
    }
    for (size_t index = 0; waiting.count && index < new->entries.count; index++) {
        const char *key = full_key(new, index, round.new_key, reach);
        size_t partner = key ? (size_t)table_get(&waiting, key) : 0;
        if (!partner)
            continue;
        *table_place(&waiting, key) = (void *)next[partner - 1];
        new->partners[index] = &old->entries.items[partner - 1];
        old->partners[partner - 1] = &new->entries.items[index];
    }
}

static struct pairing_side begin_side(const struct snapshot *snapshot, entry_vector entries) {
    return (struct pairing_side){snapshot->main_process, entries,
                                 NEW_ARRAY(const struct entry *, entries.count)};
}

struct pairing pair_up(const struct snapshot *old, entry_vector old_entries,
                       const struct snapshot *new, entry_vector new_entries,
                       const struct round *rounds) {
    struct pairing pairing = {begin_side(old, old_entries), begin_side(new, new_entries)};
    for (const struct round *round = rounds; round->old_key; round++)
        for (enum reach reach = 0; reach <= round->reach; reach++)
            play_round(&pairing, *round, reach);
    return pairing;
}

typedef VECTOR(size_t) index_vector;

// Marks a longest run of the chosen entries whose partners are in order too, by patience sorting.
static bool *mark_staying(const struct pairing_side *new, index_vector chosen) {
    size_t *tails = NEW_ARRAY(size_t, chosen.count), length = 0;
    size_t *previous = NEW_ARRAY(size_t, chosen.count); // Counted from 1.
    FOR_EACH (index, chosen) {
        size_t low = 0, high = length;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (new->partners[chosen.items[tails[middle]]] < new->partners[index])
                low = middle + 1;
            else
                high = middle;
        }
        previous[index_at] = low ? tails[low - 1] + 1 : 0;
        tails[low] = index_at;
        length += low == length;
    }
    bool *stays = NEW_ARRAY(bool, chosen.count);
    for (size_t at = length ? tails[length - 1] + 1 : 0; at; at = previous[at - 1])
        stays[at - 1] = true;
    return stays;
}

// An entry that does not stay has passed one of the two nearest that do, or it would stay too.
static void add_reorderings(reordering_vector *found, const struct pairing_side *new,
                            index_vector chosen) {
    const bool *stays = mark_staying(new, chosen);
    size_t before = SIZE_MAX, ahead = 0;
    FOR_EACH (index, chosen) {
        if (stays[index_at]) {
            before = index;
            continue;
        }
        while (ahead < chosen.count && (ahead < index_at || !stays[ahead]))
            ahead++;
        bool fell_behind = before != SIZE_MAX && new->partners[before] > new->partners[index];
        size_t other = fell_behind || ahead == chosen.count ? before : chosen.items[ahead];
        APPEND(*found, (struct reordering){new->entries.items[index], new->entries.items[other],
                                           !fell_behind});
    }
}

reordering_vector find_reorderings(const struct pairing *pairing) {
    const struct pairing_side *new = &pairing->new;
    reordering_vector found = {0};
    for (size_t next = 0; next < new->entries.count;) {
        const char *process = new->entries.items[next].process;
        index_vector chosen = {0};
        for (; next < new->entries.count &&same(new->entries.items[next].process, process); next++)
            if (new->partners[next] && !same(new->entries.items[next].name, UNNAMED) &&
                !same(new->partners[next]->name, UNNAMED))
                APPEND(chosen, next);
        add_reorderings(&found, new, chosen);
    }
    return found;
}
