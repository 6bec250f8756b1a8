#include "tool/link/linker_options.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#define READS_A_FILE                                                                             \
    "T script dT default-script R just-symbols version-script dynamic-list c mri-script "        \
    "retain-symbols-file export-dynamic-symbol-list symbol-ordering-file section-ordering-file " \
    "call-graph-ordering-file force_load"

#define REPORTS_WITH_VALUE "Map dependency-file y trace-symbol out-implib reproduce"
#define REPORTS                                                                               \
    REPORTS_WITH_VALUE " M print-map cref t trace v V verbose stats perf repro why-extract "  \
                       "print-archive-stats print-gc-sections print-icf-sections time-trace " \
                       "print-memory-usage print-symbol-counts print-dependencies"

// Options whose next argument could be taken for an input. Linkers accept one dash or two.
#define OPTIONS_WITH_VALUE                                                                         \
    READS_A_FILE " " REPORTS_WITH_VALUE " o output L library-path l library plugin plugin-opt I "  \
                 "dynamic-linker soname h rpath rpath-link b format m z e entry u undefined wrap " \
                 "defsym exclude-libs F filter f auxiliary sysroot mllvm init fini audit P "       \
                 "require-defined export-dynamic-symbol framework weak_framework bundle_loader"

static struct linker_option next_option(const arguments *words, size_t *index) {
    const char *word = words->items[(*index)++];
    struct linker_option option = {.value = word};
    APPEND(option.words, word);
    if (word[0] != '-' || !word[1])
        return option;
    option.name = word + 1 + (word[1] == '-');
    option.value = "";
    const char *equals = strchr(word, '=');
    if (is_one_of(option.name, OPTIONS_WITH_VALUE)) {
        if (*index == words->count)
            fail("argument to '%s' is missing", word);
        option.value = words->items[(*index)++];
        APPEND(option.words, option.value);
    } else if (strchr("lLT", word[1]) && !(word[1] == 'T' && equals)) { // Not -Ttext=ADDRESS.
        option.name = arena_copy(word + 1, 1);
        option.value = word + 2;
    } else if (equals) {
        option.name = arena_copy(option.name, equals - option.name);
        option.value = equals + 1;
    }
    return option;
}

linker_options split_options(const arguments *words) {
    linker_options options = {0};
    for (size_t i = 0; i < words->count;)
        APPEND(options, next_option(words, &i));
    return options;
}

bool is_option(const struct linker_option *option, const char *names) {
    return option->name && is_one_of(option->name, names);
}

bool names_an_input(const struct linker_option *option) {
    return !option->name || is_option(option, READS_A_FILE);
}

bool asks_for_a_report(const struct linker_option *option) {
    return is_option(option, REPORTS);
}

bool is_lto_option(const struct linker_option *option, const char *name) {
    if (!option->name)
        return false;
    if (same(option->name, "plugin-opt"))
        return after(option->value, name);
    return ends_with(option->name, name) && strstr(option->name, "lto-");
}
