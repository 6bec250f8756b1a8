#include "tool/report/rule_text.h"

#include "tool/report/sentences.h"
#include "tool/support/text.h"

static const struct rule_text texts[RULE_COUNT] = {
    [RULE_MISSING_LIBRARY] =
        {"A library that the program needs is missing",
         "An executable, or a library that it loads, needs a library that is not where the loader "
         "looks. The loader stops the program before any of its code runs.",
         "Embed or install the library, correct the run path, or link the library weakly."},
    [RULE_SWIFT_CATEGORY_LOAD] =
        {"A category on a Swift class has +load",
         "Apple's runtime does not allow +load in a category of a Swift class, and aborts at "
         "launch.",
         "Move the +load to an Objective-C class, or use a C constructor."},
    [RULE_UNLINKED_CATEGORY] = {"A library's category was not linked",
                                "A linker takes an archive member or keeps a framework only for a "
                                "symbol that something needs, and a category defines none. Sending "
                                "one of its methods raises an unrecognized selector.",
                                "Link a static library with -ObjC or -force_load, and a framework "
                                "with -needed_framework."},
    [RULE_UNLINKED_LOAD] = {"A static library's class with +load was not linked",
                            "Nothing names the class, so the linker left its archive member out, "
                            "and its +load never runs.",
                            "Link with -ObjC, or with -force_load for that library alone."},
    [RULE_DUPLICATE_CLASS] = {"A class is defined more than once",
                              "Each image uses its own copy of the class, with its own state, and "
                              "lookup by name finds only one of them.",
                              "Link the class into one image and have the others link to that, or "
                              "rename one of the classes."},
    [RULE_DUPLICATE_CATEGORY] =
        {"A category is linked more than once",
         "Every copy attaches to the one class. Only one copy's methods run, but each copy's +load "
         "does.",
         "Link the category into one image and have the others link to that."},
    [RULE_SYSTEM_OVERRIDE] = {"A category replaces a method of the system",
                              "The category's method runs for every object of a system class, in "
                              "the system's own code and in other libraries too.",
                              "Give the method a prefix, or move it to a subclass."},
    [RULE_METHOD_CLASH] = {"A class has more than one definition of a method",
                           "A class and its categories define one method more than once. The order "
                           "of linking and loading decides which runs, and the others never do.",
                           "Remove all but one, or give each category's method a prefix."},
    [RULE_SWIZZLE_CLASH] =
        {"A swizzle meets another swizzle, or a category",
         "Two owners swizzle one method, or a swizzle takes a category's method for the original. "
         "Unless each calls the code that it replaced, the others never run.",
         "Turn one of the swizzles off, or check that each calls the code that it replaced."},
    [RULE_SUPER_LOAD] = {"A +load method sends [super load]",
                         "The runtime calls each +load itself, so the superclass's runs a second "
                         "time. A swizzle that is made twice is undone.",
                         "Remove the [super load]."},
    [RULE_MISSING_ACCESSOR] =
        {"A category's property has no accessor and is not @dynamic",
         "The compiler writes no accessors for a category's properties, so using this one raises "
         "an unrecognized selector.",
         "Write the accessors, or declare the property @dynamic if they come from elsewhere."},
    [RULE_MERGE_CHANGES_WINNER] = {"Merging categories changes which method wins",
                                   "Another definition of the method runs when the linker merges "
                                   "categories than when it does not.",
                                   "Resolve the clash, so that no linker decides it."},
    [RULE_MERGE_CHANGES_LOAD_ORDER] =
        {"Merging categories changes the order of +load",
         "When the linker merges categories, this +load overtakes one that it would otherwise "
         "follow.",
         "Do not rely on the order, or give the category's class a +load of its own."},
    [RULE_UNREAD_MEMBER] =
        {"An object or archive member could not be read",
         "Its categories, +load methods, initializers and clashes are unknown, so the answer is "
         "incomplete.",
         "Check the linked program, or a build of the library made without -flto."},
    [RULE_INHERITED_CLASH] = {"A category hides a method that a superclass's category added",
                              "Two owners add one method, one to a class and one to its "
                              "superclass. Objects of the subclass get only the first.",
                              "If the methods are unrelated, give one a prefix."},
    [RULE_NEW_LOAD] = {"A +load method is not in the baseline",
                       "This +load is new, and runs before main at every launch.",
                       "Do the work on first use instead, or accept it into the baseline."},
    [RULE_NEW_INITIALIZER] = {"A C or C++ initializer is not in the baseline",
                              "This initializer is new, and runs before main at every launch.",
                              "Do the work on first use instead, as a static variable within a "
                              "function does, or accept it into the baseline."},
    [RULE_NEW_SWIZZLE] =
        {"A swizzle is not in the baseline",
         "This code replaces a method for every caller in the process, and did not before.",
         "Find out whether the swizzle is wanted, and if so accept it into the baseline."},
};

const struct rule_text *rule_text(const struct rule *rule) {
    return &texts[rule - rules];
}

const char *reason_text(struct finding finding) {
    return finding.reasons.count ? paragraph(finding.reasons)
                                 : rule_text(finding.rule)->description;
}

const char *advice_text(struct finding finding) {
    return finding.advice.kind ? sentence(finding.advice) : rule_text(finding.rule)->help;
}

// Two categories of one name are told apart by their owners.
static const char *contender_text(struct finding finding, size_t index) {
    struct contender contender = finding.contenders.items[index];
    struct contender neighbour = finding.contenders.items[index ? 0 : 1];
    if (!same(contender.label, neighbour.label))
        return contender.label;
    if (same(contender.label, contender.image.name))
        return contender.image.path;
    bool has_other_owner = !same(contender.image.owner, neighbour.image.owner);
    return format("%s in %s", contender.label,
                  has_other_owner ? contender.image.owner : contender.image.path);
}

const char *contest_text(struct finding finding) {
    if (finding.contenders.count < 2)
        return NULL;
    string_vector shadowed = {0};
    for (size_t index = 1; index < finding.contenders.count; index++)
        APPEND(shadowed, contender_text(finding, index));
    return format("%s %s over %s", contender_text(finding, 0),
                  finding.is_settled ? "wins" : "likely wins", list_of_names(shadowed));
}

finding_groups group_findings(finding_vector findings) {
    finding_groups groups = {0};
    struct table places = {0}; // Counted from 1.
    FOR_EACH (finding, findings) {
        const char *cause = sentence(finding.cause);
        void *alone = NULL, **place = &alone;
        if (cause)
            place = table_place(&places, cause);
        if (!*place) {
            APPEND(groups, (struct finding_group){.cause = cause});
            *place = (void *)groups.count;
        }
        struct finding_group *group = &groups.items[(size_t)*place - 1];
        APPEND(group->findings, finding);
        if (finding.rule->severity > group->severity)
            group->severity = finding.rule->severity;
    }
    FOR_EACH_ITEM (group, groups)
        if (group->findings.count == 1)
            group->cause = NULL;
    return groups;
}

owner_tallies tally_by_owner(finding_vector findings) {
    owner_tallies owners = {0};
    struct table places = {0}; // Counted from 1.
    FOR_EACH (finding, findings) {
        void **place = table_place(&places, finding.image.owner);
        if (!*place) {
            APPEND(owners, (struct owner_tally){.name = finding.image.owner});
            *place = (void *)owners.count;
        }
        APPEND(owners.items[(size_t)*place - 1].findings, finding);
    }
    return owners;
}

const char *tally_by_rule(finding_vector findings) {
    size_t counts[RULE_COUNT] = {0};
    FOR_EACH (finding, findings)
        counts[finding.rule - rules]++;
    string_vector tallies = {0};
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (counts[id])
            APPEND(tallies, format("%zu %s", counts[id], rules[id].name));
    return join(tallies, ", ");
}

string_vector distinct_texts(finding_vector findings, const char *(*text_of)(struct finding)) {
    string_vector distinct = {0};
    struct table seen = {0};
    FOR_EACH (finding, findings) {
        const char *text = text_of(finding);
        void **place = table_place(&seen, text);
        if (!*place)
            APPEND(distinct, text);
        *place = &seen;
    }
    return distinct;
}
