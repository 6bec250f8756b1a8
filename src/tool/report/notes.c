#include "tool/report/notes.h"

#include "tool/report/sentences.h"
#include "tool/support/text.h"

static void add_prediction(string_vector *notes, const struct study *study, size_t libraries) {
    bool has_archives = false;
    FOR_EACH (object, study->program->objects)
        has_archives |= object->archive != NULL;
    enum linker linker = study->link.linker;
    const char *with = "", *how = "with no merging";
    if (libraries)
        with = format(" and of %s", count_of(libraries, "dynamic library", "dynamic libraries"));
    if (linker == LINKER_APPLE)
        how = "as Apple's current linker seems to from the files that it has made";
    else if (linker == LINKER_LD64 || linker == LINKER_LLD)
        how = format("as %s would", linker_name(linker));
    APPEND(*notes,
           format("This predicts a link of the objects%s in the order given, %s.%s", with, how,
                  has_archives ? " Archive members count as linked, as with -ObjC." : ""));
    if (linker == LINKER_UNSTATED && study->program->format == FORMAT_MACHO)
        APPEND(*notes, "Apple's linkers merge categories; --linker ld-prime predicts the current "
                       "one, and --linker ld64 the classic one.");
    APPEND(*notes, "System libraries, and others that the link would use, were not seen.");
}

static const char *wording(const struct study *study, struct remark remark) {
    const char *path = remark.subject, *name = path ? path_name(path) : NULL;
    switch (remark.kind) {
    case REMARK_NO_EXECUTABLE:
        return format("%s has no executable.", path);
    case REMARK_NOT_OPENED:
        return format("%s was not opened; give it by its own path.", path);
    case REMARK_CHOSE_LIBRARY:
        return format("%s holds %s. Read %s; give another's folder to read that.", name,
                      join(remark.choices, ", "), remark.detail);
    case REMARK_CHOSE_ARCHITECTURE:
        return format("%s has code for %s. Read %s; --arch picks another.", name,
                      join(remark.choices, ", "), remark.detail);
    case REMARK_OTHER_ARCHITECTURE:
        return format("%s has no %s code. Read %s.", name, study->program->architecture,
                      remark.detail);
    case REMARK_OTHER_PLATFORM:
        return format("%s is for another platform than the libraries beside it, so it is left out.",
                      path);
    case REMARK_OPENED_LATER:
        return format("Nothing links to %s. It is taken to be opened after %s.", name,
                      remark.detail);
    case REMARK_EMBEDDED:
        if (remark.detail)
            return format("%s is embedded but not loaded at launch, and could not be read (%s).",
                          path, remark.detail);
        return format("%s is embedded but not loaded at launch, so it is left out. Give its path "
                      "too, to include it.",
                      path);
    case REMARK_DELAYED:
        return format("%s is linked with delayed initialization, so its classes, categories, +load "
                      "methods and initializers wait for its first use, and are left out.",
                      name);
    case REMARK_TAKEN_AS_LINKED:
        return format("%s has what the objects define, so they are taken to be what it was linked "
                      "from. With --linker they are linked beside it instead.",
                      name);
    case REMARK_MISSING:
    case REMARK_MISSING_WEAK:
        return format("%s, which %s %s, was not found, so what it holds is left out.", path,
                      remark.detail, remark.kind == REMARK_MISSING ? "needs" : "links weakly");
    case REMARK_UNSEEN_SYSTEM:
        return format("System libraries were not seen (%zu linked): their classes, categories and "
                      "+load methods are left out.",
                      remark.count);
    case REMARK_SYSTEM_STUBS:
        return format("%s seen as .tbd stubs, which name classes but not their methods.",
                      count_of(remark.count, "system library was", "system libraries were"));
    case REMARK_DYLD_ORDER:
        return "The order of images is read from the source of dyld-1378 and objc4-951.1, and was "
               "not run on a device.";
    case REMARK_UNSEEN_SHAPES:
        return format(
            "It is not known what that linker does with the categories of a class that it "
            "links too, where either has +load: %s. Their winners and the order of their "
            "+load methods are a guess.",
            join(remark.choices, ", "));
    case REMARK_UNREAD:
        return format("%s is unread: %s. What it holds is left out.", path, remark.detail);
    case REMARK_PREDICTED:
        break;
    }
    return NULL;
}

// For several remarks that differ only in their subjects. Null if this kind always stands alone.
static const char *group_wording(struct remark first, const char *names) {
    switch (first.kind) {
    case REMARK_CHOSE_LIBRARY:
        return format("%s hold several libraries. Read %s of each; give another's folder to read "
                      "that.",
                      names, first.detail);
    case REMARK_OTHER_PLATFORM:
        return format("%s are for another platform than the libraries beside them, so they are "
                      "left out.",
                      names);
    case REMARK_OPENED_LATER:
        return format("Nothing links to %s. They are taken to be opened after %s, in that order.",
                      names, first.detail);
    case REMARK_MISSING_WEAK:
        return format("%s, which %s links weakly, were not found, so what they hold is left out.",
                      names, first.detail);
    default:
        return NULL;
    }
}

// The names in the remark's group, of which a folder of SDKs would otherwise give dozens of notes.
static string_vector *group_of(struct table *groups, struct remark remark) {
    const char *key = group_wording(remark, "");
    string_vector **names = key ? (string_vector **)table_place(groups, key) : NULL;
    if (names && !*names)
        *names = NEW(string_vector);
    return names ? *names : NULL;
}

string_vector study_notes(const struct study *study) {
    struct table groups = {0}, named = {0};
    FOR_EACH (remark, study->remarks) {
        string_vector *group = group_of(&groups, remark);
        if (!group)
            continue;
        void **taken =
            table_place(&named, format("%p %s", (void *)group, path_name(remark.subject)));
        APPEND(*group, *taken ? remark.subject : path_name(remark.subject));
        *taken = group;
    }
    string_vector notes = {0};
    FOR_EACH (remark, study->remarks) {
        const string_vector *group = group_of(&groups, remark);
        if (remark.kind == REMARK_PREDICTED)
            add_prediction(&notes, study, remark.count);
        else if (!group || group->count == 1)
            APPEND(notes, wording(study, remark));
        else if (path_name(remark.subject) == group->items[0])
            APPEND(notes, group_wording(remark, list_of_names(*group)));
    }
    return notes;
}
