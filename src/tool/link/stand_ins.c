#include "tool/link/stand_ins.h"

#include "tool/link/process.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *stand_in_made_from(struct stand_ins *stand_ins, const char *name, const char *source) {
    if (!stand_ins->folder)
        stand_ins->folder = make_scratch_folder(NULL);
    const char *folder = format("%s/%zu", stand_ins->folder, stand_ins->originals.count);
    if (mkdir(folder, 0700) != 0)
        fail("cannot make %s: %s", folder, strerror(errno));
    APPEND(stand_ins->originals, (struct original){name, source});
    return format("%s/%s", folder, path_name(name));
}

const char *stand_in_for(struct stand_ins *stand_ins, const char *name) {
    return stand_in_made_from(stand_ins, name, name);
}

const char *write_stand_in(struct stand_ins *stand_ins, const char *name, struct bytes bytes) {
    const char *path = stand_in_for(stand_ins, name);
    write_file(path, bytes);
    return path;
}

static const char *spelled(const char *path, enum mention mention) {
    if (mention != IN_ESCAPED_DEPENDENCIES)
        return path;
    char *escaped = NEW_ARRAY(char, 2 * strlen(path) + 1), *end = escaped;
    for (; *path; *end++ = *path++)
        if (strchr(" #$", *path))
            *end++ = *path == '$' ? '$' : '\\';
    return escaped;
}

// If the text goes on with the number and name of a stand-in, passes them and gives the original.
static const char *original_at(const struct stand_ins *stand_ins, const char **text,
                               enum mention mention) {
    char *end;
    size_t index = strtoul(*text, &end, 10);
    if (index >= stand_ins->originals.count || *end != '/')
        return NULL;
    const struct original *original = &stand_ins->originals.items[index];
    if (!(*text = after(end + 1, spelled(path_name(original->name), mention))))
        return NULL;
    return mention == IN_MESSAGES ? original->name : spelled(original->source, mention);
}

char *restore_names(const struct stand_ins *stand_ins, const char *text, enum mention mention) {
    const char *folder =
        stand_ins->folder ? format("%s/", spelled(stand_ins->folder, mention)) : NULL;
    buffer restored = {0};
    while (*text) {
        const char *rest, *original = NULL;
        if (stand_ins->temporary_output && (rest = after(text, stand_ins->temporary_output)))
            original = stand_ins->output;
        else if (folder && (rest = after(text, folder)))
            original = original_at(stand_ins, &rest, mention);
        append_bytes(&restored, original ? original : text, original ? strlen(original) : 1);
        text = original ? rest : text + 1;
    }
    append_bytes(&restored, NULL, 1);
    return (char *)restored.items;
}
