// A linker that merges a category keeps its functions' symbols, such as -[Person(Chat) greet].
// Until the file is stripped, those say where each entry of a merged list was written. It also
// names a merged list for its parts, as in _OBJC_$_INSTANCE_METHODS_Person(Chat|Ads), which tells
// of categories whose functions have no such symbols, as Swift's have none.
#include "tool/model/metadata_reader.h"

#include "tool/support/text.h"

// The class or category whose list a method stands in.
struct owner {
    const char *class_name, *host;
    const struct members *members;
};

// A method list entry that may have a symbol. There is one for every method, so it is kept small.
struct site {
    struct method_def *method;
    uint32_t address; // The low half of its function's, which spares most looks at the method.
    uint32_t owner;   // An index into the tracer's.
    uint32_t next;    // In its bucket. Sites are numbered from 1.
    uint8_t side;
    bool is_shared;  // Another definition of the method has the same function.
    bool is_crowded; // Other methods have its function too. Those are in `by_label`.
};

struct part {
    const char *text;
    size_t length;
};

// What a site and its symbol have in common. The address alone would not do: a linker can give
// identical functions one.
struct identity {
    uint64_t address;
    enum side side;
    struct part class_name, selector;
};

struct tracer {
    struct image *image;
    struct view *view;
    VECTOR(struct owner) owners;
    struct site *sites;
    uint32_t site_count;
    // The first site of each function. Neighbours in the code are neighbours here, since both the
    // lists and the symbols go through the code more or less in order.
    uint32_t *buckets;
    size_t bucket_count;
    struct table by_label;
    bool *may_be_list;    // By address. It spares reading the names of most other symbols.
    struct table by_list; // Owners, by their lists' addresses. Filled when first needed.
    struct table folds;   // 1 + an index into the image's folds, by "Class(Category)".
};

static bool *filter_place(const struct tracer *tracer, uint64_t address) {
    return &tracer->may_be_list[(address >> 2) & (tracer->bucket_count - 1)];
}

static uint64_t without_thumb_bit(uint64_t address) {
    return address >> 1;
}

static uint32_t *bucket_of(const struct tracer *tracer, uint64_t address) {
    uint64_t place = address >> 3; // Adding the high part spreads functions that are evenly spaced.
    return &tracer->buckets[(place + (place >> 16) * 7) & (tracer->bucket_count - 1)];
}

static struct site *first_site_at(const struct tracer *tracer, uint64_t address) {
    for (uint32_t number = *bucket_of(tracer, address); number;) {
        struct site *site = &tracer->sites[number];
        if (without_thumb_bit(site->address) == without_thumb_bit((uint32_t)address) &&
            without_thumb_bit(site->method->implementation) == without_thumb_bit(address))
            return site;
        view_charge(tracer->view, 1);
        number = site->next;
    }
    return NULL;
}

static const struct owner *owner_of(const struct tracer *tracer, const struct site *site) {
    return &tracer->owners.items[site->owner];
}

static bool part_is(struct part part, const char *text) {
    return strncmp(part.text, text, part.length) == 0 && !text[part.length];
}

static const char *label_of(const struct tracer *tracer, const struct identity *identity) {
    view_charge(tracer->view, identity->class_name.length + identity->selector.length);
    return format("%llx %d %.*s %.*s", (unsigned long long)without_thumb_bit(identity->address),
                  identity->side, (int)identity->class_name.length, identity->class_name.text,
                  (int)identity->selector.length, identity->selector.text);
}

// `first` is the first site at the identity's address.
static struct site *find_site(const struct tracer *tracer, struct site *first,
                              const struct identity *identity) {
    if (first->side == identity->side && part_is(identity->selector, first->method->name) &&
        part_is(identity->class_name, owner_of(tracer, first)->class_name))
        return first;
    return first->is_crowded ? table_get(&tracer->by_label, label_of(tracer, identity)) : NULL;
}

static size_t method_count(const struct members *members) {
    return members->methods[SIDE_INSTANCE].count + members->methods[SIDE_CLASS].count;
}

static void add_site(struct tracer *tracer, struct site site) {
    uint64_t address = site.method->implementation;
    site.address = address;
    struct site *first = first_site_at(tracer, address),
                *added = &tracer->sites[++tracer->site_count];
    *added = site;
    if (!first) {
        added->next = *bucket_of(tracer, address);
        *bucket_of(tracer, address) = tracer->site_count;
        return;
    }
    const char *class_name = owner_of(tracer, &site)->class_name;
    struct identity identity = {address,
                                site.side,
                                {class_name, strlen(class_name)},
                                {site.method->name, strlen(site.method->name)}};
    struct site *twin = find_site(tracer, first, &identity);
    if (twin) {
        twin->is_shared = true;
    } else {
        first->is_crowded = true;
        *table_place(&tracer->by_label, label_of(tracer, &identity)) = added;
    }
}

static void add_sites(struct tracer *tracer, uint32_t owner) {
    const struct members *members = tracer->owners.items[owner].members;
    for (size_t index = 0; index < COUNT_OF(members->lists); index++)
        *filter_place(tracer, members->lists[index]) = true;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH_ITEM (method, members->methods[side])
            add_site(tracer, (struct site){.method = method, .owner = owner, .side = side});
}

static struct fold *record_fold(struct tracer *tracer, const struct owner *owner,
                                const char *origin) {
    struct image *image = tracer->image;
    void **place = table_place(&tracer->folds, format("%s(%s)", owner->class_name, origin));
    if (!*place) {
        APPEND(image->folds,
               (struct fold){owner->class_name, origin, owner->host, image, false, NULL});
        *place = (void *)image->folds.count;
    }
    return &image->folds.items[(size_t)*place - 1];
}

static void claim(struct tracer *tracer, struct site *site, struct part category) {
    const char *host = owner_of(tracer, site)->host, *origin = ORIGIN_CLASS;
    if (category.text)
        origin = part_is(category, host) ? host : arena_copy(category.text, category.length);
    // Two symbols that fit one entry, or two entries that fit one symbol, leave the origin unknown.
    site->is_shared |= site->method->origin && !same(site->method->origin, origin);
    site->method->origin = site->is_shared ? NULL : origin;
    if (!site->is_shared && *origin && origin != host)
        record_fold(tracer, owner_of(tracer, site), origin)->had_load |=
            site->side == SIDE_CLASS && same(site->method->name, "load");
}

static void trace_symbol(struct tracer *tracer, const char *name, uint64_t address,
                         struct site *first) {
    if ((name[0] != '+' && name[0] != '-') || name[1] != '[')
        return;
    const char *space = strchr(name, ' '), *end = space ? strchr(space, ']') : NULL;
    if (!end)
        return;
    struct identity identity = {.address = address,
                                .side = name[0] == '+' ? SIDE_CLASS : SIDE_INSTANCE,
                                .class_name = {name + 2, space - name - 2},
                                .selector = {space + 1, end - space - 1}};
    struct part category = {0};
    const char *open = space[-1] == ')' ? memchr(name, '(', space - name) : NULL;
    if (open) {
        category = (struct part){open + 1, space - open - 2};
        identity.class_name.length = open - identity.class_name.text;
    }
    struct site *site = find_site(tracer, first, &identity);
    if (site)
        claim(tracer, site, category);
}

static void trace_list_symbol(struct tracer *tracer, const char *name, uint64_t address) {
    const char *open = after(name, "_OBJC_") && ends_with(name, ")") ? strrchr(name, '(') : NULL;
    if (!open)
        return;
    if (!tracer->by_list.count)
        FOR_EACH_ITEM (owner, tracer->owners)
            for (size_t index = 0; index < COUNT_OF(owner->members->lists); index++)
                *table_place_number(&tracer->by_list, owner->members->lists[index]) = owner;
    const struct owner *owner = table_get_number(&tracer->by_list, address);
    string_vector parts = split(open, "(|)");
    FOR_EACH (part, parts) {
        view_charge(tracer->view, sizeof(struct fold) + (owner ? strlen(owner->class_name) : 0));
        if (owner && !same(part, owner->host))
            record_fold(tracer, owner, part);
    }
}

// Returns how many methods it has.
static size_t add_owner(struct tracer *tracer, struct owner owner) {
    size_t count = method_count(owner.members);
    if (count || owner.members->protocols.count)
        APPEND(tracer->owners, owner);
    return count;
}

void trace_origins(struct image *image) {
    struct view *view = image->view;
    struct tracer tracer = {.image = image, .view = view, .bucket_count = 1};
    size_t count = 0;
    FOR_EACH (def, image->classes)
        count += add_owner(&tracer, (struct owner){def->name, ORIGIN_CLASS, &def->members});
    FOR_EACH (def, image->categories)
        count += add_owner(&tracer, (struct owner){def->target.name, def->name, &def->members});
    size_t symbol_count = tracer.owners.count ? view_symbol_count(view) : 0;
    if (!symbol_count)
        return;
    view_charge(view, count * sizeof(struct site));

    while (tracer.bucket_count < count + symbol_count / 8) // Most symbols are of other things.
        tracer.bucket_count *= 2;
    tracer.buckets = NEW_ARRAY(uint32_t, tracer.bucket_count);
    tracer.sites = NEW_ARRAY(struct site, count + 1);
    tracer.may_be_list = NEW_ARRAY(bool, tracer.bucket_count);
    for (uint32_t owner = 0; owner < tracer.owners.count; owner++)
        add_sites(&tracer, owner);
    for (size_t index = 0; index < symbol_count; index++) {
        uint64_t address = view_symbol_address(view, index);
        struct site *first = address ? first_site_at(&tracer, address) : NULL;
        if (first)
            trace_symbol(&tracer, view_symbol(view, index).name, address, first);
        else if (address && *filter_place(&tracer, address))
            trace_list_symbol(&tracer, view_symbol(view, index).name, address);
    }
}
