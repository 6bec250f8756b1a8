// Bind and rebase opcodes: how images named their fixups before chains.
#include "tool/object/macho/macho_reader.h"

enum opcode {
    DONE,
    SET_ORDINAL_IMMEDIATE,
    SET_ORDINAL,
    SET_SPECIAL_ORDINAL,
    SET_SYMBOL,
    SET_TYPE,
    SET_ADDEND,
    SET_SEGMENT_AND_OFFSET,
    ADD_TO_OFFSET,
    BIND,
    BIND_AND_SKIP,
    BIND_AND_SKIP_WORDS,
    BIND_MANY_SKIPPING,
    THREADED,
};
enum { SYMBOL_IS_WEAK_IMPORT = 1, THREADED_BEGIN_TABLE = 0, THREADED_APPLY = 1 };

struct binder {
    struct macho *macho;
    const char *symbol;
    int64_t ordinal, addend;
    bool is_weak;
    uint64_t segment, offset;
    bool is_threaded; // Early arm64e: binds only fill a table, and the pointers are chained.
    bool has_target;  // `target` is up to date with the fields above.
    uint32_t target;
    struct fixup_counts *counts; // If set, the binds are only counted.
};

static struct segment *current_segment(const struct binder *binder) {
    struct macho *macho = binder->macho;
    if (binder->segment >= macho->segments.count)
        view_fail(&macho->view, "malformed: a bind names a segment that does not exist");
    return &macho->segments.items[binder->segment];
}

static void bind(struct binder *binder, uint64_t skip) {
    struct macho *macho = binder->macho;
    struct view *view = &macho->view;
    if (!binder->symbol)
        view_fail(view, "malformed: a bind has no symbol");
    if (!binder->has_target && !binder->counts)
        binder->target =
            view_add_target(view, macho_bind_target(macho, binder->symbol, binder->ordinal,
                                                    binder->is_weak, binder->addend));
    binder->has_target = true;
    if (binder->is_threaded) {
        view_charge(view, sizeof(struct pointer));
        if (!binder->counts)
            APPEND(macho->imports, view->targets.items[binder->target]);
        return;
    }
    const struct region *segment = &current_segment(binder)->region;
    if (binder->offset >= segment->size)
        view_fail(view, "malformed: a bind of %s lies outside its segment", binder->symbol);
    if (binder->counts) {
        view_charge(view, view->pointer_size);
        binder->counts->binds++;
    } else {
        view_add_fixup(view, segment->offset + binder->offset, binder->target);
    }
    binder->offset += view->pointer_size + skip;
}

static void run_threaded(struct binder *binder, struct cursor *cursor, unsigned immediate) {
    if (immediate == THREADED_BEGIN_TABLE) {
        cursor_uleb(cursor); // The table's size.
        binder->is_threaded = true;
    } else if (immediate == THREADED_APPLY) {
        current_segment(binder)->pointer_format = POINTER_ARM64E;
        if (binder->counts)
            count_chain(binder->macho, current_segment(binder), binder->offset, binder->counts);
    } else {
        view_fail(cursor->view, "malformed: unknown threaded bind opcode %u", immediate);
    }
}

// In the table of lazy binds, DONE ends each entry. In the others it ends the table.
static void run_binds(struct macho *macho, const struct bytes *table, struct fixup_counts *counts) {
    struct view *view = &macho->view;
    struct cursor cursor = {view, *table, 0, "the bind information"};
    struct binder binder = {.macho = macho, .counts = counts};
    while (cursor.at < cursor.table.size) {
        unsigned byte = cursor_number(&cursor, 1), immediate = bits(byte, 0, 4);
        enum opcode opcode = byte >> 4;
        if (opcode <= SET_ADDEND)
            binder.has_target = false;
        switch (opcode) {
        case DONE:
            if (table != &macho->lazy_binds)
                return;
            break;
        case SET_ORDINAL_IMMEDIATE:
            binder.ordinal = immediate;
            break;
        case SET_ORDINAL:
            binder.ordinal = (int64_t)cursor_uleb(&cursor);
            break;
        case SET_SPECIAL_ORDINAL:
            binder.ordinal = immediate ? (int64_t)immediate - 16 : 0;
            break;
        case SET_SYMBOL:
            binder.symbol = cursor_string(&cursor);
            binder.is_weak = immediate & SYMBOL_IS_WEAK_IMPORT;
            break;
        case SET_TYPE:
            break;
        case SET_ADDEND:
            binder.addend = cursor_sleb(&cursor);
            break;
        case SET_SEGMENT_AND_OFFSET:
            binder.segment = immediate;
            binder.offset = cursor_uleb(&cursor);
            break;
        case ADD_TO_OFFSET:
            binder.offset += cursor_uleb(&cursor);
            break;
        case BIND:
            bind(&binder, 0);
            break;
        case BIND_AND_SKIP:
            bind(&binder, cursor_uleb(&cursor));
            break;
        case BIND_AND_SKIP_WORDS:
            bind(&binder, immediate * view->pointer_size);
            break;
        case BIND_MANY_SKIPPING:
            for (uint64_t count = cursor_uleb(&cursor), skip = cursor_uleb(&cursor); count--;)
                bind(&binder, skip);
            break;
        case THREADED:
            run_threaded(&binder, &cursor, immediate);
            break;
        default:
            view_fail(view, "malformed: unknown bind opcode 0x%x", byte);
        }
    }
}

// Rebases need no reading, since the stored addresses already serve. Nor do weak binds, which only
// choose among definitions.
void read_bind_opcodes(struct macho *macho) {
    run_binds(macho, &macho->binds, NULL);
    run_binds(macho, &macho->lazy_binds, NULL);
}

enum rebase_opcode {
    REBASE_DONE,
    REBASE_SET_TYPE,
    REBASE_SET_SEGMENT_AND_OFFSET,
    REBASE_ADD_TO_OFFSET,
    REBASE_ADD_WORDS_TO_OFFSET,
    REBASE_FEW,
    REBASE_MANY,
    REBASE_AND_SKIP,
    REBASE_MANY_SKIPPING,
};

static size_t count_rebases(struct macho *macho) {
    struct cursor cursor = {&macho->view, macho->rebases, 0, "the rebase information"};
    size_t total = 0;
    while (cursor.at < cursor.table.size) {
        unsigned byte = cursor_number(&cursor, 1);
        uint64_t count = 0;
        switch ((enum rebase_opcode)(byte >> 4)) {
        case REBASE_DONE:
            return total;
        case REBASE_SET_TYPE:
        case REBASE_ADD_WORDS_TO_OFFSET:
            break;
        case REBASE_SET_SEGMENT_AND_OFFSET:
        case REBASE_ADD_TO_OFFSET:
            cursor_uleb(&cursor);
            break;
        case REBASE_FEW:
            count = bits(byte, 0, 4);
            break;
        case REBASE_MANY:
            count = cursor_uleb(&cursor);
            break;
        case REBASE_AND_SKIP:
            count = 1;
            cursor_uleb(&cursor);
            break;
        case REBASE_MANY_SKIPPING:
            count = cursor_uleb(&cursor);
            cursor_uleb(&cursor);
            break;
        default:
            view_fail(&macho->view, "malformed: unknown rebase opcode 0x%x", byte);
        }
        view_charge(&macho->view, count);
        total += count;
    }
    return total;
}

struct fixup_counts count_opcode_fixups(struct macho *macho) {
    struct fixup_counts counts = {.rebases = count_rebases(macho)};
    run_binds(macho, &macho->binds, &counts);
    run_binds(macho, &macho->weak_binds, &counts);
    run_binds(macho, &macho->lazy_binds, &counts);
    return counts;
}
