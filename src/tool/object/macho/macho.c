// The header and the load commands.
#include "tool/object/macho/macho.h"

#include "tool/object/macho/macho_reader.h"
#include "tool/support/text.h"

enum file_type {
    FILE_OBJECT = 1,
    FILE_EXECUTE = 2,
    FILE_DYLIB = 6,
    FILE_BUNDLE = 8,
    FILE_DSYM = 10
};
enum { FLAG_TWO_LEVEL = 0x80 };
#define FLAG_IN_SHARED_CACHE 0x80000000u

enum load_command { // Without the bit that says whether dyld must understand it.
    LC_SEGMENT = 0x1,
    LC_SYMTAB = 0x2,
    LC_DYSYMTAB = 0xb,
    LC_LOAD_DYLIB = 0xc,
    LC_ID_DYLIB = 0xd,
    LC_ROUTINES = 0x11,
    LC_LOAD_WEAK_DYLIB = 0x18,
    LC_SEGMENT_64 = 0x19,
    LC_ROUTINES_64 = 0x1a,
    LC_UUID = 0x1b,
    LC_RPATH = 0x1c,
    LC_REEXPORT_DYLIB = 0x1f,
    LC_ENCRYPTION_INFO = 0x21,
    LC_DYLD_INFO = 0x22,
    LC_LOAD_UPWARD_DYLIB = 0x23,
    LC_VERSION_MIN_MACOSX = 0x24,
    LC_VERSION_MIN_IPHONEOS = 0x25,
    LC_FUNCTION_STARTS = 0x26,
    LC_DATA_IN_CODE = 0x29,
    LC_ENCRYPTION_INFO_64 = 0x2c,
    LC_LINKER_OPTION = 0x2d,
    LC_VERSION_MIN_TVOS = 0x2f,
    LC_VERSION_MIN_WATCHOS = 0x30,
    LC_BUILD_VERSION = 0x32,
    LC_DYLD_EXPORTS_TRIE = 0x33,
    LC_DYLD_CHAINED_FIXUPS = 0x34,
};

enum { TOOL_LD = 3, TOOL_LLD = 4, FIRST_NEW_LD_VERSION = 1000 };
#define SECTION_HAS_CODE 0x80000400u
#define SECTION_IS_DEBUG 0x02000000u
#define DYLIB_USE_MARKER 0x1a741800u
enum { DYLIB_USE_WEAK = 1, DYLIB_USE_REEXPORT = 2, DYLIB_USE_UPWARD = 4, DYLIB_USE_DELAYED = 8 };
enum { NAME_SIZE = 16, UUID_SIZE = 16, PROTECTION_WRITE = 2, SEGMENT_ENDS_READ_ONLY = 0x10 };

static uint32_t next32(struct cursor *cursor) {
    return cursor_number(cursor, 4);
}

static uint64_t next_word(struct cursor *cursor) {
    return cursor_number(cursor, cursor->view->pointer_size);
}

static const char *next_name(struct cursor *cursor) {
    const char *name = (const char *)cursor->table.data + cursor->at;
    cursor_number(cursor, NAME_SIZE / 2);
    cursor_number(cursor, NAME_SIZE / 2);
    return memchr(name, 0, NAME_SIZE) ? name : arena_copy(name, NAME_SIZE);
}

// An offset and a count, which give a table elsewhere in the file.
static struct bytes next_table(struct cursor *cursor, unsigned entry_size, const char *what) {
    uint64_t offset = next32(cursor), count = next32(cursor);
    return count ? view_slice(cursor->view, offset, count * entry_size, what) : (struct bytes){0};
}

static const char *next_path(struct cursor *cursor) {
    return view_table_string(cursor->view, cursor->table, next32(cursor));
}

// An object's one segment says nothing of protection, so the names have to.
static bool will_be_writable(const struct view_section *section) {
    return same(section->segment, "__DATA") && !is_one_of(section->name, "const cfstring got");
}

static void read_section(struct macho *macho, struct cursor *cursor, bool is_writable) {
    struct view *view = &macho->view;
    bool is_object = view->kind == IMAGE_OBJECT;
    const char *name = next_name(cursor);
    struct view_section section = {.name = after(name, "__") ? name + 2 : name};
    struct macho_section details = {0};
    section.segment = next_name(cursor);
    section.address = next_word(cursor) + (is_object ? OBJECT_BASE : 0);
    section.size = next_word(cursor);
    section.offset = next32(cursor);
    cursor->at += 4; // Alignment.
    details.relocations = next_table(cursor, RELOCATION_SIZE, "the relocations");
    uint32_t flags = next32(cursor);
    details.type = bits(flags, 0, 8);
    details.first_indirect_symbol = next32(cursor);
    details.stub_size = next32(cursor);
    cursor->at += view->pointer_size - 4; // Reserved.

    section.is_loaded = !(flags & SECTION_IS_DEBUG);
    section.is_zero_filled = details.type == TYPE_ZEROFILL || details.type == TYPE_GB_ZEROFILL ||
                             details.type == TYPE_THREAD_ZEROFILL;
    section.is_stubs = details.type == TYPE_STUBS || same(section.name, "objc_stubs") ||
                       same(section.name, "stub_helper");
    section.is_code = section.is_stubs || flags & SECTION_HAS_CODE;
    section.is_writable = is_object ? will_be_writable(&section) : is_writable;
    if (is_object && section.is_loaded && !section.is_zero_filled)
        view_add_region(view, (struct region){section.address, section.size, section.offset, 0},
                        "a section");
    APPEND(view->sections, section);
    APPEND(macho->sections, details);
}

static void read_segment(struct macho *macho, struct cursor *cursor) {
    struct view *view = &macho->view;
    const char *name = next_name(cursor);
    struct segment segment = {.region.segment = macho->segments.count};
    segment.region.address = next_word(cursor);
    next_word(cursor); // Size in memory.
    segment.region.offset = next_word(cursor);
    segment.region.size = next_word(cursor);
    next32(cursor); // Maximum protection.
    segment.is_writable = next32(cursor) & PROTECTION_WRITE;
    uint32_t sections = next32(cursor);
    bool stays_writable = !(next32(cursor) & SEGMENT_ENDS_READ_ONLY) && segment.is_writable;
    if (segment.region.size && (segment.region.offset > view->file.size ||
                                segment.region.size > view->file.size - segment.region.offset))
        view_fail(view, "truncated or malformed: the file ends before the end of the segment %s",
                  name);
    if (view->kind != IMAGE_OBJECT) {
        view_add_region(view, segment.region, "a segment");
        if (segment.region.size && !segment.region.offset)
            view->base = segment.region.address;
    }
    APPEND(macho->segments, segment);
    if (!view->sections.count && sections <= cursor->table.size / (2 * NAME_SIZE)) {
        RESERVE(view->sections, sections);
        RESERVE(macho->sections, sections);
    }
    while (sections--)
        read_section(macho, cursor, stays_writable);
}

static void read_dependency(struct view *view, struct cursor *cursor, enum dependency_kind kind) {
    struct dependency dependency = {.name = next_path(cursor), .kind = kind};
    bool has_flags = next32(cursor) == DYLIB_USE_MARKER; // In place of the time stamp.
    dependency.current_version = next32(cursor);
    dependency.compatibility_version = next32(cursor);
    uint32_t flags = has_flags ? next32(cursor) : 0;
    dependency.is_weak = kind == DEPENDENCY_WEAK || flags & DYLIB_USE_WEAK;
    dependency.is_delayed = flags & DYLIB_USE_DELAYED;
    if (flags & DYLIB_USE_UPWARD)
        dependency.kind = DEPENDENCY_UPWARD;
    else if (flags & DYLIB_USE_REEXPORT)
        dependency.kind = DEPENDENCY_REEXPORT;
    else if (flags & DYLIB_USE_WEAK)
        dependency.kind = DEPENDENCY_WEAK;
    APPEND(view->dependencies, dependency);
}

static void read_target(struct view *view, struct cursor *cursor, uint32_t platform) {
    uint32_t major = next32(cursor) >> 16, first = 14;
    if (platform == PLATFORM_MACOS)
        first = 11;
    else if (platform == PLATFORM_WATCHOS || platform == PLATFORM_WATCH_SIMULATOR)
        first = 7;
    view->platform = platform;
    view->targets_relative_lists = major >= first || platform >= PLATFORM_VISIONOS;
}

static void read_build_version(struct view *view, struct cursor *cursor) {
    read_target(view, cursor, next32(cursor));
    next32(cursor); // SDK.
    for (uint32_t tools = next32(cursor); tools--;) {
        uint32_t tool = next32(cursor), major = next32(cursor) >> 16;
        if (tool == TOOL_LLD)
            view->maker = MAKER_LLD;
        else if (tool == TOOL_LD)
            view->maker = major < FIRST_NEW_LD_VERSION ? MAKER_LD64 : MAKER_APPLE_LD;
    }
}

static void read_dynamic_symbol_tables(struct macho *macho, struct cursor *cursor) {
    cursor->at += 2 * 8; // The ranges of local and of exported symbols.
    macho->first_undefined = next32(cursor);
    macho->undefined_count = next32(cursor);
    cursor->at += 3 * 8; // Three tables of libraries that were made of modules.
    macho->indirect_symbols = next_table(cursor, 4, "the indirect symbols");
    macho->external_relocations = next_table(cursor, RELOCATION_SIZE, "the relocations");
    macho->local_relocations = next_table(cursor, RELOCATION_SIZE, "the relocations");
}

static void read_command(struct macho *macho, enum load_command command, struct cursor *cursor) {
    struct view *view = &macho->view;
    switch (command) {
    case LC_SEGMENT:
    case LC_SEGMENT_64:
        if ((command == LC_SEGMENT_64) != (view->pointer_size == 8))
            view_fail(view, "malformed: a segment's width is not the header's");
        read_segment(macho, cursor);
        break;
    case LC_SYMTAB:
        macho->symbols = next_table(cursor, 8 + view->pointer_size, "the symbol table");
        macho->symbol_count = macho->symbols.size / (8 + view->pointer_size);
        macho->strings = next_table(cursor, 1, "the string table");
        break;
    case LC_DYSYMTAB:
        read_dynamic_symbol_tables(macho, cursor);
        break;
    case LC_ROUTINES:
    case LC_ROUTINES_64:
        macho->routine = next_word(cursor);
        break;
    case LC_UUID:
        view->id = (struct bytes){cursor->table.data + cursor->at, UUID_SIZE};
        cursor->at += UUID_SIZE - 1;
        cursor_number(cursor, 1);
        break;
    case LC_FUNCTION_STARTS:
        macho->function_starts = next_table(cursor, 1, "the function starts");
        break;
    case LC_DATA_IN_CODE:
        macho->data_in_code = next_table(cursor, 1, "the table of data in code");
        break;
    case LC_ID_DYLIB:
        view->install_name = next_path(cursor);
        break;
    case LC_LOAD_DYLIB:
        read_dependency(view, cursor, DEPENDENCY_PLAIN);
        break;
    case LC_LOAD_WEAK_DYLIB:
        read_dependency(view, cursor, DEPENDENCY_WEAK);
        break;
    case LC_REEXPORT_DYLIB:
        read_dependency(view, cursor, DEPENDENCY_REEXPORT);
        break;
    case LC_LOAD_UPWARD_DYLIB:
        read_dependency(view, cursor, DEPENDENCY_UPWARD);
        break;
    case LC_RPATH:
        APPEND(view->rpaths, next_path(cursor));
        break;
    case LC_ENCRYPTION_INFO:
    case LC_ENCRYPTION_INFO_64:
        cursor->at += 8; // The encrypted range.
        if (next32(cursor))
            view_fail(view, "encrypted by the App Store; use the build that was uploaded");
        break;
    case LC_DYLD_INFO:
        macho->rebases = next_table(cursor, 1, "the rebase information");
        macho->binds = next_table(cursor, 1, "the bind information");
        macho->weak_binds = next_table(cursor, 1, "the bind information");
        macho->lazy_binds = next_table(cursor, 1, "the bind information");
        macho->exports = next_table(cursor, 1, "the exports");
        break;
    case LC_DYLD_EXPORTS_TRIE:
        macho->exports = next_table(cursor, 1, "the exports");
        break;
    case LC_DYLD_CHAINED_FIXUPS:
        macho->chains = next_table(cursor, 1, "the chained fixups");
        break;
    case LC_VERSION_MIN_MACOSX:
        read_target(view, cursor, PLATFORM_MACOS);
        break;
    case LC_VERSION_MIN_IPHONEOS:
        read_target(view, cursor, PLATFORM_IOS);
        break;
    case LC_VERSION_MIN_TVOS:
        read_target(view, cursor, PLATFORM_TVOS);
        break;
    case LC_VERSION_MIN_WATCHOS:
        read_target(view, cursor, PLATFORM_WATCHOS);
        break;
    case LC_LINKER_OPTION:
        if (next32(cursor) == 2 && same(cursor_string(cursor), "-framework"))
            APPEND(view->frameworks_asked_for, cursor_string(cursor));
        break;
    case LC_BUILD_VERSION:
        read_build_version(view, cursor);
        break;
    }
}

static enum image_kind image_kind(const struct view *view, enum file_type type) {
    switch (type) {
    case FILE_OBJECT:
        return IMAGE_OBJECT;
    case FILE_EXECUTE:
        return IMAGE_EXECUTABLE;
    case FILE_DYLIB:
    case FILE_DSYM:
        return IMAGE_LIBRARY;
    case FILE_BUNDLE:
        return IMAGE_BUNDLE;
    }
    view_fail(view, "a Mach-O file of type %u, not an executable, library, bundle or object", type);
}

static void read_commands(struct macho *macho) {
    struct view *view = &macho->view;
    size_t header_size = 24 + view->pointer_size;
    struct cursor header = {view, view_slice(view, 0, header_size, "the header"), 4, "the header"};
    macho->cpu = next32(&header);
    view->architecture = architecture_name(macho->cpu, next32(&header));
    enum file_type type = next32(&header);
    view->kind = image_kind(view, type);
    view->is_only_debug_information = type == FILE_DSYM;
    if (macho->cpu == CPU_ARM64)
        view->processor = PROCESSOR_ARM64;
    else if (macho->cpu == CPU_X86_64)
        view->processor = PROCESSOR_X86_64;
    uint32_t count = next32(&header), size = next32(&header), flags = next32(&header);
    view->is_from_shared_cache = flags & FLAG_IN_SHARED_CACHE;
    macho->is_flat = !(flags & FLAG_TWO_LEVEL);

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

// Linked files have named their fixups in three ways: by chains, by opcodes, and by relocations.
static bool has_opcodes(const struct macho *macho) {
    return macho->rebases.size || macho->binds.size || macho->lazy_binds.size;
}

static void read_fixups(struct view *view) {
    struct macho *macho = macho_of(view);
    macho->imports.count = 0;
    if (view->kind == IMAGE_OBJECT) {
        read_object_relocations(macho);
    } else if (macho->chains.size) {
        read_chained_imports(macho);
    } else if (has_opcodes(macho)) {
        read_bind_opcodes(macho);
    } else {
        read_indirect_pointers(macho);
        read_external_relocations(macho);
    }
    FOR_EACH (segment, macho->segments)
        view->has_encoded_pointers |= segment.pointer_format != 0;
}

static struct fixup_counts count_fixups(struct view *view) {
    struct macho *macho = macho_of(view);
    if (macho->chains.size)
        return count_chained_fixups(macho);
    if (has_opcodes(macho))
        return count_opcode_fixups(macho);
    struct fixup_counts counts = {macho->local_relocations.size / RELOCATION_SIZE,
                                  macho->external_relocations.size / RELOCATION_SIZE};
    FOR_EACH (section, macho->sections)
        if (section.type == TYPE_LAZY_POINTERS || section.type == TYPE_NON_LAZY_POINTERS)
            counts.binds += view->sections.items[section_at].size / view->pointer_size;
    return counts;
}

static const struct view_reader macho_reader = {
    .read_fixups = read_fixups,
    .decode = decode_chained_pointer,
    .count_fixups = count_fixups,
    .symbol_count = macho_symbol_count,
    .symbol = macho_symbol,
    .symbol_address = macho_symbol_address,
    .imports = macho_imports,
    .exports = macho_exports,
    .stub_target = macho_stub_target,
    .relocations = macho_code_relocations,
    .initializers = macho_initializers,
    .function_starts = macho_function_starts,
    .data_in_code = macho_data_in_code,
};

bool is_macho_executable(const char *path, struct bytes file) {
    enum { TYPE_AT = 12 };
    if (is_macho(file))
        file = macho_slices(path, file).items[0].bytes;
    return is_macho(file) && file.size >= TYPE_AT + 4 &&
           little_endian(file.data + TYPE_AT, 4) == FILE_EXECUTE;
}

struct view *open_macho(const char *path, struct bytes file) {
    struct macho *macho = NEW(struct macho);
    struct view *view = &macho->view;
    view_begin(view, path, file);
    uint32_t magic = little_endian(view_slice(view, 0, 4, "the header").data, 4);
    if (magic != MACHO_MAGIC_32 && magic != MACHO_MAGIC_64)
        view_fail(view, "malformed: a slice is not a little-endian Mach-O file");
    view->pointer_size = magic == MACHO_MAGIC_64 ? 8 : 4;
    view->format = FORMAT_MACHO;
    view->reader = &macho_reader;
    read_commands(macho);
    view_map(view);
    return view;
}
