#include "tool/loader/binary.h"

#include "tool/object/magic.h"
#include "tool/support/map.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static const char *usual_name(const char *architecture) {
    return same(architecture, "aarch64") ? "arm64" : architecture;
}

static const char *kin(const char *architecture) {
    static const char *const variants[][2] = {
        {"arm64e", "arm64"}, {"x86_64h", "x86_64"}, {"armv7s", "armv7"}};
    for (size_t index = 0; index < COUNT_OF(variants); index++)
        if (same(architecture, variants[index][0]))
            return variants[index][1];
    return usual_name(architecture);
}

static const struct slice *find_slice(slice_vector slices, const char *architecture,
                                      const char *(*spelling)(const char *)) {
    FOR_EACH (slice, slices)
        if (same(spelling(slice.architecture), spelling(architecture)))
            return &slices.items[slice_at];
    return NULL;
}

static const struct slice *choose_slice(slice_vector slices, struct request request) {
    static const char *const preferred[] = {"arm64", "arm64e", "x86_64", "arm64_32", "armv7"};
    const struct slice *slice = NULL;
    if (request.architecture) {
        slice = find_slice(slices, request.architecture, usual_name);
        return slice || !request.or_kindred ? slice : find_slice(slices, request.architecture, kin);
    }
    for (size_t index = 0; !slice && index < COUNT_OF(preferred); index++)
        slice = find_slice(slices, preferred[index], usual_name);
    return slice ? slice : slices.items;
}

// Picks the part of a Mach-O or ELF file to read. Returns whether there is one.
static bool narrow(struct binary *binary, const char *path, struct bytes *file,
                   struct request request) {
    slice_vector slices = {0};
    if (is_macho(*file))
        slices = macho_slices(path, *file);
    else
        APPEND(slices, (struct slice){elf_architecture(path, *file), *file});
    FOR_EACH (slice, slices)
        if (!contains(binary->architectures, slice.architecture))
            APPEND(binary->architectures, slice.architecture);
    const struct slice *slice = choose_slice(slices, request);
    if (!slice)
        return false;
    binary->architecture = slice->architecture;
    *file = slice->bytes;
    return true;
}

// `archive` is null for a file of its own.
static void add_view(struct binary *binary, const char *path, const char *archive,
                     struct bytes file) {
    if (has_bitcode_magic(file)) {
        APPEND(binary->unread, (struct unread){path, "LLVM bitcode (built with -flto)"});
        return;
    }
    struct view *view = view_open(path, file);
    view->archive = archive;
    if (archive)
        view->name = path + (path_name(archive) - archive);
    if (archive && view->kind != IMAGE_OBJECT)
        APPEND(binary->unread, (struct unread){path, "not an object file"});
    else
        APPEND(binary->views, view);
}

static struct bytes member_contents(const char *path, struct bytes file, struct ar_member member,
                                    const struct files *files) {
    if (!member.file || !files)
        return (struct bytes){file.data + member.offset, member.size};
    if (file_kind(files, member.file) != FILE_REGULAR)
        fail("%s: a thin archive, whose member %s is not there", path, member.file);
    return file_read(files, member.file);
}

// A name that occurred before gets "#2", "#3" and so on.
static const char *distinct_name(struct table *counts, const char *name) {
    void **place = table_place(counts, name);
    size_t count = (size_t)*place + 1;
    *place = (void *)count;
    return count > 1 ? format("%s#%zu", name, count) : name;
}

static void open_members(struct binary *binary, const char *path, struct bytes file,
                         struct request request) {
    ar_members members = {0};
    const char *damage = list_archive(path, file.data, file.size, &members);
    if (damage)
        fail("%s: %s", path, damage);
    struct table name_counts = {0};
    unread_vector foreign = {0};
    FOR_EACH (member, members) {
        const char *member_path =
            format("%s(%s)", path, distinct_name(&name_counts, path_name(member.name)));
        struct bytes contents = member_contents(path, file, member, request.files);
        if (binary->architecture) {
            request.architecture = binary->architecture;
            request.or_kindred = true;
        }
        if (!is_binary(contents) || is_archive(contents.data, contents.size))
            APPEND(binary->unread, (struct unread){member_path, "not an object file"});
        else if (has_bitcode_magic(contents) || narrow(binary, member_path, &contents, request))
            add_view(binary, member_path, path, contents);
        else
            APPEND(foreign, (struct unread){member_path, "built for another architecture"});
    }
    FOR_EACH (member, foreign)
        APPEND(binary->unread, member);
}

struct binary open_binary(const char *path, struct bytes file, struct request request) {
    if (!is_binary(file))
        fail("%s: %s", path,
             file.size ? "not a Mach-O or ELF file, a static library, a bundle or a zip file"
                       : "the file is empty");
    struct binary binary = {0};
    if ((is_macho(file) || is_elf(file)) && !narrow(&binary, path, &file, request))
        return binary;
    if (is_archive(file.data, file.size))
        open_members(&binary, path, file, request);
    else
        add_view(&binary, path, NULL, file);
    return binary;
}

bool holds_elf(const char *path, struct bytes file) {
    ar_members members = {0};
    if (is_archive(file.data, file.size) && !list_archive(path, file.data, file.size, &members))
        FOR_EACH (member, members)
            if (!member.file && is_elf((struct bytes){file.data + member.offset, member.size}))
                return true;
    return is_elf(file);
}

void fail_for_architecture(const char *path, const char *wanted, const struct binary *binary) {
    fail("%s: has no %s code; it has %s", path, wanted, join(binary->architectures, ", "));
}
