// The sentence for each kind of fact. A name in braces stands for one of the fact's fields.
#include "tool/report/sentences.h"

#include "tool/analysis/demangle.h"
#include "tool/support/text.h"

#include <assert.h>

static const char *const sentences[FACT_KIND_COUNT] = {
    // Text that was read from a baseline.
    [FACT_SAVED_TEXT] = "{subject}",

    // Why one definition beats another.
    [FACT_ORDER_OF_MEMBERS_IS_OPEN] =
        "The files do not settle the winner: the last-linked category wins, and linkers order "
        "archive members differently. In member order {subject} beats {other}; --linker predicts "
        "one linker.",
    [FACT_ORDER_OF_IMAGES_IS_OPEN] =
        "The files do not settle the winner: it depends on the order in which an app links "
        "{names}. {subject} beats {other} if its library comes first.",
    [FACT_FIRST_ENTRY_WINS] =
        "The link merged these into the method list of {subject}, where the first entry wins.",
    [FACT_FIRST_UNNAMED_ENTRY_WINS] =
        "The link merged these into the method list of {subject}, where the first entry wins. "
        "Without symbols the file does not say whose it is.",
    [FACT_CATEGORY_BEATS_CLASS] = "A category's method wins over the class's own.",
    [FACT_CATEGORY_BEATS_MERGED] =
        "A category that stays wins over {subject}, which the link merged into the class.",
    [FACT_LINKED_LATER] = "{subject} comes after {other} in the category list, which follows link "
                          "order, and the last to attach wins.",
    [FACT_IMAGE_DEPENDS_ON] = "{subject} depends on {other}, so its categories attach later, and "
                              "the last to attach wins.",
    [FACT_IMAGE_OPENED_LATER] = "{subject} is opened after {other}, so its categories attach "
                                "later, and the last to attach wins.",
    [FACT_IMAGE_INITIALIZED_LATER] = "{subject} is initialized after {other}, so its categories "
                                     "attach later, and the last to attach wins.",
    [FACT_IMAGE_LOADED_EARLIER] =
        "dyld loads {subject} before {other}. Apple's runtime attaches categories in the reverse "
        "of that order, and the last to attach wins.",
    [FACT_IMAGE_BEATS_SYSTEM] =
        "The system's categories attach before those of {subject}, and the last to attach wins.",
    [FACT_APPLE_WOULD_DIFFER] =
        "On Apple's systems {subject} would win, since {file} is loaded ahead of {other}.",
    [FACT_LINUX_WOULD_DIFFER] =
        "On Quince's runtime {subject} would win, since {file} depends on {other}.",

    // The reasons of findings.
    [FACT_SWIFT_CLASS_FORBIDS_LOAD] = "{subject} is a Swift class, and the runtime aborts at "
                                      "launch on a category of one that has +load.",
    [FACT_LIBRARY_MISSING] = "{file} needs it and it was not found, so {subject} cannot launch.",
    [FACT_LIBRARY_OUTSIDE_APP] = "{file} needs it at that path, so {subject} launches only on a "
                                 "machine where it is installed.",
    [FACT_MEMBER_WITH_CATEGORY_UNLINKED] =
        "{file} is not in the program: a linker takes an archive member only for a symbol that "
        "something needs, and a category defines none. Its methods are missing at run time.",
    [FACT_MEMBER_WITH_CLASS_UNLINKED] =
        "{file} is not in the program: a linker takes an archive member only for a symbol that "
        "something needs, and nothing names this class.",
    [FACT_LOAD_NEVER_RUNS] = "Its +load never runs.",
    [FACT_ABSENCE_IS_INFERRED] = "This is inferred: the class has methods of these names, but the "
                                 "category's name is nowhere in the stripped file.",
    [FACT_FRAMEWORK_UNLINKED] =
        "{file} is embedded, but nothing links it, so it is not loaded. {other} sends {names}, "
        "which nothing else defines. That raises an unrecognized selector, unless the app opens "
        "the framework itself first.",
    [FACT_CLASS_IN_OBJECTS] =
        "A link that takes more than one of these objects fails on duplicate symbols, and the "
        "files do not settle which of them it takes otherwise.",
    [FACT_CLASS_IN_IMAGES] = "Each image uses its own copy, with its own +load, categories and "
                             "state, and lookup by name finds the one that is mapped first.",
    [FACT_KEEPER_IS_OPEN] = "The files do not settle which that is.",
    [FACT_CLASS_IN_SYSTEM] =
        "The system's {file} has a class of this name. Lookup by name, archives and nibs can get "
        "either, and the runtime logs a warning at launch.",
    [FACT_CATEGORY_IN_IMAGES] = "Every copy attaches to the one class, and only the winner's "
                                "methods run, with that copy's static variables.",
    [FACT_LOAD_RUNS_FOR_EACH_COPY] = "Its +load runs once for each copy.",
    [FACT_REPLACES_SYSTEM_METHOD] =
        "{subject} replaces the system's own method for every {other} in the process, those of the "
        "system and of other libraries too. The original can no longer be called.",
    [FACT_HIDES_SYSTEM_METHOD] =
        "{subject} hides the method that the system defines in {file}, for every {other} in the "
        "process, those of the system and of other libraries too.",
    [FACT_REPLACES_LIFE_CYCLE] =
        "{subject} takes the place of any such method that the system's {other} has, for the whole "
        "process, so the system's own set-up or clean-up is lost.",
    [FACT_ACCESSORS_MISSING] = "{subject} declares the property, but nothing implements {names}.",
    [FACT_MERGED_ACCESSORS_MISSING] = "{subject}, or a category merged into it, declares the "
                                      "property, but nothing implements {names}.",
    [FACT_USE_RAISES] = "Using it raises an unrecognized selector.",
    [FACT_USE_MAY_RAISE] =
        "Using it raises an unrecognized selector, unless {subject}, which was not seen, has it.",
    [FACT_MERGING_CHANGES_WINNER] =
        "Without merging {subject} wins. After {file} has merged categories, {other} does.",
    [FACT_LOAD_BECOMES_CLASS_LOAD] =
        "Without merging it runs after {other}. The linker makes it its class's own +load, and it "
        "then runs before: as number {number} instead of {total}.",
    [FACT_LOAD_FOLLOWS_SUBCLASS] =
        "Without merging it runs after {other}. The linker moves a subclass to the front of the "
        "list, and it then runs before: as number {number} instead of {total}.",
    [FACT_UNREAD] =
        "It is {subject}, so any categories, +load methods and clashes in it are unknown.",
    [FACT_SUBCLASS_CATEGORY_FIRST] =
        "{subject} inherits from {other}, and lookup reaches the subclass's category first.",
    [FACT_SUBCLASS_CATEGORY_LIKELY_FIRST] = "{subject} is taken to inherit from {other}, and "
                                            "lookup reaches the subclass's category first.",
    [FACT_MORE_DEFINITIONS] = "It had {number} definitions and now has {total}.",
    [FACT_WINNER_WAS] = "The winner was {subject}, in {file}.",

    // What several findings have in common.
    [FACT_CAUSE_COPIES] = "{names} hold copies of the same code.",
    [FACT_CAUSE_LIBRARY_MISSING] = "{subject} is needed and was not found.",
    [FACT_CAUSE_RIVALS] = "{names} define the same methods.",
    [FACT_CAUSE_SYSTEM_OVERRIDES] =
        "Categories in {subject} replace methods of the system, for the whole process.",
    [FACT_CAUSE_MEMBERS_UNLINKED] = "The link left out members of {subject}: a linker takes one "
                                    "only for a symbol that something needs.",
    [FACT_CAUSE_FRAMEWORK_UNLINKED] =
        "{subject} is embedded, but nothing links it, and the app sends to its categories.",
    [FACT_CAUSE_SYSTEM_NAMES] = "{subject} has classes whose names the system has taken.",
    [FACT_CAUSE_ACCESSORS] = "Categories in {subject} declare properties that nothing implements.",
    [FACT_CAUSE_MERGING] = "{subject} changes these by merging categories.",
    [FACT_CAUSE_UNREAD] = "Members of {subject} are {other}, so what they hold is unknown.",

    // Advice.
    [FACT_ADVICE_MOVE_LOAD] = "Move the +load to an Objective-C class, or use a C constructor.",
    [FACT_ADVICE_EMBED] = "Embed the library, or correct the run path that should lead to it. If "
                          "the app can do without it, link it weakly.",
    [FACT_ADVICE_INSTALL] = "Install the library, or correct the run path that should lead to it.",
    [FACT_ADVICE_FORCE_LOAD] =
        "Link with -ObjC, or with -force_load {word} for this library alone.",
    [FACT_ADVICE_LINK_FRAMEWORK] =
        "Link the framework with -needed_framework, which -dead_strip_dylibs does not undo.",
    [FACT_ADVICE_ADD_OBJECT] = "Add {word} to the link.",
    [FACT_ADVICE_KEEP_ONE] = "Keep one copy, or rename one of them.",
    [FACT_ADVICE_LINK_ONCE] =
        "Link the code into one image and have the others link to that, or rename one copy. A "
        "static library linked into both is the usual cause.",
    [FACT_ADVICE_PREFIX_CLASS] = "Give the class a prefix of its own.",
    [FACT_ADVICE_ONE_INITIALIZE] = "Only the winner's +initialize runs. Move the category's set-up "
                                   "to a method of its own that runs once.",
    [FACT_ADVICE_ONE_DEALLOC] = "Only the winner's -dealloc runs, so the other's clean-up is lost. "
                                "Let an associated object's -dealloc do the category's.",
    [FACT_ADVICE_ONE_METHOD] = "Remove all but one, or give each category's method a prefix. To "
                               "wrap a method on purpose, subclass or swizzle.",
    [FACT_ADVICE_LEAVE_SYSTEM] = "Give the method a prefix, or move it to a subclass. In a library "
                                 "of others, ask its vendor to.",
    [FACT_ADVICE_WRITE_ACCESSORS] =
        "Write the accessors, keeping the value in an associated object, or declare the property "
        "@dynamic if they come from elsewhere.",
    [FACT_ADVICE_RESOLVE_CLASH] =
        "Resolve the clash, so that no linker decides it; or link with {subject}.",
    [FACT_ADVICE_KEEP_LOAD_IN_PLACE] =
        "Do not rely on this order. To keep a category's +load in its place, give its class a "
        "+load too; or link with {subject}.",
    [FACT_ADVICE_WITHOUT_LTO] = "Check the linked program, or a build of this made without -flto.",
    [FACT_ADVICE_PREFIX_IF_UNRELATED] = "If one is meant to override the other, all is well. If "
                                        "they are unrelated, give one a prefix.",
    [FACT_ADVICE_REFER_TO_CLASS] = "Link with -ObjC, or refer to the class.",
    [FACT_ADVICE_KEEP_APART] = "Its +load still runs. To keep the category apart, give {subject} a "
                               "+load of its own, or link with {other}.",
    [FACT_ADVICE_GIVE_OBJECTS] = "Give the object files and static libraries too.",
    [FACT_ADVICE_SIMILAR_NAME] = "Did you mean {subject}?",

    // Why, for a method.
    [FACT_LOADS_NEVER_CLASH] = "{subject} has {number} +load method{s}. The runtime calls each by "
                               "its address, so none hides another.",
    [FACT_LOAD_POSITION] = "{subject} runs as number {number} of {total}.",
    [FACT_LOAD_WRITTEN_IN] = "It was written in {subject}, which the link merged into {other}.",
    [FACT_METHOD_UNDEFINED] = "Nothing in these files defines {subject}.",
    [FACT_METHOD_UNLINKED] = "The program lacks {subject}.",
    [FACT_METHOD_IN_UNLINKED_FILE] = "{subject} defines it in {file}, which was not linked.",
    [FACT_METHOD_RUNS] = "{subject} runs the definition in {other}.",
    [FACT_METHOD_LIKELY_RUNS] = "{subject} likely runs the definition in {other}.",
    [FACT_METHOD_INHERITED] = "{subject} inherits it from {other}.",
    [FACT_METHOD_IS_ALONE] = "That is the only definition on {subject} in these files.",
    [FACT_METHOD_OF_SYSTEM] = "The system defines it in {subject}.",
    [FACT_UNSEEN_MAY_DEFINE] = "{subject} was not seen. It or a superclass may define the method.",
    [FACT_UNSEEN_MAY_BE_HIDDEN] =
        "{subject} was not seen. If it has such a method, a category hides it.",
    [FACT_MERGED_INTO] = "The link merged {subject} into {other}.",

    // Why, for an initializer.
    [FACT_IS_INITIALIZER] = "{subject} is an initializer of {file}, so the loader calls it.",
    [FACT_STEP_POSITION] = "It runs after that image's +load methods, as step {number} of those "
                           "that 'quince loads' lists.",
    [FACT_COMES_FROM_LIBRARY] = "It comes from {file}.",
    [FACT_WRITTEN_AT] = "It is written at {file}:{number}.",

    // Why, for a class.
    [FACT_CLASS_ABSENT] = "{subject} is never realized: it or a superclass is weakly linked and "
                          "missing, so its categories and +load are ignored.",
    [FACT_CLASS_NONLAZY] = "{subject} is realized at launch, before main.",
    [FACT_CLASS_LAZY] = "{subject} is lazy: it is realized at its first use.",
    [FACT_CLASS_NOT_REALIZED] = "Nothing in these files realizes {subject} at launch.",
    [FACT_CLASS_UNLINKED] = "{subject} is not in the program.",
    [FACT_CLASS_IN_UNLINKED_FILE] = "It is in {file}, which was not linked.",
    [FACT_CLASS_DEFINED] = "It is defined in {file}, as a subclass of {other}.",
    [FACT_ROOT_CLASS_DEFINED] = "It is defined in {file}, as a root class.",
    [FACT_CLASS_UNSEEN] = "It is defined in an image that was not seen.",
    [FACT_CLASS_HAS_NAMESAKE] = "{file} defines another class of this name.",
    [FACT_NONLAZY_WITHOUT_LOAD] =
        "It is on the non-lazy list with no +load, as objc_nonlazy_class makes it.",
    [FACT_NONLAZY_BY_MERGED_LOAD] =
        "Its +load was written in {subject}, which the link merged into it.",
    [FACT_NONLAZY_BY_FOREIGN_LOAD] =
        "It has a +load that {file} lacks, so the link merged in a category's.",
    [FACT_NONLAZY_BY_LOAD] = "It has a +load, which puts it on the non-lazy list.",
    [FACT_LOAD_MAY_BE_MERGED] = "That may be a category's +load which the link merged in. Without "
                                "symbols the file does not say; give the objects too.",
    [FACT_NONLAZY_BY_CATEGORY] =
        "Its category {subject} is non-lazy, which realizes the class in {file}'s turn.",
    [FACT_NONLAZY_BY_SUBCLASS] =
        "Its subclass {subject} is realized at launch, and that realizes it.",
    [FACT_NOTHING_IS_NONLAZY] = "Neither it, a category of it nor a subclass is non-lazy. It waits "
                                "for a message or a lookup by name, which a +load may yet make.",
    [FACT_CATEGORIES_ATTACH] =
        "Its categories attach when it is realized. In lookup order: {list}.",

    // Why, for a category.
    [FACT_CATEGORY_LISTED] = "{subject} is in the category list of {file}.",
    [FACT_CATEGORY_WOULD_MERGE] = "{subject} would be merged into {other}.",
    [FACT_CATEGORY_MERGED] = "{subject} was merged into {other} when {file} was linked.",
    [FACT_CATEGORY_LIKELY_MERGED] =
        "{subject} was most likely merged into {other} when {file} was linked.",
    [FACT_CATEGORY_PERHAPS_MERGED] =
        "{subject} may have been merged into {other} when {file} was linked.",
    [FACT_CATEGORY_UNLINKED] = "{subject} is not in the program.",
    [FACT_CATEGORY_LIKELY_UNLINKED] = "{subject} is most likely not in the program.",
    [FACT_CATEGORY_ABSENT] = "{subject} is not in these files.",
    [FACT_CATEGORY_NOT_FOUND] = "{subject} is not to be found in these files.",
    [FACT_CATEGORY_HAS_NAMESAKES] =
        "{total} categories have this name. This is the one with {names}.",
    [FACT_SOURCE_WITH_LOAD] = "It is in {file}, with a +load.",
    [FACT_SOURCE_WITHOUT_LOAD] = "It is in {file}, without +load.",
    [FACT_CATEGORY_IGNORED] = "It is ignored, since its class is weakly linked and missing.",
    [FACT_CATEGORY_ATTACHES] = "It attaches when {subject} is realized.",
    [FACT_CATEGORY_TOOK_IN] = "The link merged the category {subject} into it.",
    [FACT_METHOD_HIDES] = "Its {subject} hides the one in {other}.",
    [FACT_METHOD_IS_HIDDEN] = "Its {subject} is hidden by the one in {other}.",
    [FACT_MORE_METHODS_CLASH] = "More of its methods clash; 'quince check' has all.",
    [FACT_LD64_WOULD_MERGE] =
        "Apple's linker would merge it into {subject}; --linker ld64 shows the result.",
    [FACT_LD64_WOULD_MERGE_LOAD] = "Apple's linker would merge it into {subject} and make "
                                   "its +load the class's; --linker ld64 shows the result.",
    [FACT_NOT_LISTED_IN] = "{file} lists no such category.",
    [FACT_NOT_LISTED] = "No image lists such a category.",
    [FACT_PREDICTED_BY_RULES] = "This is predicted from the rules that {subject} follows.",
    [FACT_RECORDED_BY_LINK] = "The link step's record in {file} says so.",
    [FACT_SYMBOLS_NAME_IT] = "Symbols in the lists of {other} still name {subject}.",
    [FACT_LLD_NAMES_PARTS] = "lld names a merged category after its parts: {subject}.",
    [FACT_METHODS_ARE_IN_HOST] = "Each of its methods is in the lists of {other}.",
    [FACT_NAME_IS_STRAY] =
        "The name \"{subject}\" is still in {file}, with nothing pointing at it.",
    [FACT_LIST_WAS_EMPTIED] =
        "{file} has a category list of size 0, as ld64 leaves one that it emptied.",
    [FACT_SELECTOR_REPEATS] = "One list has {subject} twice, which only merging causes.",
    [FACT_SO_IT_WAS_MERGED] = "So the link merged it into {other}.",
    [FACT_SO_A_NAMESAKE_WAS_MERGED] =
        "So the link merged it into {other}. A stray name does not say whose category it was; the "
        "object files or an unstripped build would.",
    [FACT_LOAD_IS_UNDECLARED] = "{subject} has a +load that it does not declare in {file}.",
    [FACT_LOAD_MOVED_TO_CLASS] =
        "The category's +load became +[{subject} load], and put the class on the non-lazy list.",
    [FACT_LOAD_MAY_HAVE_MOVED] =
        "If the category had a +load and the class none, +[{subject} load] is the category's.",
    [FACT_WHEN_A_LOAD_MOVES] =
        "ld64 does that when a class and its categories have only one +load between them. Such a "
        "+load runs earlier than it would have: ahead of every category's, and of most classes'.",
    [FACT_NOT_MERGED] = "No link merged it into something else.",
    [FACT_MAY_BE_MERGED] = "A link may yet have merged it: without symbols that shows only if its "
                           "name stayed behind and nothing else has that name.",
    [FACT_MEMBER_NOT_TAKEN] = "The member was not linked: a linker takes one only for a symbol "
                              "that something needs, and a category defines none.",
    [FACT_USUAL_CAUSES_OF_ABSENCE] = "A static library's category is left out unless the link has "
                                     "-ObjC, and clang emits nothing for an empty one.",

    // Swizzles.
    [FACT_SWIZZLED_IN_TURN] = "It is swizzled at launch by {names}, in that order. A message "
                              "reaches the last one's code first.",
    [FACT_SWIZZLED_IN_OPEN_ORDER] =
        "It is swizzled by {names}, in an order that is settled only when the program runs.",
    [FACT_CLASS_IS_LIKELY_DELEGATE] = "Each computes the class, but the method is that of a "
                                      "delegate of which an app has only one.",
    [FACT_SWIZZLES_A_CATEGORY] =
        "{subject} in {file} replaces the method before any code runs, so the swizzle by {names} "
        "takes the category's method for the original, which never runs.",
    [FACT_SENDS_SUPER_LOAD] = "It sends [super load], which runs {subject} in {file} a second "
                              "time. A swizzle that is made twice is undone.",
    [FACT_CAUSE_SWIZZLERS] = "More than one owner swizzles each of these methods.",
    [FACT_ADVICE_CHAIN_SWIZZLES] =
        "Turn one owner's swizzling off, or check that each calls the code that it replaced.",
    [FACT_ADVICE_REMOVE_CATEGORY_METHOD] =
        "Remove the category's method, or turn it into a swizzle that calls the original.",
    [FACT_ADVICE_REMOVE_SUPER_LOAD] =
        "Remove the [super load]: the runtime calls each +load itself.",
    [FACT_METHOD_IS_SWIZZLED] =
        "{subject} is not defined in these files, but they swizzle it in {number} place{s}.",
    [FACT_METHOD_RUNS_UNTIL_SWIZZLED] =
        "{subject} runs the definition in {other}, until it is swizzled.",
    [FACT_SWIZZLED_AT_LAUNCH] =
        "Then {subject} in {file} swizzles it, in step {number} of the launch: {other}.",
    [FACT_SWIZZLED_LATER] = "{subject} in {file} swizzles it when it is called, which no +load or "
                            "initializer is seen to do.",
    [FACT_MAY_BE_SWIZZLED] = "{subject} in {file} swizzles this selector on a class that it "
                             "computes, which may be this one.",
    [FACT_SWIZZLE_GIVES_CODE] = "That gives it the code of {subject}.",
};

const char *list_of_names(string_vector names) {
    enum { MOST_NAMED = 6 };
    if (names.count < 2)
        return join(names, "");
    size_t shown = names.count > MOST_NAMED ? MOST_NAMED - 1 : names.count - 1;
    const char *rest =
        names.count > MOST_NAMED ? format("%zu more", names.count - shown) : names.items[shown];
    names.count = shown;
    return format("%s and %s", join(names, ", "), rest);
}

static const char *field_text(const struct fact *fact, const char *field) {
    if (same(field, "subject"))
        return fact->subject;
    if (same(field, "other"))
        return fact->other;
    if (same(field, "file"))
        return fact->file;
    if (same(field, "word")) // The file, to be typed into a shell.
        return shell_word(fact->file);
    if (same(field, "number"))
        return format("%zu", fact->number);
    if (same(field, "s"))
        return fact->number == 1 ? "" : "s";
    if (same(field, "total"))
        return format("%zu", fact->total);
    return same(field, "list") ? join(fact->names, ", ") : list_of_names(fact->names);
}

const char *sentence(struct fact fact) {
    if (fact.kind == FACT_NONE)
        return NULL;
    const char *rest = sentences[fact.kind];
    assert(rest);
    string_vector parts = {0};
    for (const char *open; (open = strchr(rest, '{')); rest = strchr(open, '}') + 1) {
        APPEND(parts, arena_copy(rest, open - rest));
        APPEND(parts, field_text(&fact, arena_copy(open + 1, strcspn(open + 1, "}"))));
    }
    APPEND(parts, rest);
    return with_swift_names(join(parts, ""));
}

const char *paragraph(fact_vector facts) {
    string_vector parts = {0};
    FOR_EACH (fact, facts)
        APPEND(parts, sentence(fact));
    return parts.count ? join(parts, " ") : NULL;
}
