// The commands that list things: images, classes and categories.
#include "tool/report/layout.h"
#include "tool/report/names.h"
#include "tool/report/summaries.h"
#include "tool/report/text_print.h"
#include "tool/support/text.h"

void put_process_heading(const struct study *study, const char *process) {
    if (study->launches.count < 2)
        return;
    begin_block();
    put_line(CYAN, format("Process %s", process));
}

static const char *contents_text(const struct image *image) {
    struct image_cost cost = cost_of(image);
    string_vector counts = {0};
    if (!image->has_objc)
        APPEND(counts, "no Objective-C");
    for (enum count_id id = 0; id < COUNT_ID_COUNT; id++)
        if (cost.counts[id] || (image->has_objc && (id == COUNT_CLASSES || id == COUNT_CATEGORIES)))
            APPEND(counts, count_text(cost.counts[id], id));
    return join(counts, ", ");
}

static struct row need_row(const struct image *image, struct need need) {
    struct dependency dependency = need.dependency;
    string_vector facts = {0};
    if (image->format == FORMAT_MACHO)
        APPEND(facts, format("compatibility version %s, current version %s",
                             version_text(dependency.compatibility_version),
                             version_text(dependency.current_version)));
    if (dependency.kind != DEPENDENCY_PLAIN)
        APPEND(facts, dependency_kind_name(dependency.kind));
    struct cell status = {"found", GREEN};
    if (!need.module)
        status = need.is_system ? (struct cell){"system", DIM} : (struct cell){"not found", RED};
    return (struct row){.cells = {status,
                                  {dependency.name, PLAIN},
                                  {facts.count ? format("(%s)", join(facts, ", ")) : "", DIM}}};
}

static void print_objects(image_vector objects) {
    row_vector rows = {0};
    FOR_EACH (object, objects)
        APPEND(rows, (struct row){.cells = {{object->path, PLAIN}, {contents_text(object), DIM}}});
    if (rows.count)
        begin_block();
    put_rows("", rows);
}

void print_images(const struct study *study) {
    const struct program *program = study->program;
    size_t missing = 0;
    FOR_EACH (launch, study->launches) {
        put_process_heading(study, launch->process->name);
        FOR_EACH (module, launch->order) {
            const struct image *image = module->image;
            if (image->kind == IMAGE_PREDICTED)
                continue;
            put(BOLD, format("%zu. %s", module_at + 1, image->path));
            put_line(DIM, format("  %s %s; %s", image->architecture, image_kind_name(image->kind),
                                 contents_text(image)));
            row_vector rows = {0};
            FOR_EACH (need, module->needs) {
                APPEND(rows, need_row(image, need));
                missing += !need.module && !need.is_system;
            }
            put_rows("     ", rows);
        }
    }
    print_objects(program->objects);

    string_vector counts = {0};
    size_t linked = distinct_modules(study).count - study->is_predicted;
    if (linked)
        APPEND(counts, format("%s, in the order that they initialize",
                              count_of(linked, "image", "images")));
    if (program->objects.count)
        APPEND(counts, count_of(program->objects.count, "object", "objects"));
    if (missing)
        APPEND(counts, format("%s not found", count_of(missing, "dependency", "dependencies")));
    put_ending(input_notes(study), BOLD, join(counts, "; "));
}

static string_vector member_lines(const struct members *members, const char *host) {
    string_vector lines = {0};
    FOR_EACH (protocol, members->protocols)
        APPEND(lines, format("<%s>", protocol->name));
    for (enum side side = SIDE_COUNT; side--;)
        FOR_EACH (property, members->properties[side])
            APPEND(lines, format("@property %s  %s", signed_property(side, property.name),
                                 property.attributes));
    for (enum side side = SIDE_COUNT; side--;) {
        FOR_EACH (method, members->methods[side]) {
            const char *line = signed_selector(side, method.name);
            bool is_merged = method.origin && !same(method.origin, host);
            APPEND(lines, is_merged ? format("%s  (from %s)", line, method.origin) : line);
        }
    }
    return lines;
}

static struct cell laziness(bool is_nonlazy, const struct members *members) {
    if (!is_nonlazy)
        return (struct cell){"lazy", DIM};
    return (struct cell){load_method(members) ? "non-lazy, +load" : "non-lazy", YELLOW};
}

void print_classes(const struct study *study, class_entries classes, bool is_verbose) {
    row_vector rows = {0};
    size_t nonlazy = 0;
    FOR_EACH (entry, classes) {
        const struct class_def *def = entry.def;
        const char *superclass = def->superclass.name;
        struct row row = {.cells = {{def->name, BOLD},
                                    {superclass ? format(": %s", superclass) : "(root)", PLAIN},
                                    laziness(def->is_nonlazy, &def->members),
                                    {place_text(entry.image), DIM},
                                    {def->is_swift ? "Swift" : "", CYAN}}};
        if (is_verbose)
            row.details = member_lines(&def->members, ORIGIN_CLASS);
        APPEND(rows, row);
        nonlazy += def->is_nonlazy;
    }
    put_rows("", rows);
    put_ending(input_notes(study), BOLD,
               format("%s, %zu non-lazy", count_of(classes.count, "class", "classes"), nonlazy));
}

static size_t print_folded(struct study *study) {
    category_entries folded = list_folded(study);
    row_vector rows = {0};
    FOR_EACH (entry, folded)
        APPEND(rows, (struct row){.cells = {{source_label(entry.class_name, entry.name), BOLD},
                                            {format("into %s%s", entry.folded_into,
                                                    entry.had_load ? ", with its +load" : ""),
                                             entry.had_load ? YELLOW : PLAIN},
                                            {place_text(entry.image), DIM}}});
    if (rows.count) {
        begin_block();
        put_line(CYAN, "Merged by the link:");
        put_rows("", rows);
    }
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules) {
        string_vector names = stray_names(study, module->image);
        if (!names.count)
            continue;
        begin_block();
        put_line(CYAN, format("Names in %s that nothing points to, likely of merged categories:",
                              module->image->name));
        put_paragraph(PLAIN, "", join(names, ", "));
    }
    return folded.count;
}

void print_categories(struct study *study, category_entries categories, bool is_verbose) {
    row_vector rows = {0};
    size_t nonlazy = 0;
    FOR_EACH (entry, categories) {
        struct row row = {.cells = {{source_label(entry.class_name, entry.name), BOLD},
                                    laziness(entry.def->is_nonlazy, &entry.def->members),
                                    {place_text(entry.image), DIM}}};
        if (is_verbose)
            row.details = member_lines(&entry.def->members, entry.name);
        APPEND(rows, row);
        nonlazy += entry.def->is_nonlazy;
    }
    put_rows("", rows);
    size_t folded = print_folded(study);
    put_ending(input_notes(study), BOLD,
               format("%s, %zu non-lazy%s", count_of(categories.count, "category", "categories"),
                      nonlazy, folded ? format("; %zu more merged by the link", folded) : ""));
}
