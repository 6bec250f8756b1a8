// Where a category went.
#include "tool/analysis/why.h"

#include "abi/ld64.h"
#include "tool/analysis/inventory.h"
#include "tool/support/text.h"

// One category of the name that was asked about.
struct inquiry {
    struct study *study;
    struct question question;
    const char *label;
    const struct category_def *source; // From the objects, if they were given.
    struct fate fate;
    struct answer answer;
};
typedef VECTOR(struct inquiry) inquiry_vector;

// Whether an entry of the list that the category went into is one of the category's methods.
static bool is_its_method(const struct inquiry *inquiry, enum side side,
                          const struct method_def *method) {
    struct fate fate = inquiry->fate;
    if (!same(method->origin ? method->origin : fate.layer.host, inquiry->question.category))
        return false;
    if (!inquiry->source)
        return true;
    FOR_EACH (written, inquiry->source->members.methods[side])
        if (same(written.name, method->name))
            return true;
    return false;
}

// Says which of the category's methods hide others, and which are hidden.
static void state_contests(struct inquiry *inquiry) {
    enum { MOST_STATED = 20 };
    struct fate fate = inquiry->fate;
    size_t stated = 0;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH_ITEM (method, fate.layer.members->methods[side]) {
            if (!can_clash(side, method->name) || !is_its_method(inquiry, side, method))
                continue;
            definition_vector all = find_definitions(inquiry->study, fate.node, side, method->name);
            if (all.count < 2)
                continue;
            if (++stated > MOST_STATED) {
                STATE(&inquiry->answer, FACT_MORE_METHODS_CLASH);
                return;
            }
            bool wins = all.items[0].method == method;
            struct definition rival = all.items[wins];
            STATE(&inquiry->answer, wins ? FACT_METHOD_HIDES : FACT_METHOD_IS_HIDDEN,
                  .is_inferred = !judge(fate.launch, all).is_settled,
                  .subject = method_label(side, fate.node->name, method->name),
                  .other = same(rival.label, inquiry->label) ? rival.image.name : rival.label);
        }
    }
}

static void state_ld64_outlook(struct inquiry *inquiry) {
    const struct class_node *node = inquiry->fate.node;
    size_t nonlazy_entries = node->def && node->def->is_nonlazy;
    FOR_EACH (attachment, node->categories)
        nonlazy_entries += attachment.category->is_nonlazy;
    bool is_local = node->def && node->module == inquiry->fate.layer.module;
    if (ld64_fate(is_local, nonlazy_entries, inquiry->source->is_nonlazy) == LD64_INTO_CLASS)
        STATE(&inquiry->answer,
              load_method(&inquiry->source->members) ? FACT_LD64_WOULD_MERGE_LOAD
                                                     : FACT_LD64_WOULD_MERGE,
              .is_inferred = true, .subject = node->name);
}

static void explain_listed(struct inquiry *inquiry) {
    struct fate fate = inquiry->fate;
    struct answer *answer = &inquiry->answer;
    answer->verdict = "listed";
    answer->headline =
        FACT(FACT_CATEGORY_LISTED, .subject = inquiry->label, .file = fate.layer.file->name);
    STATE(answer, fate.node->is_absent ? FACT_CATEGORY_IGNORED : FACT_CATEGORY_ATTACHES,
          .subject = fate.node->name);
    state_turn(inquiry->study, answer, fate.launch, fate.layer.members);
    FOR_EACH (fold, fate.layer.module->image->folds)
        if (same(fold.class_name, fate.node->name) && same(fold.host, fate.layer.host))
            STATE(answer, FACT_CATEGORY_TOOK_IN, .subject = fold.name);
    state_contests(inquiry);
    if (fate.launch->link_order_is_open && inquiry->source)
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
        STATE(answer, FACT_PREDICTED_BY_RULES, .is_inferred = true,
              .subject = linker_name(inquiry->study->link.linker));
    else if (fate.fold && image->traces == TRACES_COMPLETE)
        STATE(answer, FACT_RECORDED_BY_LINK, .file = image->name);
    else if (fate.fold)
        STATE(answer, FACT_SYMBOLS_NAME_IT, .subject = inquiry->label, .other = host);
    else if (fate.is_certain)
        STATE(answer, FACT_LLD_NAMES_PARTS, .subject = fate.layer.host);
    if (fate.is_certain)
        return;

    if (inquiry->source)
        STATE(answer, FACT_METHODS_ARE_IN_HOST, .other = host);
    if (has_stray_name(inquiry->study, image, name))
        STATE(answer, FACT_NAME_IS_STRAY, .subject = name, .file = image->name);
    if (image->has_emptied_list)
        STATE(answer, FACT_LIST_WAS_EMPTIED, .file = image->name);
    const char *repeated = repeated_selector(fate.layer.members, fate.node->name);
    if (repeated)
        STATE(answer, FACT_SELECTOR_REPEATS, .subject = repeated);
    STATE(answer, inquiry->source ? FACT_SO_IT_WAS_MERGED : FACT_SO_A_NAMESAKE_WAS_MERGED,
          .is_inferred = true, .other = host);
}

static bool had_load(const struct inquiry *inquiry) {
    if (inquiry->source)
        return load_method(&inquiry->source->members);
    return !inquiry->fate.fold || inquiry->fate.fold->had_load;
}

static void state_moved_load(struct inquiry *inquiry) {
    struct fate fate = inquiry->fate;
    struct answer *answer = &inquiry->answer;
    const char *class_name = fate.node->name;
    const struct method_def *load = *fate.layer.host ? NULL : load_method(fate.layer.members);
    const struct class_def *own = source_class(inquiry->study, class_name);
    if (!load || !had_load(inquiry) || (own && load_method(&own->members)))
        return;

    if (own)
        STATE(answer, FACT_LOAD_IS_UNDECLARED, .subject = class_name, .file = own->file->name);
    bool is_known = fate.fold || inquiry->source;
    bool is_certain =
        is_known && fate.is_certain && fate.layer.module->image->kind != IMAGE_PREDICTED;
    STATE(answer, is_known ? FACT_LOAD_MOVED_TO_CLASS : FACT_LOAD_MAY_HAVE_MOVED,
          .is_inferred = !is_certain, .subject = class_name);
    STATE(answer, FACT_WHEN_A_LOAD_MOVES);
    state_turn(inquiry->study, answer, fate.launch, fate.layer.members);
    bool is_elf = inquiry->study->program->format == FORMAT_ELF;
    answer->advice = FACT(FACT_ADVICE_KEEP_APART, .subject = class_name,
                          .other = is_elf ? "--merge=safe" : "-no_objc_category_merging");
}

static enum fact_kind merged_headline(const struct inquiry *inquiry) {
    if (inquiry->fate.layer.module->image->kind == IMAGE_PREDICTED)
        return FACT_CATEGORY_WOULD_MERGE;
    if (inquiry->fate.is_certain)
        return FACT_CATEGORY_MERGED;
    return inquiry->source ? FACT_CATEGORY_LIKELY_MERGED : FACT_CATEGORY_PERHAPS_MERGED;
}

static void explain_merged(struct inquiry *inquiry) {
    struct fate fate = inquiry->fate;
    const char *host = source_label(fate.node->name, fate.layer.host);
    const struct image *image = fate.layer.module->image;
    inquiry->answer.verdict = "merged";
    inquiry->answer.headline = FACT(merged_headline(inquiry), .subject = inquiry->label,
                                    .other = host, .file = image->name);
    if (image->kind != IMAGE_PREDICTED)
        STATE(&inquiry->answer, FACT_NOT_LISTED_IN, .file = image->name);
    state_traces(inquiry, host);
    state_moved_load(inquiry);
    state_contests(inquiry);
}

static const char *similar_category(struct study *study, struct question question) {
    struct suggestion suggestion = {.typed = question.category};
    category_entries lists[] = {list_categories(study, true), list_folded(study)};
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        FOR_EACH (entry, lists[index])
            if (same(entry.class_name, question.class_name))
                suggestion_offer(&suggestion, entry.name);
    return suggestion.best;
}

static void explain_unlinked(struct inquiry *inquiry) {
    struct answer *answer = &inquiry->answer;
    const struct image *file = inquiry->source->file;
    bool is_certain = inquiry->fate.is_certain;
    answer->verdict = "unlinked";
    answer->headline = FACT(is_certain ? FACT_CATEGORY_UNLINKED : FACT_CATEGORY_LIKELY_UNLINKED,
                            .subject = inquiry->label);
    STATE(answer, FACT_NOT_LISTED);
    STATE(answer, FACT_NOT_MERGED, .is_inferred = !is_certain);
    if (file->archive) {
        STATE(answer, FACT_MEMBER_NOT_TAKEN, .is_inferred = !is_certain);
        answer->advice = FACT(FACT_ADVICE_FORCE_LOAD, .file = file->archive);
    } else {
        answer->advice = FACT(FACT_ADVICE_ADD_OBJECT, .file = file->path);
    }
}

static void explain_absent(struct inquiry *inquiry) {
    struct answer *answer = &inquiry->answer;
    bool is_certain = inquiry->fate.is_certain;
    answer->verdict = "absent";
    answer->headline = FACT(is_certain ? FACT_CATEGORY_ABSENT : FACT_CATEGORY_NOT_FOUND,
                            .subject = inquiry->label);
    STATE(answer, FACT_NOT_LISTED);
    STATE(answer, is_certain ? FACT_NOT_MERGED : FACT_MAY_BE_MERGED, .is_inferred = !is_certain);
    STATE(answer, FACT_USUAL_CAUSES_OF_ABSENCE, .is_inferred = true);
    const char *similar = similar_category(inquiry->study, inquiry->question);
    answer->advice = FACT(FACT_ADVICE_GIVE_OBJECTS);
    if (similar)
        answer->advice = FACT(FACT_ADVICE_SIMILAR_NAME,
                              .subject = source_label(inquiry->question.class_name, similar));
}

// The same for every process that loads the image.
static uint64_t place_of(struct fate fate) {
    return fate.fold ? (uintptr_t)fate.fold : (uintptr_t)fate.layer.members;
}

// One for each category of the name in the objects, and one for each other that the program has.
static inquiry_vector find_namesakes(struct study *study, struct question question) {
    inquiry_vector inquiries = {0};
    struct table explained = {0};
    FOR_EACH (object, study->program->objects) {
        FOR_EACH (category, object->categories) {
            if (!same(category->name, question.category) ||
                !same(category->target.name, question.class_name))
                continue;
            struct fate fate = category_fate(study, category);
            APPEND(inquiries, (struct inquiry){.source = category, .fate = fate});
            if (fate.kind != FATE_ABSENT)
                *table_place_number(&explained, place_of(fate)) = study;
        }
    }
    fate_vector named = named_fates(study, question.class_name, question.category);
    FOR_EACH (fate, named) {
        void **place = table_place_number(&explained, place_of(fate));
        if (!*place)
            APPEND(inquiries, (struct inquiry){.fate = fate});
        *place = study;
    }
    if (!inquiries.count)
        APPEND(inquiries,
               (struct inquiry){.fate = guess_fate(study, question.class_name, question.category)});
    return inquiries;
}

static void state_identity(struct inquiry *inquiry, size_t namesakes) {
    const struct category_def *source = inquiry->source;
    if (source)
        STATE(&inquiry->answer,
              load_method(&source->members) ? FACT_SOURCE_WITH_LOAD : FACT_SOURCE_WITHOUT_LOAD,
              .file = source->file->name);
    if (namesakes < 2)
        return;
    const struct members *members = source ? &source->members : inquiry->fate.layer.members;
    string_vector methods = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH_ITEM (method, members->methods[side])
            if (source || is_its_method(inquiry, side, method))
                APPEND(methods, format("%c%s", side == SIDE_CLASS ? '+' : '-', method->name));
    if (methods.count)
        STATE(&inquiry->answer, FACT_CATEGORY_HAS_NAMESAKES, .total = namesakes, .names = methods);
}

answer_vector explain_category(struct study *study, struct question question) {
    answer_vector answers = {0};
    inquiry_vector inquiries = find_namesakes(study, question);
    FOR_EACH (inquiry, inquiries) {
        inquiry.study = study;
        inquiry.question = question;
        inquiry.label = source_label(question.class_name, question.category);
        const struct launch *launch = inquiry.fate.launch;
        inquiry.answer.process = (launch ? launch : study->launches.items[0])->process->name;
        state_identity(&inquiry, inquiries.count);
        if (inquiry.fate.kind == FATE_LISTED)
            explain_listed(&inquiry);
        else if (inquiry.fate.kind == FATE_FOLDED)
            explain_merged(&inquiry);
        else if (inquiry.source)
            explain_unlinked(&inquiry);
        else
            explain_absent(&inquiry);
        APPEND(answers, inquiry.answer);
    }
    return answers;
}
