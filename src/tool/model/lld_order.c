// lld lays objects out in the order that it finishes loading them. It loads an archive member as
// soon as a symbol of it is needed; then -ObjC loads those that define classes; then the rest.
#include "tool/model/predict.h"

#include "tool/support/map.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

struct symbol_state {
    struct image *member; // The first that offers it.
    bool is_defined, is_needed;
};

struct lld {
    image_vector order;
    struct table symbols, loaded;
};

static struct symbol_state *state_of(struct lld *lld, const char *name) {
    void **place = table_place(&lld->symbols, name);
    return *place ? *place : (*place = NEW(struct symbol_state));
}

static void load(struct lld *lld, struct image *object, unsigned depth) {
    void **place = table_place_number(&lld->loaded, (uintptr_t)object);
    if (*place)
        return;
    *place = object;
    if (depth > MAX_NESTING)
        fail("%s: members need each other in a chain of more than %d", object->path, MAX_NESTING);
    view_symbols exports = view_exports(object->view), imports = view_imports(object->view);
    FOR_EACH (symbol, exports)
        state_of(lld, symbol.name)->is_defined = true;
    FOR_EACH (symbol, imports) {
        struct symbol_state *state = state_of(lld, symbol.name);
        state->is_needed = true;
        if (!state->is_defined && state->member)
            load(lld, state->member, depth + 1);
    }
    APPEND(lld->order, object);
}

static void add_archive(struct lld *lld, image_vector members) {
    FOR_EACH (member, members) {
        view_symbols exports = view_exports(member->view);
        FOR_EACH (symbol, exports) {
            struct symbol_state *state = state_of(lld, symbol.name);
            if (!state->member)
                state->member = member;
            if (state->is_needed && !state->is_defined)
                load(lld, member, 0);
        }
    }
    FOR_EACH (member, members) {
        view_symbols exports = view_exports(member->view);
        FOR_EACH (symbol, exports)
            if (after(symbol.name, "OBJC_CLASS_$_"))
                load(lld, member, 0);
    }
    FOR_EACH (member, members)
        if (member->categories.count || member->classes.count)
            load(lld, member, 0);
}

image_vector lld_load_order(image_vector objects) {
    struct lld lld = {0};
    for (size_t first = 0, end; first < objects.count; first = end) {
        const char *archive = objects.items[first]->archive;
        for (end = first + 1; archive && end < objects.count;) {
            if (objects.items[end]->archive != archive)
                break;
            end++;
        }
        if (archive)
            add_archive(&lld, (image_vector){objects.items + first, end - first, 0});
        else
            load(&lld, objects.items[first], 0);
    }
    FOR_EACH (object, objects) // The program may need any member, and its initializers with it.
        load(&lld, object, 0);
    return lld.order;
}
