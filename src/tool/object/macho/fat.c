// Fat files, and the names of architectures.
#include "tool/object/macho/macho.h"
#include "tool/object/macho/macho_reader.h"

#include "tool/support/message.h"

#define FAT_MAGIC_32 0xcafebabeu
#define FAT_MAGIC_64 0xcafebabfu

// A Java class file has the same magic number, followed by a version of at least 45.
enum { MAX_SLICES = 44, FAT_HEADER_SIZE = 8 };

const char *architecture_name(uint32_t cpu, uint32_t subtype) {
    static const struct {
        enum cpu_type cpu;
        int subtype; // -1 for any other.
        const char *name;
    } names[] = {
        {CPU_ARM64, 2, "arm64e"},   {CPU_ARM64, -1, "arm64"},   {CPU_ARM64_32, -1, "arm64_32"},
        {CPU_X86_64, 8, "x86_64h"}, {CPU_X86_64, -1, "x86_64"}, {CPU_X86, -1, "i386"},
        {CPU_ARM, 6, "armv6"},      {CPU_ARM, 9, "armv7"},      {CPU_ARM, 11, "armv7s"},
        {CPU_ARM, 12, "armv7k"},    {CPU_ARM, -1, "arm"},
    };
    int without_capabilities = (int)bits(subtype, 0, 24);
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (names[index].cpu == cpu &&
            (names[index].subtype < 0 || names[index].subtype == without_capabilities))
            return names[index].name;
    return format("cpu%u", cpu);
}

static bool is_fat(struct bytes file) {
    if (file.size < FAT_HEADER_SIZE)
        return false;
    uint64_t magic = big_endian(file.data, 4);
    return (magic == FAT_MAGIC_32 || magic == FAT_MAGIC_64) &&
           big_endian(file.data + 4, 4) <= MAX_SLICES;
}

bool is_macho(struct bytes file) {
    uint64_t magic = file.size >= 4 ? little_endian(file.data, 4) : 0;
    return magic == MACHO_MAGIC_32 || magic == MACHO_MAGIC_64 || is_fat(file);
}

slice_vector macho_slices(const char *path, struct bytes file) {
    struct view view;
    view_begin(&view, path, file);
    slice_vector slices = {0};
    if (!is_fat(file)) {
        const uint8_t *header = view_slice(&view, 0, 12, "the header").data;
        const char *name =
            architecture_name(little_endian(header + 4, 4), little_endian(header + 8, 4));
        APPEND(slices, (struct slice){name, file});
        return slices;
    }

    unsigned width = big_endian(file.data, 4) == FAT_MAGIC_64 ? 8 : 4, size = width == 8 ? 32 : 20;
    uint64_t count = big_endian(file.data + 4, 4);
    if (!count)
        fail("%s: a fat file with no architectures", path);
    const uint8_t *entry = view_slice(&view, FAT_HEADER_SIZE, count * size, "the fat header").data;
    for (; count--; entry += size) {
        const char *name = architecture_name(big_endian(entry, 4), big_endian(entry + 4, 4));
        struct bytes bytes =
            view_slice(&view, big_endian(entry + 8, width), big_endian(entry + 8 + width, width),
                       format("the %s slice", name));
        APPEND(slices, (struct slice){name, bytes});
    }
    return slices;
}
