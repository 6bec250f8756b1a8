#include "tool/test/stack_lines.h"

#include "tool/container/files.h"
#include "tool/loader/frameworks.h"
#include "tool/support/text.h"

#include <elfutils/libdw.h>
#include <fcntl.h>

struct debug_file {
    Dwarf *dwarf; // Null if the image has no debug information. It stays open.
};

static Dwarf *debug_information(const char *image) {
    static struct table opened;
    void **place = table_place(&opened, image);
    if (!*place) {
        struct debug_file *file = *place = NEW(struct debug_file);
        int descriptor = open(image, O_RDONLY | O_CLOEXEC);
        file->dwarf = descriptor < 0 ? NULL : dwarf_begin(descriptor, DWARF_C_READ);
    }
    return ((struct debug_file *)*place)->dwarf;
}

// clang writes no index of addresses, so each unit is asked in turn.
struct source_line line_of_frame(struct stack_frame frame) {
    if (!frame.image || is_quince_library(path_name(frame.image)))
        return (struct source_line){0};
    Dwarf *dwarf = debug_information(frame.image);
    Dwarf_Die unit;
    for (Dwarf_CU *each = NULL;
         dwarf && dwarf_get_units(dwarf, each, &each, NULL, NULL, &unit, NULL) == 0;) {
        if (dwarf_haspc(&unit, frame.address) != 1)
            continue;
        Dwarf_Line *row = dwarf_getsrc_die(&unit, frame.address);
        const char *file = row ? dwarf_linesrc(row, NULL, NULL) : NULL;
        int line;
        if (!file || dwarf_lineno(row, &line) != 0)
            break;
        const char *shorter = file_identity(&(struct files){0}, file);
        return (struct source_line){shorter ? shorter : file, line};
    }
    return (struct source_line){0};
}

struct source_line line_of_stack(frame_vector frames) {
    FOR_EACH (frame, frames) {
        struct source_line place = line_of_frame(frame);
        if (place.file && place.line > 0)
            return place;
    }
    return (struct source_line){0};
}

static size_t frames_above_xctest(frame_vector frames) {
    for (size_t i = 0; i < frames.count; i++)
        if (after(frames.items[i].function, "-[XCTest"))
            return i + 1;
    return frames.count;
}

const char *describe_stack(frame_vector frames) {
    string_vector lines = {0};
    size_t telling = 0;
    FOR_EACH (frame, frames) {
        struct source_line place = line_of_frame(frame);
        const char *where = place.file ? format("at %s:%ld", place.file, place.line)
                                       : format("(%s+0x%llx)", path_name(frame.image),
                                                (unsigned long long)frame.address);
        const char *name = *frame.function ? frame.function : "??";
        APPEND(lines,
               format("    #%zu %s\n", lines.count, printable(format("%s %s", name, where))));
        if (place.file)
            telling = lines.count;
    }
    lines.count = telling > 0 ? telling : frames_above_xctest(frames);
    return join(lines, "");
}
