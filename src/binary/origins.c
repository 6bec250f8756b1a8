// A linker that merges a category keeps its functions' symbols, such as -[Person(Chat) greet].
// Until the file is stripped, those say where each entry of a merged list was written.
#include "binary/metadata.h"

#include "support/text.h"

// A method list entry that may have a symbol.
struct site {
    struct method_def *method;
    const char *class_name, *host;
    enum side side;
    bool is_shared; // Another definition of the method has the same function.
    struct site *next;
};

struct part {
    const char *text;
    size_t length;
};

struct tracer {
    struct view *view;
    struct table sites; // By site_key(). Identical functions can share one address.
    struct table folds; // 1 + an index into the image's folds, by "Class(Category)".
    bool *may_be_site;  // By address. It spares reading the names of most other symbols.
};

enum { FILTER_SIZE = 1 << 18 };

static bool *filter_place(const struct tracer *tracer, uint64_t address) {
    return &tracer->may_be_site[(address >> 2) % FILTER_SIZE];
}

static uint64_t site_key(uint64_t address, uint64_t class_hash, enum side side,
                         struct part selector) {
    uint64_t without_thumb_bit = address >> 1;
    return without_thumb_bit + 3 * class_hash + ((uint64_t)side << 63) +
           table_hash(selector.text, selector.length);
}

static bool part_is(struct part part, const char *text) {
    return strncmp(part.text, text, part.length) == 0 && !text[part.length];
}

static void add_sites(struct tracer *tracer, const char *class_name, const char *host,
                      const struct members *members) {
    uint64_t class_hash = table_hash(class_name, strlen(class_name));
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (size_t index = 0; index < members->methods[side].count; index++) {
            struct method_def *method = &members->methods[side].items[index];
            struct part selector = {method->name, strlen(method->name)};
            void **place = table_place_number(
                &tracer->sites, site_key(method->implementation, class_hash, side, selector));
            struct site *site = *place;
            if (site && site->side == side && same(site->class_name, class_name) &&
                same(site->method->name, method->name)) {
                site->is_shared = true;
                continue;
            }
            site = NEW(struct site);
            *site = (struct site){method, class_name, host, side, false, *place};
            *place = site;
            *filter_place(tracer, method->implementation) = true;
        }
    }
}

static void record_fold(struct tracer *tracer, const struct site *site, const char *origin) {
    struct image *image = tracer->view->image;
    void **place = table_place(&tracer->folds, format("%s(%s)", site->class_name, origin));
    if (!*place) {
        APPEND(image->folds, (struct fold){site->class_name, origin, site->host, image, false});
        *place = (void *)image->folds.count;
    }
    if (site->side == SIDE_CLASS && same(site->method->name, "load"))
        image->folds.items[(size_t)*place - 1].had_load = true;
}

static void claim(struct tracer *tracer, struct site *site, struct part category) {
    const char *origin = category.text ? arena_copy(category.text, category.length) : ORIGIN_CLASS;
    // Two symbols that fit one entry, or two entries that fit one symbol, leave the origin unknown.
    site->is_shared |= site->method->origin && !same(site->method->origin, origin);
    site->method->origin = site->is_shared ? NULL : origin;
    if (!site->is_shared && *origin && !same(origin, site->host))
        record_fold(tracer, site, origin);
}

static void trace_symbol(struct tracer *tracer, const char *name, uint64_t address) {
    if ((name[0] != '+' && name[0] != '-') || name[1] != '[')
        return;
    const char *space = strchr(name, ' '), *end = space ? strchr(space, ']') : NULL;
    if (!end)
        return;
    struct part class_name = {name + 2, space - name - 2}, category = {0};
    struct part selector = {space + 1, end - space - 1};
    const char *open = space[-1] == ')' ? memchr(class_name.text, '(', class_name.length) : NULL;
    if (open) {
        category = (struct part){open + 1, space - open - 2};
        class_name.length = open - class_name.text;
    }

    enum side side = name[0] == '+' ? SIDE_CLASS : SIDE_INSTANCE;
    uint64_t class_hash = table_hash(class_name.text, class_name.length);
    struct site *site =
        table_get_number(&tracer->sites, site_key(address, class_hash, side, selector));
    for (; site; site = site->next) {
        view_charge(tracer->view, end - name);
        if (site->side == side && part_is(class_name, site->class_name) &&
            part_is(selector, site->method->name))
            claim(tracer, site, category);
    }
}

static size_t method_count(const struct members *members) {
    return members->methods[SIDE_INSTANCE].count + members->methods[SIDE_CLASS].count;
}

void trace_origins(struct view *view) {
    struct image *image = view->image;
    size_t count = 0;
    FOR_EACH (class_def, image->classes)
        count += method_count(&class_def->members);
    FOR_EACH (category, image->categories)
        count += method_count(&category->members);
    if (!count || !view->symbol_count)
        return;
    view_charge(view, count * sizeof(struct site));

    struct tracer tracer = {.view = view, .may_be_site = NEW_ARRAY(bool, FILTER_SIZE)};
    table_reset(&tracer.sites, count);
    FOR_EACH (class_def, image->classes)
        add_sites(&tracer, class_def->name, ORIGIN_CLASS, &class_def->members);
    FOR_EACH (category, image->categories)
        add_sites(&tracer, category->target.name, category->name, &category->members);
    for (size_t index = 0; index < view->symbol_count; index++) {
        uint64_t address = view->symbol_address(view, index);
        if (address && *filter_place(&tracer, address))
            trace_symbol(&tracer, view->symbol_name(view, index), address);
    }
}
