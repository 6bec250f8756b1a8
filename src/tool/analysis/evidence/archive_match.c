// A function is traced to an object in one of three ways.
//
// 1. A method is known by its class and selector. If several objects define it, or the program
//    might itself, its code and its category's name decide.
// 2. Those methods are landmarks. A linker keeps an object's code together and in order, so what
//    lies between two landmarks of one object is that object's.
// 3. Any other function is known by its code. Among objects with the same code, it takes a
//    landmark next to it, or else a neighbouring function with the same code too.
//
// Where these leave a doubt the answer is "unknown", and the image itself is called the owner.
#include "tool/analysis/evidence/archive_match.h"

#include "tool/analysis/evidence/code_match.h"
#include "tool/analysis/launch.h"
#include "tool/support/by_address.h"
#include "tool/support/text.h"

enum { MOST_RIVALS = 64 }; // Of one method, in the objects.

// One object's definition of a method.
struct method_source {
    struct provenance provenance;
    const char *list; // Its category, or ORIGIN_CLASS.
    struct method_source *next;
    const struct archive_match *taken_in; // The last image in which an entry proved to be this one.
};

struct object_index {
    image_vector objects;
    struct table methods;  // Sources, by "-[Class selector]".
    struct table patterns; // For each object, by its address: a table of them by their starts.
};

struct landmark {
    uint64_t address;
    struct provenance provenance;
};

// An entry of a linked list.
struct site {
    const char *class_name, *host;
    enum side side;
    const struct method_def *method;
    bool is_repeated; // The list has the selector again later, so this entry was merged in.
};

struct archive_match {
    struct object_index *index;
    const struct image *image;
    // Provenances. Methods have their own, since a linker may give identical ones one address.
    struct table by_address, by_method;
    VECTOR(struct site) tied;          // Methods that wait for the landmarks.
    VECTOR(struct landmark) landmarks; // Sorted.
};

static void add_sources(struct object_index *index, const struct image *object,
                        const char *class_name, const char *list, const struct members *members) {
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, members->methods[side]) {
            void **place =
                table_place(&index->methods, method_label(side, class_name, method.name));
            struct method_source *source = NEW(struct method_source);
            *source = (struct method_source){{object, method.implementation}, list, *place, NULL};
            *place = source;
        }
    }
}

struct object_index *index_objects(image_vector objects) {
    struct object_index *index = NEW(struct object_index);
    index->objects = objects;
    FOR_EACH (object, objects) {
        FOR_EACH (def, object->classes)
            add_sources(index, object, def->name, ORIGIN_CLASS, &def->members);
        FOR_EACH (category, object->categories)
            add_sources(index, object, category->target.name, category->name, &category->members);
    }
    return index;
}

static size_t code_matches(const struct archive_match *match, struct provenance candidate,
                           uint64_t address) {
    void **place = table_place_number(&match->index->patterns, (uintptr_t)candidate.object);
    struct table *patterns = *place ? *place : (*place = NEW(struct table));
    place = table_place_number(patterns, candidate.address);
    if (!*place)
        *place = code_pattern_of(candidate.object->view, candidate.address);
    return match_code(*place, match->image->view, address);
}

// Keeps the best candidate, and whether one from another library is as good.
struct contest {
    struct provenance best;
    size_t score;
    bool is_tied;
};

static void enter(struct contest *contest, struct provenance candidate, size_t score) {
    if (score > contest->score)
        *contest = (struct contest){candidate, score, false};
    else if (score && score == contest->score)
        contest->is_tied |= !same(candidate.object->archive, contest->best.object->archive);
}

static struct provenance winner_of(struct contest contest) {
    return contest.is_tied ? (struct provenance){0} : contest.best;
}

static void settle(struct table *table, uint64_t key, struct provenance provenance) {
    *table_place_number(table, key) =
        memcpy(NEW(struct provenance), &provenance, sizeof provenance);
}

static size_t score_source(const struct archive_match *match, struct site site,
                           const struct method_source *source, bool is_alone) {
    const char *origin = site.method->origin;
    if (origin && !same(origin, source->list))
        return 0;
    bool has_name = origin || (!site.is_repeated && same(site.host, source->list));
    if (has_name && !*source->list && is_alone)
        return 1; // A program cannot have another class of this name.
    bool has_code = code_matches(match, source->provenance, site.method->implementation);
    // Only the code can show that a category is not the program's own of the same name.
    if (!has_code && *source->list && source->provenance.object->view->processor != PROCESSOR_OTHER)
        return 0;
    return 2 * has_code + has_name;
}

static struct method_source *sources_of(const struct archive_match *match, struct site site) {
    return table_get(&match->index->methods,
                     method_label(site.side, site.class_name, site.method->name));
}

static void settle_method(struct archive_match *match, struct site site,
                          struct provenance provenance) {
    settle(&match->by_method, (uintptr_t)site.method, provenance);
    if (!table_get_number(&match->by_address, site.method->implementation))
        settle(&match->by_address, site.method->implementation, provenance);
}

static void trace_method(struct archive_match *match, struct site site) {
    struct method_source *first = sources_of(match, site), *best = NULL;
    struct contest contest = {0};
    size_t tried = 0;
    for (struct method_source *source = first; source && tried++ < MOST_RIVALS;
         source = source->next) {
        size_t score =
            source->taken_in == match ? 0 : score_source(match, site, source, !first->next);
        best = score > contest.score ? source : best;
        enter(&contest, source->provenance, score);
    }
    if (contest.is_tied) {
        APPEND(match->tied, site);
        return;
    }
    if (best)
        best->taken_in = match;
    if (!table_get_number(&match->by_address, site.method->implementation))
        APPEND(match->landmarks, (struct landmark){site.method->implementation, contest.best});
    settle_method(match, site, contest.best);
}

static void trace_methods(struct archive_match *match, const char *class_name, const char *host,
                          const struct members *members) {
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct table later = {0};
        for (size_t index = members->methods[side].count; index--;) {
            const struct method_def *method = &members->methods[side].items[index];
            bool is_repeated = table_get(&later, method->name);
            *table_place(&later, method->name) = &later;
            trace_method(match, (struct site){class_name, host, side, method, is_repeated});
        }
    }
}

// The landmarks on either side of an address. One that is not there has no object.
struct neighbours {
    struct provenance before, after;
};

static struct neighbours neighbours_of(const struct archive_match *match, uint64_t address) {
    size_t low = COUNT_UP_TO(match->landmarks, address);
    struct neighbours neighbours = {0};
    if (low)
        neighbours.before = match->landmarks.items[low - 1].provenance;
    if (low < match->landmarks.count)
        neighbours.after = match->landmarks.items[low].provenance;
    return neighbours;
}

// An object's code that is not a method's may also be known by what stands next to it there.
static bool has_same_neighbour(const struct archive_match *match, struct provenance candidate,
                               uint64_t address) {
    address_vector starts = view_function_starts(candidate.object->view);
    size_t place = COUNT_BELOW(starts, candidate.address), sides[] = {place - 1, place + 1};
    for (size_t index = 0; index < COUNT_OF(sides); index++) {
        uint64_t start = sides[index] < starts.count ? starts.items[sides[index]] : 0;
        if (start && code_matches(match, (struct provenance){candidate.object, start},
                                  address + start - candidate.address))
            return true;
    }
    return false;
}

// 0 if the function at the address is not the candidate. More is surer.
static size_t score_function(const struct archive_match *match, struct provenance candidate,
                             uint64_t address, size_t least_bytes) {
    const char *name = view_name_at(match->image->view, address);
    const char *written = name ? view_name_at(candidate.object->view, candidate.address) : NULL;
    if (written && !same(name, written))
        return 0;
    size_t bytes = code_matches(match, candidate, address);
    if (!bytes || (!written && bytes < least_bytes))
        return 0;
    struct neighbours around = neighbours_of(match, address);
    if ((around.before.object == candidate.object && around.before.address < candidate.address) ||
        (around.after.object == candidate.object && around.after.address > candidate.address))
        return 3;
    return 1 + has_same_neighbour(match, candidate, address);
}

static void break_tie(struct archive_match *match, struct site site) {
    struct contest contest = {0};
    size_t tried = 0;
    for (struct method_source *source = sources_of(match, site); source && tried++ < MOST_RIVALS;
         source = source->next)
        if (source->taken_in != match && score_source(match, site, source, false))
            enter(&contest, source->provenance,
                  score_function(match, source->provenance, site.method->implementation, 1));
    settle_method(match, site, winner_of(contest));
}

// One of an object's initializers cannot be two of the image's, so the surer one takes it.
static void trace_initializers(struct archive_match *match) {
    initializer_vector linked = match->image->initializers;
    struct contest *contests = NEW_ARRAY(struct contest, linked.count);
    FOR_EACH (object, match->index->objects) {
        FOR_EACH (written, object->initializers) {
            struct provenance candidate = {object, written.address};
            size_t best = 0, best_at = 0, ties = 0;
            FOR_EACH (initializer, linked) {
                size_t score = score_function(match, candidate, initializer.address, 1);
                ties = score > best ? 0 : ties + (score == best);
                best_at = score > best ? initializer_at : best_at;
                best = score > best ? score : best;
            }
            if (best && !ties)
                enter(&contests[best_at], candidate, best);
        }
    }
    FOR_EACH (initializer, linked)
        if (winner_of(contests[initializer_at]).object)
            settle(&match->by_address, initializer.address, contests[initializer_at].best);
}

struct archive_match *match_archives(struct object_index *objects, const struct image *image) {
    struct archive_match *match = NEW(struct archive_match);
    *match = (struct archive_match){.index = objects, .image = image};
    FOR_EACH (def, image->classes)
        trace_methods(match, def->name, ORIGIN_CLASS, &def->members);
    FOR_EACH (category, image->categories)
        trace_methods(match, category->target.name, category->name, &category->members);
    SORT_BY_ADDRESS(match->landmarks);
    FOR_EACH (site, match->tied)
        break_tie(match, site);
    trace_initializers(match);
    return match;
}

static bool is_initializer(const struct image *image, uint64_t address) {
    FOR_EACH (initializer, image->initializers)
        if (initializer.address == address)
            return true;
    return false;
}

static struct provenance trace_function(const struct archive_match *match, uint64_t address) {
    enum { LEAST_BYTES = 24 }; // Fewer than a prologue and an epilogue would prove nothing.
    struct contest contest = {0};
    if (!is_initializer(match->image, address)) {
        FOR_EACH (object, match->index->objects) {
            address_vector starts = view_function_starts(object->view);
            FOR_EACH (start, starts)
                enter(&contest, (struct provenance){object, start},
                      score_function(match, (struct provenance){object, start}, address,
                                     LEAST_BYTES));
        }
    }
    if (winner_of(contest).object)
        return contest.best;
    struct neighbours around = neighbours_of(match, address);
    if (around.before.object && around.before.object == around.after.object)
        return (struct provenance){around.before.object, 0};
    return (struct provenance){0};
}

struct provenance provenance_at(struct archive_match *match, uint64_t address) {
    if (!table_get_number(&match->by_address, address))
        settle(&match->by_address, address, trace_function(match, address));
    return *(struct provenance *)table_get_number(&match->by_address, address);
}

struct provenance provenance_of_method(struct archive_match *match,
                                       const struct method_def *method) {
    const struct provenance *known = table_get_number(&match->by_method, (uintptr_t)method);
    return known ? *known : provenance_at(match, method->implementation);
}
