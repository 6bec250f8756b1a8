// Where a category went.
#include "tool/analysis/why.h"

#include "abi/ld64.h"
#include "tool/support/text.h"

struct inquiry {
    struct study *study;
    struct question question;
    const char *label;
    const struct category_def *source; // From the objects, if they were given.
    struct fate fate;
    struct answer answer;
};

static const struct category_def *find_source(const struct study *study, struct question question) {
    FOR_EACH (object, study->program->objects)
        FOR_EACH (category, object->categories)
            if (same(category->name, question.category) &&
                same(category->target.name, question.class_name))
                return category;
    return NULL;
}

// Says which of the category's methods hide others, and which are hidden.
static void state_contests(struct inquiry *inquiry) {
    enum { MOST_STATED = 20 };
    struct fate fate = inquiry->fate;
    size_t stated = 0;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, fate.layer.members->methods[side]) {
            if (!same(method.origin ? method.origin : fate.layer.host,
                      inquiry->question.category) ||
                same(method.name, "load"))
                continue;
            definition_vector all = find_definitions(fate.launch, fate.node, side, method.name);
            if (all.count < 2)
                continue;
            if (++stated > MOST_STATED) {
                state(&inquiry->answer, true, "More of its methods clash; 'quince check' has all.");
                return;
            }
            bool wins = same(all.items[0].label, inquiry->label);
            state(&inquiry->answer, judge(fate.launch, all).is_settled, "Its %s %s %s.",
                  method_label(side, fate.node->name, method.name),
                  wins ? "hides the one in" : "is hidden by the one in", all.items[wins].label);
        }
    }
}

static void state_ld64_outlook(struct inquiry *inquiry) {
    const struct class_node *node = inquiry->fate.node;
    size_t nonlazy_entries = node->def && node->def->is_nonlazy;
    FOR_EACH (attachment, node->categories)
        nonlazy_entries += attachment.category->is_nonlazy;
    if (ld64_fate(node->def, nonlazy_entries, inquiry->source->is_nonlazy) == LD64_INTO_CLASS)
        state(&inquiry->answer, false,
              "Apple's linker would merge it into %s%s; --linker ld64 shows the result.",
              node->name,
              load_method(&inquiry->source->members) ? " and make its +load the class's" : "");
}

static void explain_listed(struct inquiry *inquiry) {
    struct fate fate = inquiry->fate;
    struct answer *answer = &inquiry->answer;
    answer->verdict = "listed";
    answer->headline =
        format("%s is in the category list of %s.", inquiry->label, fate.layer.file->name);
    if (fate.node->is_absent)
        state(answer, true, "It is ignored, since its class is weakly linked and missing.");
    else
        state(answer, true, "It attaches when %s is realized.", fate.node->name);
    state_turn(answer, fate.launch, fate.layer.members);
    FOR_EACH (fold, fate.layer.module->image->folds)
        if (same(fold.class_name, fate.node->name) && same(fold.host, fate.layer.host))
            state(answer, true, "The link merged the category %s into it.", fold.name);
    state_contests(inquiry);
    if (inquiry->study->launches.items[0]->link_order_is_open && inquiry->source)
        state_ld64_outlook(inquiry);
}

static const char *repeated_selector(const struct members *members, const char *class_name) {
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct table seen = {0};
        FOR_EACH (method, members->methods[side]) {
            void **place = table_place(&seen, method.name);
            if (*place)
                return method_label(side, class_name, method.name);
            *place = &seen;
        }
    }
    return NULL;
}

static void state_traces(struct inquiry *inquiry, const char *host) {
    struct fate fate = inquiry->fate;
    struct answer *answer = &inquiry->answer;
    const struct image *image = fate.layer.module->image;
    const char *name = inquiry->question.category;
    if (image->kind == IMAGE_PREDICTED)
        state(answer, false, "This is predicted from the rules that %s follows.",
              linker_name(inquiry->study->link.linker));
    else if (fate.fold && image->traces == TRACES_COMPLETE)
        state(answer, true, "The link step's record in %s says so.", image->name);
    else if (fate.fold)
        state(answer, true, "Methods in the lists of %s still have symbols that name %s.", host,
              inquiry->label);
    else if (fate.is_certain)
        state(answer, true, "lld names a merged category after its parts: %s.", fate.layer.host);
    if (fate.is_certain)
        return;

    if (inquiry->source)
        state(answer, true, "Each of its methods is in the lists of %s.", host);
    if (has_stray_name(inquiry->study, image, name))
        state(answer, true, "The name \"%s\" is still in %s, with nothing pointing at it.", name,
              image->name);
    if (image->has_emptied_list)
        state(answer, true, "%s has a category list of size 0, as ld64 leaves one that it emptied.",
              image->name);
    const char *repeated = repeated_selector(fate.layer.members, fate.node->name);
    if (repeated)
        state(answer, true, "One list has %s twice, which only merging causes.", repeated);
    state(answer, false, "So the link merged it into %s.%s", host,
          inquiry->source ? ""
                          : " A stray name does not say whose category it was; the object files "
                            "or an unstripped build would.");
}

static void state_moved_load(struct inquiry *inquiry) {
    struct fate fate = inquiry->fate;
    struct answer *answer = &inquiry->answer;
    const char *class_name = fate.node->name;
    const struct method_def *load = *fate.layer.host ? NULL : load_method(fate.layer.members);
    const struct class_def *own = source_class(inquiry->study, class_name);
    bool had_load = fate.fold ? fate.fold->had_load
                              : !inquiry->source || load_method(&inquiry->source->members);
    if (!load || !had_load || (own && load_method(&own->members)))
        return;

    if (own)
        state(answer, true, "%s has a +load that it does not declare in %s.", class_name,
              own->file->name);
    if (fate.fold || inquiry->source)
        state(answer, fate.is_certain && !inquiry->study->is_predicted,
              "The category's +load became +[%s load], and put the class on the non-lazy list.",
              class_name);
    else
        state(answer, false,
              "If the category had a +load and the class none, +[%s load] is the "
              "category's.",
              class_name);
    state(answer, true,
          "ld64 does that when a class and its categories have only one +load between them. Such "
          "a +load runs earlier than it would have: ahead of every category's, and of most "
          "classes'.");
    state_turn(answer, fate.launch, fate.layer.members);
    answer->advice =
        format("Its +load still runs. To keep the category apart, give %s a +load of "
               "its own, or link with %s.",
               class_name,
               inquiry->study->program->format == FORMAT_ELF ? "--merge=safe"
                                                             : "-no_objc_category_merging");
}

static void explain_folded(struct inquiry *inquiry) {
    struct fate fate = inquiry->fate;
    const char *host = source_label(fate.node->name, fate.layer.host);
    const struct image *image = fate.layer.module->image;
    inquiry->answer.verdict = "merged";
    if (image->kind == IMAGE_PREDICTED) {
        inquiry->answer.headline = format("%s would be merged into %s.", inquiry->label, host);
    } else {
        const char *how_sure = fate.is_certain   ? "was"
                               : inquiry->source ? "was most likely"
                                                 : "may have been";
        inquiry->answer.headline = format("%s %s merged into %s when %s was linked.",
                                          inquiry->label, how_sure, host, image->name);
        state(&inquiry->answer, true, "%s lists no such category.", image->name);
    }
    state_traces(inquiry, host);
    state_moved_load(inquiry);
    state_contests(inquiry);
}

static const char *similar_category(const struct study *study, struct question question) {
    struct suggestion suggestion = {.typed = question.category};
    category_entries lists[] = {list_categories(study, true), list_folded(study)};
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        FOR_EACH (entry, lists[index])
            if (same(entry.class_name, question.class_name))
                suggestion_offer(&suggestion, entry.name);
    return suggestion.best;
}

static void explain_absent(struct inquiry *inquiry) {
    struct answer *answer = &inquiry->answer;
    const struct category_def *source = inquiry->source;
    bool is_certain = inquiry->fate.is_certain;
    answer->verdict = source ? "unlinked" : "absent";
    if (source)
        answer->headline =
            format("%s is %snot in the program.", inquiry->label, is_certain ? "" : "most likely ");
    else
        answer->headline = format("%s is not %s these files.", inquiry->label,
                                  is_certain ? "in" : "to be found in");
    state(answer, true, "No image lists such a category.");
    if (is_certain || source)
        state(answer, is_certain, "No link merged it into something else.");
    else
        state(answer, false,
              "A link may yet have merged it: without symbols that shows only if its "
              "name stayed behind and nothing else has that name.");
    if (source && source->file->archive) {
        state(answer, is_certain,
              "The member was not linked: a linker takes one only for a symbol "
              "that something needs, and a category defines none.");
        answer->advice =
            format("Link with -ObjC, or with -force_load %s.", shell_word(source->file->archive));
    } else if (source) {
        answer->advice = format("Add %s to the link.", shell_word(source->file->path));
    } else {
        state(answer, false,
              "A static library's category is left out unless the link has -ObjC, "
              "and clang emits nothing for an empty one.");
        const char *similar = similar_category(inquiry->study, inquiry->question);
        answer->advice = similar ? format("Did you mean %s?",
                                          source_label(inquiry->question.class_name, similar))
                                 : "Give the object files and static libraries too.";
    }
}

struct answer explain_category(struct study *study, struct question question) {
    struct inquiry inquiry = {.study = study,
                              .question = question,
                              .label = source_label(question.class_name, question.category),
                              .source = find_source(study, question)};
    inquiry.fate = category_fate(study, question.class_name, question.category, inquiry.source);
    const struct launch *launch = inquiry.fate.launch;
    inquiry.answer.process = (launch ? launch : study->launches.items[0])->process->name;
    if (inquiry.source)
        state(&inquiry.answer, true, "It is in %s, %s +load.", inquiry.source->file->name,
              load_method(&inquiry.source->members) ? "with a" : "without");
    if (inquiry.fate.kind == FATE_LISTED)
        explain_listed(&inquiry);
    else if (inquiry.fate.kind == FATE_FOLDED)
        explain_folded(&inquiry);
    else
        explain_absent(&inquiry);
    return inquiry.answer;
}
