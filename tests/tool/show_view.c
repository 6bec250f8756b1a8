// Prints a view's tables, which test_view.py compares with what LLVM's tools say.
#include "tool/loader/binary.h"
#include "tool/object/contents.h"

#include <inttypes.h>
#include <stdio.h>

static const char *name_of(struct view *view, struct pointer pointer) {
    const char *name = pointer.symbol ? pointer.symbol : view_name_at(view, pointer.address);
    if (!name)
        name = view_probe_string(view, pointer.address);
    return name ? name : "?";
}

static void show_slots(struct view *view, const struct view_section *section) {
    for (uint64_t at = section->address; at < section->address + section->size; at++) {
        struct pointer target = {0};
        if (section->is_stubs)
            target = view_stub_target(view, at);
        else if (!section->is_code && at % view->pointer_size == 0)
            target = view_probe_pointer(view, at);
        if (target.symbol)
            printf("%s %s\n", section->is_stubs ? "stub" : "slot", target.symbol);
    }
}

int main(int argc, char **argv) {
    static const char *const kinds[] = {"other",  "branch",   "page",
                                        "offset", "relative", "absolute"};
    if (argc != 2)
        return 2;
    struct files files = {0};
    struct view *view = view_open(argv[1], file_read(&files, argv[1]));
    printf("id ");
    for (size_t index = 0; index < view->id.size; index++)
        printf("%02x", view->id.data[index]);
    struct fixup_counts counts = view_count_fixups(view);
    printf("\nfixups %zu\n", counts.rebases + counts.binds);

    view_symbols imports = view_imports(view), exports = view_exports(view);
    FOR_EACH (symbol, imports)
        printf("import %s\n", symbol.name);
    FOR_EACH (symbol, exports)
        printf("export %s\n", symbol.name);
    address_vector starts = view_function_starts(view);
    FOR_EACH (start, starts)
        printf("start %" PRIx64 "\n", start);
    span_vector data = view_data_in_code(view);
    FOR_EACH (span, data)
        printf("data %s\n", view_probe_string(view, span.address));
    code_relocations relocations = view_relocations(view);
    FOR_EACH (relocation, relocations)
        printf("relocation %s%s %s\n", kinds[relocation.kind],
               relocation.is_through_got ? "-got" : "", name_of(view, relocation.target));
    FOR_EACH_ITEM (section, view->sections)
        if (section->is_loaded)
            show_slots(view, section);
    return 0;
}
