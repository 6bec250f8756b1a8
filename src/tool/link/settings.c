#include "tool/link/settings.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#include <stdlib.h>
#include <string.h>

#define VARIABLE "QUINCE_LINK_SETTINGS"
#define SEPARATOR "\x1f"

enum field { RUNTIME_FOLDER, MERGE, VERBOSE, LINKER, COMPILER };

static const char *const mode_names[] = {
    [MERGE_OFF] = "off", [MERGE_SAFE] = "safe", [MERGE_LD64] = "ld64"};

enum merge_mode merge_mode_named(const char *name) {
    for (size_t mode = 0; mode < COUNT_OF(mode_names); mode++)
        if (same(name, mode_names[mode]))
            return mode;
    fail("unknown mode '--merge=%s'; choose safe, ld64 or off", name);
}

const char *merge_mode_name(enum merge_mode mode) {
    return mode_names[mode];
}

void export_link_settings(const struct link_settings *settings) {
    const char *fields[] = {[RUNTIME_FOLDER] = settings->runtime_folder,
                            [MERGE] = merge_mode_name(settings->merge),
                            [VERBOSE] = settings->verbose ? "verbose" : "",
                            [LINKER] = settings->linker};
    const char *text = fields[0];
    for (size_t i = 1; i < COUNT_OF(fields); i++)
        text = format("%s" SEPARATOR "%s", text, fields[i]);
    for (size_t i = 0; i < settings->compiler.count; i++)
        text = format("%s" SEPARATOR "%s", text, settings->compiler.items[i]);
    if (setenv(VARIABLE, text, 1) != 0)
        fail("out of memory");
}

struct link_settings import_link_settings(void) {
    char *text = format("%s", getenv(VARIABLE) ? getenv(VARIABLE) : "");
    arguments fields = {0};
    for (const char *field; (field = strsep(&text, SEPARATOR));)
        APPEND(fields, field);
    if (fields.count <= COMPILER)
        fail("this program is the link step of 'quince cc', and cannot be run by itself");
    struct link_settings settings = {.runtime_folder = fields.items[RUNTIME_FOLDER],
                                     .merge = merge_mode_named(fields.items[MERGE]),
                                     .verbose = *fields.items[VERBOSE],
                                     .linker = fields.items[LINKER]};
    for (size_t i = COMPILER; i < fields.count; i++)
        APPEND(settings.compiler, fields.items[i]);
    return settings;
}

void fail_as_a_compiler(void) {
    fail_as("quince: error: ", EXIT_FAILURE);
}
