#include "tool/container/bundle.h"

#include "tool/container/plist.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <strings.h>

enum { MAX_FOLDER_DEPTH = 64 }; // docs/inputs.md states it.

static bool is_file(const struct survey *survey, const char *path) {
    return file_kind(survey->files, path) == FILE_REGULAR;
}

static bool is_folder(const struct survey *survey, const char *path) {
    return file_kind(survey->files, path) == FILE_FOLDER;
}

// Every name in a bundle is matched as a Mac matches it, whatever its letter case.
static const char *within(const struct survey *survey, const char *folder, const char *name) {
    return apple_spelling(survey->files, format("%s/%s", folder, name));
}

static bool has_extension(const char *path, const char *extension) {
    return strcasecmp(path_extension(path), extension) == 0;
}

static void remark(struct survey *survey, enum remark_kind kind, const char *path) {
    APPEND(survey->remarks, (struct remark){.kind = kind, .subject = path});
}

static bool runs_alone(const char *path) {
    return has_extension(path, ".app") || has_extension(path, ".appex") ||
           has_extension(path, ".xpc") || has_extension(path, ".systemextension");
}

static bool is_bundle(const char *path) {
    return runs_alone(path) || has_extension(path, ".framework") ||
           has_extension(path, ".xctest") || has_extension(path, ".bundle") ||
           has_extension(path, ".plugin");
}

static plist_t read_plist(const struct survey *survey, const char *path) {
    return parse_plist(path, file_read(survey->files, path));
}

static const char *string_value(plist_t node) {
    return plist_get_node_type(node) == PLIST_STRING ? plist_get_string_ptr(node, NULL) : NULL;
}

static const char *string_for(plist_t dictionary, const char *key) {
    return string_value(plist_dict_get_item(dictionary, key));
}

// macOS keeps everything in Contents, or in a framework's current version.
static const char *contents_of(const struct survey *survey, const char *bundle) {
    const char *contents = within(survey, bundle, "Contents");
    const char *version = within(survey, bundle, "Versions/Current");
    if (is_folder(survey, contents))
        return contents;
    return is_folder(survey, version) ? version : bundle;
}

static const char *executable_name(const struct survey *survey, const char *bundle) {
    const char *contents = contents_of(survey, bundle), *name = NULL;
    const char *plists[] = {within(survey, contents, "Info.plist"),
                            within(survey, contents, "Resources/Info.plist")};
    for (size_t index = 0; !name && index < COUNT_OF(plists); index++)
        if (is_file(survey, plists[index]))
            name = string_for(read_plist(survey, plists[index]), "CFBundleExecutable");
    if (name)
        return name;
    name = path_name(bundle);
    return arena_copy(name, strrchr(name, '.') - name);
}

// npm drops symbolic links, and a framework's name may have been only a link to such a file as
// Versions/A/libKit.a.
static const char *only_binary_in(const struct survey *survey, const char *folder) {
    string_vector entries = folder_list(survey->files, folder), binaries = {0};
    FOR_EACH (entry, entries)
        if (is_file(survey, entry) && file_is_binary(survey->files, entry))
            APPEND(binaries, entry);
    return binaries.count == 1 ? binaries.items[0] : NULL;
}

// Null for a bundle without one, such as a bundle of resources.
static const char *executable_of(const struct survey *survey, const char *bundle) {
    const char *contents = contents_of(survey, bundle), *name = executable_name(survey, bundle);
    const char *places[] = {format("%s/MacOS", contents), bundle, contents,
                            format("%s/Versions/A", bundle)};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        const char *path = within(survey, places[index], path_name(name));
        if (is_file(survey, path))
            return path;
    }
    return only_binary_in(survey, within(survey, bundle, "Versions/A"));
}

static bool enter(struct survey *survey, struct table *visited, const char *folder,
                  unsigned depth) {
    if (depth > MAX_FOLDER_DEPTH)
        fail("%s: folders are nested more than %d deep", folder, MAX_FOLDER_DEPTH);
    const char *identity = file_identity(survey->files, folder);
    void **place = table_place(visited, identity ? identity : folder);
    bool is_new = !*place;
    *place = survey;
    return is_new;
}

static void survey_nested(struct survey *survey, const char *bundle, unsigned depth) {
    static const char *const folders[] = {"Frameworks",
                                          "PlugIns",
                                          "Extensions",
                                          "Watch",
                                          "AppClips",
                                          "XPCServices",
                                          "Helpers",
                                          "Library/LoginItems",
                                          "Library/SystemExtensions"};
    const char *contents = contents_of(survey, bundle);
    for (size_t index = 0; index < COUNT_OF(folders); index++) {
        string_vector paths = folder_list(survey->files, within(survey, contents, folders[index]));
        FOR_EACH (path, paths) {
            if (has_extension(path, ".dylib") && !after(path_name(path), "._") &&
                is_file(survey, path))
                APPEND(survey->embedded, path);
            if (!is_bundle(path) || !is_folder(survey, path) ||
                !enter(survey, &survey->seen_nested, path, depth))
                continue;
            const char *executable = executable_of(survey, path);
            if (executable && runs_alone(path))
                APPEND(survey->extensions, executable);
            else if (executable)
                APPEND(survey->embedded, executable);
            else if (runs_alone(path))
                remark(survey, REMARK_NO_EXECUTABLE, path);
            survey_nested(survey, path, depth + 1);
        }
    }
}

static bool has_architecture(plist_t library, const char *architecture) {
    plist_t list = plist_dict_get_item(library, "SupportedArchitectures");
    for (uint32_t index = 0; index < plist_array_get_size(list); index++)
        if (same(string_value(plist_array_get_item(list, index)), architecture))
            return true;
    return false;
}

// An .xcframework holds one library for each platform. Prefers a device to a simulator, then iOS.
static const char *choose_library(struct survey *survey, const char *bundle) {
    const char *path = within(survey, bundle, "Info.plist"), *best = NULL, *best_name = NULL;
    plist_t libraries = plist_dict_get_item(read_plist(survey, path), "AvailableLibraries");
    string_vector names = {0};
    int best_rank = -1;
    for (uint32_t index = 0; index < plist_array_get_size(libraries); index++) {
        plist_t library = plist_array_get_item(libraries, index);
        const char *name = string_for(library, "LibraryIdentifier");
        const char *file = string_for(library, "LibraryPath");
        if (!name || !file)
            fail("%s: a library lacks LibraryIdentifier or LibraryPath", path);
        APPEND(names, name);
        int rank = 2 * !string_for(library, "SupportedPlatformVariant") +
                   same(string_for(library, "SupportedPlatform"), "ios");
        if (rank > best_rank &&
            (!survey->architecture || has_architecture(library, survey->architecture))) {
            best = format("%s/%s/%s", bundle, path_name(name), path_name(file));
            best_name = name;
            best_rank = rank;
        }
    }
    if (!names.count)
        fail("%s: lists no libraries", path);
    if (!best)
        fail("%s: has no %s code; it has %s", bundle, survey->architecture, join(names, ", "));
    if (names.count > 1)
        APPEND(survey->remarks, (struct remark){REMARK_CHOSE_LIBRARY, bundle, best_name, names, 0});
    return apple_spelling(survey->files, best);
}

static void survey_folder(struct survey *survey, const char *path, unsigned depth, bool is_named);

static bool is_named_as_zip(const char *path) {
    return has_extension(path, ".ipa") || has_extension(path, ".zip") ||
           has_extension(path, ".tgz") || has_extension(path, ".tbz") ||
           has_extension(path, ".tar") || strcasestr(path_name(path), ".tar.");
}

static void survey_entry(struct survey *survey, const char *path, unsigned depth) {
    const char *name = path_name(path);
    if (*name == '.' || same(name, "__MACOSX") || has_extension(name, ".dSYM"))
        return;
    if (is_folder(survey, path))
        survey_folder(survey, path, depth + 1, false);
    else if (is_file(survey, path) && file_is_binary(survey->files, path))
        APPEND(survey->binaries, (struct found_binary){path, .is_loose = true});
    else if (is_named_as_zip(path))
        remark(survey, REMARK_NOT_OPENED, path);
}

// The rest of an .ipa or an .xcarchive, such as SwiftSupport, is not installed. Null for a folder
// that has no such part.
static const char *installed_part(const struct survey *survey, const char *path) {
    if (has_extension(path, ".xcarchive"))
        path = within(survey, path, "Products");
    else
        path = within(survey, path, "Payload");
    string_vector entries = folder_list(survey->files, path);
    if (is_one_of(path_name(path), "Products Payload") && entries.count)
        return path;
    FOR_EACH (entry, entries) // In another case, the name alone would be too weak a sign.
        if (runs_alone(entry) || !strcasecmp(path_name(path), "Products"))
            return path;
    return NULL;
}

static void survey_folder(struct survey *survey, const char *path, unsigned depth, bool is_named) {
    if (!enter(survey, &survey->surveyed, path, depth))
        return;
    if (has_extension(path, ".xcframework")) {
        const char *library = choose_library(survey, path);
        if (is_folder(survey, library))
            survey_folder(survey, library, depth + 1, is_named);
        else
            APPEND(survey->binaries, (struct found_binary){library, .is_named = is_named});
    } else if (is_bundle(path)) {
        const char *executable = executable_of(survey, path);
        if (executable)
            APPEND(survey->binaries, (struct found_binary){executable, .is_named = is_named});
        else if (!depth || !has_extension(path, ".bundle"))
            fail("%s: the bundle's executable is not there; looked for '%s'", path,
                 executable_name(survey, path));
        survey_nested(survey, path, depth + 1);
    } else {
        const char *installed = installed_part(survey, path);
        string_vector entries = folder_list(survey->files, installed ? installed : path);
        FOR_EACH (entry, entries)
            survey_entry(survey, entry, depth);
    }
}

static bool has_known_layout(const char *path) {
    return is_bundle(path) || has_extension(path, ".xcframework") ||
           has_extension(path, ".xcarchive");
}

void survey_path(struct survey *survey, const char *path) {
    size_t length = strlen(path), found = survey->binaries.count;
    while (length > 1 && path[length - 1] == '/')
        length--;
    path = arena_copy(path, length);
    if (!is_folder(survey, path)) {
        struct bytes file = file_read(survey->files, path);
        if (!is_zip(file)) {
            APPEND(survey->binaries, (struct found_binary){path, .is_named = true});
            return;
        }
        mount_zip(survey->files, path, file);
    }
    const char *identity = file_identity(survey->files, path);
    if (identity && table_get(&survey->surveyed, identity))
        return;
    // A folder's name tells its layout, and "." or a link hides the name.
    if (identity && has_known_layout(identity) && !has_known_layout(path))
        path = identity;
    survey_folder(survey, path, 0, true);
    if (survey->binaries.count == found)
        fail("%s: holds no app, framework, library or object file", path);
}
