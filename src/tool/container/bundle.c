#include "tool/container/bundle.h"

#include "tool/container/plist.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

enum { MAX_FOLDER_DEPTH = 64 }; // docs/commands.md states it.

static bool is_file(const struct survey *survey, const char *path) {
    return file_kind(survey->files, path) == FILE_REGULAR;
}

static bool is_folder(const struct survey *survey, const char *path) {
    return file_kind(survey->files, path) == FILE_FOLDER;
}

static bool runs_alone(const char *path) {
    return ends_with(path, ".app") || ends_with(path, ".appex") || ends_with(path, ".xpc") ||
           ends_with(path, ".systemextension");
}

static bool is_bundle(const char *path) {
    return runs_alone(path) || ends_with(path, ".framework") || ends_with(path, ".xctest") ||
           ends_with(path, ".bundle") || ends_with(path, ".plugin");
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
    const char *contents = format("%s/Contents", bundle);
    const char *version = format("%s/Versions/Current", bundle);
    return is_folder(survey, contents) ? contents : is_folder(survey, version) ? version : bundle;
}

static const char *executable_name(const struct survey *survey, const char *bundle) {
    const char *contents = contents_of(survey, bundle), *name = NULL;
    const char *plists[] = {format("%s/Info.plist", contents),
                            format("%s/Resources/Info.plist", contents)};
    for (size_t index = 0; !name && index < COUNT_OF(plists); index++)
        if (is_file(survey, plists[index]))
            name = string_for(read_plist(survey, plists[index]), "CFBundleExecutable");
    if (name)
        return name;
    name = path_name(bundle);
    return arena_copy(name, strrchr(name, '.') - name);
}

// Null for a bundle without one, such as a bundle of resources.
static const char *executable_of(const struct survey *survey, const char *bundle) {
    const char *contents = contents_of(survey, bundle), *name = executable_name(survey, bundle);
    const char *places[] = {format("%s/MacOS", contents), bundle, contents,
                            format("%s/Versions/A", bundle)};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        const char *path =
            apple_spelling(survey->files, format("%s/%s", places[index], path_name(name)));
        if (is_file(survey, path))
            return path;
    }
    return NULL;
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
        string_vector paths = folder_list(survey->files, format("%s/%s", contents, folders[index]));
        FOR_EACH (path, paths) {
            if (ends_with(path, ".dylib") && !after(path_name(path), "._") && is_file(survey, path))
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
                APPEND(survey->notes, format("%s has no executable.", path));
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
    const char *path = format("%s/Info.plist", bundle), *best = NULL, *best_name = NULL;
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
        APPEND(survey->notes, format("%s holds %s. Read %s; give another's folder to read that.",
                                     path_name(bundle), join(names, ", "), best_name));
    return apple_spelling(survey->files, best);
}

static void survey_folder(struct survey *survey, const char *path, unsigned depth);

static void survey_entry(struct survey *survey, const char *path, unsigned depth) {
    const char *name = path_name(path);
    if (*name == '.' || same(name, "__MACOSX") || ends_with(name, ".dSYM"))
        return;
    if (is_folder(survey, path))
        survey_folder(survey, path, depth + 1);
    else if (is_file(survey, path) && file_is_binary(survey->files, path))
        APPEND(survey->binaries, path);
    else if (ends_with(name, ".ipa") || ends_with(name, ".zip"))
        APPEND(survey->notes, format("%s was not opened; give it by its own path.", path));
}

static void survey_folder(struct survey *survey, const char *path, unsigned depth) {
    if (!enter(survey, &survey->surveyed, path, depth))
        return;
    // The rest of an .ipa or an .xcarchive, such as SwiftSupport, is not installed.
    const char *payload =
        format("%s/%s", path, ends_with(path, ".xcarchive") ? "Products" : "Payload");
    if (ends_with(path, ".xcframework")) {
        const char *library = choose_library(survey, path);
        if (is_folder(survey, library))
            survey_folder(survey, library, depth + 1);
        else
            APPEND(survey->binaries, library);
    } else if (is_bundle(path)) {
        const char *executable = executable_of(survey, path);
        if (executable)
            APPEND(survey->binaries, executable);
        else if (!depth || !ends_with(path, ".bundle"))
            fail("%s: the bundle's executable is not there; looked for '%s'", path,
                 executable_name(survey, path));
        survey_nested(survey, path, depth + 1);
    } else if (is_folder(survey, payload)) {
        survey_folder(survey, payload, depth + 1);
    } else {
        string_vector entries = folder_list(survey->files, path);
        FOR_EACH (entry, entries)
            survey_entry(survey, entry, depth);
    }
}

static bool has_known_layout(const char *path) {
    return is_bundle(path) || ends_with(path, ".xcframework") || ends_with(path, ".xcarchive");
}

void survey_path(struct survey *survey, const char *path) {
    size_t length = strlen(path), found = survey->binaries.count;
    while (length > 1 && path[length - 1] == '/')
        length--;
    path = arena_copy(path, length);
    if (!is_folder(survey, path)) {
        struct bytes file = file_read(survey->files, path);
        if (!is_zip(file)) {
            APPEND(survey->binaries, path);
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
    survey_folder(survey, path, 0);
    if (survey->binaries.count == found)
        fail("%s: holds no app, framework, library or object file", path);
}
