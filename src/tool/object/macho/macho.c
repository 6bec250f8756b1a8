// The header and the load commands.
#include "tool/object/macho/macho.h"

#include "tool/model/metadata.h"
#include "tool/object/macho/reader.h"
#include "tool/support/text.h"

enum file_type { TYPE_OBJECT = 1, TYPE_EXECUTE = 2, TYPE_DYLIB = 6, TYPE_BUNDLE = 8 };
#define FLAG_IN_SHARED_CACHE 0x80000000u

enum load_command { // Without the bit that says whether dyld must understand it.
    LC_SEGMENT = 0x1,
    LC_SYMTAB = 0x2,
    LC_DYSYMTAB = 0xb,
    LC_LOAD_DYLIB = 0xc,
    LC_ID_DYLIB = 0xd,
    LC_LOAD_WEAK_DYLIB = 0x18,
    LC_SEGMENT_64 = 0x19,
    LC_RPATH = 0x1c,
    LC_REEXPORT_DYLIB = 0x1f,
    LC_ENCRYPTION_INFO = 0x21,
    LC_DYLD_INFO = 0x22,
    LC_LOAD_UPWARD_DYLIB = 0x23,
    LC_VERSION_MIN_MACOSX = 0x24,
    LC_VERSION_MIN_IPHONEOS = 0x25,
    LC_ENCRYPTION_INFO_64 = 0x2c,
    LC_BUILD_VERSION = 0x32,
    LC_DYLD_EXPORTS_TRIE = 0x33,
    LC_DYLD_CHAINED_FIXUPS = 0x34,
};

enum { PLATFORM_MACOS = 1, PLATFORM_IOS = 2, PLATFORM_WATCHOS = 4, PLATFORM_WATCH_SIMULATOR = 9 };
enum { PLATFORM_VISIONOS = 11, TOOL_LD = 3, TOOL_LLD = 4, FIRST_NEW_LD_VERSION = 1000 };
enum { SECTION_ZEROFILL = 0x1, SECTION_GB_ZEROFILL = 0xc, SECTION_THREAD_ZEROFILL = 0x12 };
#define SECTION_IS_CODE_OR_DEBUG 0x82000400u
#define DYLIB_USE_MARKER 0x1a741800u
enum { DYLIB_USE_WEAK = 1, DYLIB_USE_REEXPORT = 2, DYLIB_USE_UPWARD = 4 };
enum { NAME_SIZE = 16, RELOCATION_SIZE = 8, PROTECTION_WRITE = 2 };

static uint32_t next32(struct cursor *cursor) {
    return cursor_number(cursor, 4);
}

static uint64_t next_word(struct cursor *cursor) {
    return cursor_number(cursor, cursor->view->pointer_size);
}

static void next_name(struct cursor *cursor, char name[static NAME_SIZE + 1]) {
    uint64_t halves[2] = {cursor_number(cursor, 8), 0};
    halves[1] = cursor_number(cursor, 8);
    memcpy(name, halves, NAME_SIZE);
    name[NAME_SIZE] = 0;
}

// An offset and a count, which give a table elsewhere in the file.
static struct bytes next_table(struct cursor *cursor, unsigned entry_size, const char *what) {
    uint64_t offset = next32(cursor), count = next32(cursor);
    return count ? view_slice(cursor->view, offset, count * entry_size, what) : (struct bytes){0};
}

static const char *next_path(struct cursor *cursor) {
    return view_table_string(cursor->view, cursor->table, next32(cursor));
}

static void read_section(struct macho *macho, struct cursor *cursor) {
    struct view *view = &macho->view;
    struct image *image = view->image;
    bool is_object = image->kind == IMAGE_OBJECT;
    char name[NAME_SIZE + 1], segment[NAME_SIZE + 1];
    next_name(cursor, name);
    next_name(cursor, segment);
    struct section section = {0};
    struct region *region = &section.region;
    region->address = next_word(cursor) + (is_object ? OBJECT_BASE : 0);
    region->size = next_word(cursor);
    region->offset = next32(cursor);
    cursor->at += 4; // Alignment.
    section.relocations = next_table(cursor, RELOCATION_SIZE, "the relocations");
    uint32_t flags = next32(cursor), type = bits(flags, 0, 8);
    cursor->at += 4 + view->pointer_size; // Reserved.

    if (same(segment, "__OBJC") && same(name, "__module_info"))
        view_fail(view, "built for the legacy runtime of 32-bit macOS, whose metadata is not read");
    if (type == SECTION_ZEROFILL || type == SECTION_GB_ZEROFILL || type == SECTION_THREAD_ZEROFILL)
        return;
    if (is_object && !(flags & SECTION_IS_CODE_OR_DEBUG)) {
        view_add_region(view, *region, "a section");
        APPEND(macho->sections, section);
    }
    if (after(name, "__") &&
        view_add_section(view, name + 2, (struct span){region->address, region->size}))
        image->has_objc = true;
    if (same(name, "__objc_classname") || (same(name, "__cstring") && !image->name_pool.data)) {
        image->name_pool = view_slice(view, region->offset, region->size, "a section");
        image->pool_is_only_names = same(name, "__objc_classname");
    }
    if (!region->size && (same(name, "__objc_catlist") || same(name, "__objc_nlcatlist")))
        image->has_emptied_list = true;
}

static void read_segment(struct macho *macho, struct cursor *cursor) {
    char name[NAME_SIZE + 1];
    next_name(cursor, name);
    struct segment segment = {0};
    segment.region.address = next_word(cursor);
    next_word(cursor); // Size in memory.
    segment.region.offset = next_word(cursor);
    segment.region.size = next_word(cursor);
    next32(cursor); // Maximum protection.
    segment.is_writable = next32(cursor) & PROTECTION_WRITE;
    uint32_t sections = next32(cursor);
    next32(cursor); // Flags.
    if (segment.region.size)
        view_slice(&macho->view, segment.region.offset, segment.region.size,
                   format("the segment %s", name));
    if (segment.region.size && !segment.region.offset)
        macho->base = segment.region.address;
    APPEND(macho->segments, segment);
    while (sections--)
        read_section(macho, cursor);
}

static void read_dependency(struct image *image, struct cursor *cursor, enum dependency_kind kind) {
    struct dependency dependency = {.name = next_path(cursor), .kind = kind};
    bool has_flags = next32(cursor) == DYLIB_USE_MARKER; // In place of the time stamp.
    dependency.current_version = next32(cursor);
    dependency.compatibility_version = next32(cursor);
    uint32_t flags = has_flags ? next32(cursor) : 0;
    if (flags & DYLIB_USE_UPWARD)
        dependency.kind = DEPENDENCY_UPWARD;
    else if (flags & DYLIB_USE_REEXPORT)
        dependency.kind = DEPENDENCY_REEXPORT;
    else if (flags & DYLIB_USE_WEAK)
        dependency.kind = DEPENDENCY_WEAK;
    APPEND(image->dependencies, dependency);
}

static void read_target(struct image *image, struct cursor *cursor, uint32_t platform) {
    uint32_t major = next32(cursor) >> 16;
    bool is_watch = platform == PLATFORM_WATCHOS || platform == PLATFORM_WATCH_SIMULATOR;
    uint32_t first = platform == PLATFORM_MACOS ? 11 : is_watch ? 7 : 14;
    image->targets_relative_lists = major >= first || platform >= PLATFORM_VISIONOS;
}

static void read_build_version(struct image *image, struct cursor *cursor) {
    read_target(image, cursor, next32(cursor));
    next32(cursor); // SDK.
    for (uint32_t tools = next32(cursor); tools--;) {
        uint32_t tool = next32(cursor), major = next32(cursor) >> 16;
        if (tool == TOOL_LLD || (tool == TOOL_LD && major < FIRST_NEW_LD_VERSION))
            image->traces = TRACES_NAMES;
    }
}

static void read_command(struct macho *macho, enum load_command command, struct cursor *cursor) {
    struct view *view = &macho->view;
    struct image *image = view->image;
    switch (command) {
    case LC_SEGMENT:
    case LC_SEGMENT_64:
        if ((command == LC_SEGMENT_64) != (view->pointer_size == 8))
            view_fail(view, "malformed: a segment's width is not the header's");
        read_segment(macho, cursor);
        break;
    case LC_SYMTAB:
        macho->symbols = next_table(cursor, 8 + view->pointer_size, "the symbol table");
        macho->strings = next_table(cursor, 1, "the string table");
        break;
    case LC_DYSYMTAB:
        cursor->at += 7 * 8; // Seven other tables come first.
        macho->external_relocations = next_table(cursor, RELOCATION_SIZE, "the relocations");
        break;
    case LC_ID_DYLIB:
        image->install_name = next_path(cursor);
        break;
    case LC_LOAD_DYLIB:
        read_dependency(image, cursor, DEPENDENCY_PLAIN);
        break;
    case LC_LOAD_WEAK_DYLIB:
        read_dependency(image, cursor, DEPENDENCY_WEAK);
        break;
    case LC_REEXPORT_DYLIB:
        read_dependency(image, cursor, DEPENDENCY_REEXPORT);
        break;
    case LC_LOAD_UPWARD_DYLIB:
        read_dependency(image, cursor, DEPENDENCY_UPWARD);
        break;
    case LC_RPATH:
        APPEND(image->rpaths, next_path(cursor));
        break;
    case LC_ENCRYPTION_INFO:
    case LC_ENCRYPTION_INFO_64:
        cursor->at += 8; // The encrypted range.
        if (next32(cursor))
            view_fail(view, "encrypted by the App Store; use the build that was uploaded");
        break;
    case LC_DYLD_INFO:
        cursor->at += 8; // Rebases: the stored addresses already serve.
        macho->binds = next_table(cursor, 1, "the bind information");
        cursor->at += 16; // Weak binds only choose among definitions, and lazy ones are functions.
        macho->exports = next_table(cursor, 1, "the exports");
        break;
    case LC_DYLD_EXPORTS_TRIE:
        macho->exports = next_table(cursor, 1, "the exports");
        break;
    case LC_DYLD_CHAINED_FIXUPS:
        macho->chains = next_table(cursor, 1, "the chained fixups");
        break;
    case LC_VERSION_MIN_MACOSX:
    case LC_VERSION_MIN_IPHONEOS:
        read_target(image, cursor,
                    command == LC_VERSION_MIN_MACOSX ? PLATFORM_MACOS : PLATFORM_IOS);
        break;
    case LC_BUILD_VERSION:
        read_build_version(image, cursor);
        break;
    }
}

static enum image_kind image_kind(const struct view *view, enum file_type type) {
    switch (type) {
    case TYPE_OBJECT:
        return IMAGE_OBJECT;
    case TYPE_EXECUTE:
        return IMAGE_EXECUTABLE;
    case TYPE_DYLIB:
        return IMAGE_LIBRARY;
    case TYPE_BUNDLE:
        return IMAGE_BUNDLE;
    }
    view_fail(view, "a Mach-O file of type %u, not an executable, library, bundle or object", type);
}

static void read_commands(struct macho *macho) {
    struct view *view = &macho->view;
    size_t header_size = 24 + view->pointer_size;
    struct cursor header = {view, view_slice(view, 0, header_size, "the header"), 4, "the header"};
    macho->cpu = next32(&header);
    view->image->architecture = architecture_name(macho->cpu, next32(&header));
    view->image->kind = image_kind(view, next32(&header));
    uint32_t count = next32(&header), size = next32(&header);
    if (next32(&header) & FLAG_IN_SHARED_CACHE)
        view_fail(view, "taken from dyld's shared cache, so it points at data that it lacks");

    struct bytes rest = view_slice(view, header_size, size, "the load commands");
    while (count--) {
        struct cursor cursor = {view, rest, 0, "a load command"};
        uint32_t command = next32(&cursor), command_size = next32(&cursor);
        if (command_size < cursor.at || command_size > rest.size)
            view_fail(view, "malformed: a load command has the size %u", command_size);
        cursor.table.size = command_size;
        read_command(macho, bits(command, 0, 31), &cursor);
        rest = (struct bytes){rest.data + command_size, rest.size - command_size};
    }
}

static void list_external_symbols(struct macho *macho) {
    struct image *image = macho->view.image;
    for (size_t index = 0; index < macho->view.symbol_count; index++) {
        struct macho_symbol symbol = macho_symbol(macho, index);
        if (symbol.is_external && symbol.is_defined)
            APPEND(image->defined_symbols, symbol.name);
        else if (symbol.is_external && symbol.is_undefined)
            APPEND(image->undefined_symbols, symbol.name);
    }
}

void read_macho(struct image *image, struct bytes file, enum detail detail) {
    struct macho macho = {0};
    struct view *view = &macho.view;
    view_begin(view, image, file, 4);
    uint32_t magic = little_endian(view_slice(view, 0, 4, "the header").data, 4);
    if (magic != MACHO_MAGIC_32 && magic != MACHO_MAGIC_64)
        view_fail(view, "malformed: a slice is not a little-endian Mach-O file");
    view->pointer_size = magic == MACHO_MAGIC_64 ? 8 : 4;
    image->format = FORMAT_MACHO;
    read_commands(&macho);
    view->symbol_count = macho.symbols.size / (8 + view->pointer_size);
    view->symbol_address = macho_symbol_address;
    view->symbol_name = macho_symbol_name;

    if (image->kind == IMAGE_OBJECT)
        list_external_symbols(&macho);
    if (!image->has_objc)
        return;
    if (image->kind == IMAGE_OBJECT) {
        read_object_relocations(&macho);
    } else {
        read_chained_fixups(&macho);
        read_bind_opcodes(&macho);
        read_external_relocations(&macho);
        if (macho.chains.size || macho.imports.count)
            view->decode = decode_chained_pointer;
        FOR_EACH (segment, macho.segments)
            view_add_region(view, segment.region, "a segment");
    }
    view_map(view);
    read_metadata(&(struct metadata){.view = view, .detail = detail});
    if (image->kind != IMAGE_OBJECT)
        trace_origins(view);
    view_end(view);
}
