// How each part of a snapshot is worded, written as JSON and read back.
#pragma once

#include "tool/report/saved.h"
#include "tool/report/summaries.h"

struct part_format {
    const char *heading, *plural;
    // Add and read the fields besides name, image, owner, file, line and process.
    void (*write)(json_t *object, const struct entry *entry);
    void (*read)(struct saved_entry saved, struct entry *entry);
    const char *(*remark)(const struct entry *entry); // For a diff's row. It may give null.
};
extern const struct part_format part_formats[PART_COUNT];

// A line of a diff, in text and in Markdown.
enum change_kind { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_MOVED, CHANGE_REORDERED };
const char *change_word(enum change_kind kind);

struct change_row {
    enum change_kind kind;
    const char *name, *place;
    const char *remark; // Or "".
};

struct change_section {
    const char *heading;
    VECTOR(struct change_row) rows;
};
typedef VECTOR(struct change_section) change_sections;

// Those that have rows.
change_sections list_change_sections(const struct changes *changes);
