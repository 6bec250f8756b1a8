#include "tool/link/stand_ins.h"

#include "tool/link/error.h"
#include "tool/link/process.h"
#include "tool/support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *stand_in_for(struct stand_ins *stand_ins, const char *original) {
    if (!stand_ins->folder)
        stand_ins->folder = make_scratch_folder(NULL);
    const char *folder = format("%s/%zu", stand_ins->folder, stand_ins->originals.count);
    if (mkdir(folder, 0700) != 0)
        die("cannot make %s: %s", folder, strerror(errno));
    APPEND(stand_ins->originals, original);
    return format("%s/%s", folder, path_name(original));
}

const char *write_stand_in(struct stand_ins *stand_ins, const char *original, struct bytes bytes) {
    const char *path = stand_in_for(stand_ins, original);
    write_file(path, bytes);
    return path;
}

static const char *spelled(const char *path, enum spelling spelling) {
    if (spelling == VERBATIM)
        return path;
    char *escaped = NEW_ARRAY(char, 2 * strlen(path) + 1), *end = escaped;
    for (; *path; *end++ = *path++)
        if (strchr(" #$", *path))
            *end++ = *path == '$' ? '$' : '\\';
    return escaped;
}

struct bytes restore_names(const struct stand_ins *stand_ins, const char *text,
                           enum spelling spelling) {
    const char *folder = stand_ins->folder ? spelled(stand_ins->folder, spelling) : NULL;
    const arguments *originals = &stand_ins->originals;
    buffer restored = {0};
    while (*text) {
        const char *rest, *original = NULL;
        if (stand_ins->temporary_output && (rest = after(text, stand_ins->temporary_output))) {
            original = stand_ins->output;
        } else if (folder && (rest = after(text, folder)) && *rest == '/') {
            char *end;
            size_t index = strtoul(rest + 1, &end, 10);
            if (index < originals->count && *end == '/' &&
                (rest = after(end + 1, spelled(path_name(originals->items[index]), spelling))))
                original = spelled(originals->items[index], spelling);
        }
        append_bytes(&restored, original ? original : text, original ? strlen(original) : 1);
        text = original ? rest : text + 1;
    }
    return (struct bytes){restored.items, restored.count};
}
