#include "tool/model/binary.h"

#include "tool/object/ar.h"
#include "tool/object/elf/elf.h"
#include "tool/object/macho/macho.h"
#include "tool/support/map.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static bool has_magic(struct bytes file, const char magic[static 4]) {
    return file.size >= 4 && memcmp(file.data, magic, 4) == 0;
}

static bool is_bitcode(struct bytes file) {
    return has_magic(file, "BC\xc0\xde") || has_magic(file, "\xde\xc0\x17\x0b");
}

bool is_binary(struct bytes file) {
    return is_macho(file) || is_elf(file) || is_archive(file.data, file.size) || is_bitcode(file);
}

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

static void add_image(struct binary *binary, struct image names, struct bytes file,
                      enum detail detail) {
    if (is_bitcode(file)) {
        APPEND(binary->unread, (struct unread){names.path, "LLVM bitcode (built with -flto)"});
        return;
    }
    progress("reading %s", names.name);
    struct view *view = view_open(names.path, file);
    view->name = names.name;
    view->archive = names.archive;
    struct image *image = read_image(view, detail);
    if (image->archive && image->kind != IMAGE_OBJECT)
        APPEND(binary->unread, (struct unread){names.path, "not an object file"});
    else
        APPEND(binary->images, image);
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

static void read_members(struct binary *binary, const char *path, struct bytes file,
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
        struct image names = {
            .path = member_path, .name = member_path + (path_name(path) - path), .archive = path};
        struct bytes contents = member_contents(path, file, member, request.files);
        if (binary->architecture) {
            request.architecture = binary->architecture;
            request.or_kindred = true;
        }
        if (!is_binary(contents) || is_archive(contents.data, contents.size))
            APPEND(binary->unread, (struct unread){member_path, "not an object file"});
        else if (is_bitcode(contents) || narrow(binary, member_path, &contents, request))
            add_image(binary, names, contents, request.detail);
        else
            APPEND(foreign, (struct unread){member_path, "built for another architecture"});
    }
    FOR_EACH (member, foreign)
        APPEND(binary->unread, member);
}

struct binary read_binary(const char *path, struct bytes file, struct request request) {
    if (!is_binary(file))
        fail("%s: %s", path,
             file.size ? "not a Mach-O or ELF file, a static library, a bundle or a zip file"
                       : "the file is empty");
    struct binary binary = {0};
    if ((is_macho(file) || is_elf(file)) && !narrow(&binary, path, &file, request))
        return binary;
    if (is_archive(file.data, file.size))
        read_members(&binary, path, file, request);
    else
        add_image(&binary, (struct image){.path = path, .name = path_name(path)}, file,
                  request.detail);
    return binary;
}
