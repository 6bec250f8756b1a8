// Libraries that a program needs and lacks, and files that could not be read.
#include "tool/analysis/findings.h"

#include "tool/loader/frameworks.h"
#include "tool/support/text.h"

// A program for another machine is often checked without that machine's C library.
static bool comes_with_toolchain(const char *name) {
    const char *stem = arena_copy(name, strcspn(name, "."));
    return is_quince_library(name) || after(name, "ld-linux") ||
           is_one_of(stem, "libc libm libdl libpthread librt libgcc_s libstdc++ libatomic");
}

static void report_missing(const struct launch *launch, const struct module *user, const char *name,
                           finding_vector *findings) {
    bool is_elf = user->image->format == FORMAT_ELF;
    if (is_elf && comes_with_toolchain(name))
        return;
    bool is_outside = !is_elf && *name == '/';
    struct finding *finding =
        add_finding(findings, RULE_MISSING_LIBRARY, name, location_of(user->image),
                    FACT(is_outside ? FACT_LIBRARY_OUTSIDE_APP : FACT_LIBRARY_MISSING,
                         .subject = launch->process->name, .file = user->image->name),
                    is_elf ? FACT_ADVICE_INSTALL : FACT_ADVICE_EMBED);
    finding->cause = FACT(FACT_CAUSE_LIBRARY_MISSING, .subject = name);
    finding->is_settled = !is_outside;
}

// A library or a plug-in that is looked at alone gets what it needs from the app that takes it in.
void check_libraries(struct study *study, const struct launch *launch, finding_vector *findings) {
    (void)study;
    module_vector modules = launch->process->modules;
    if (modules.items[0]->image->kind != IMAGE_EXECUTABLE)
        return;
    struct table reported = {0};
    FOR_EACH (module, modules) {
        FOR_EACH (need, module->needs) {
            const char *name = need.dependency.name;
            if (need.module || need.is_system || need.dependency.is_weak || module->root != 0 ||
                module->is_system || table_get(&reported, name))
                continue;
            *table_place(&reported, name) = module;
            report_missing(launch, module, name, findings);
        }
    }
}

// "libx.a" for "libx.a(y.o)".
static const char *archive_name(const char *name) {
    return ends_with(name, ")") ? arena_copy(name, strcspn(name, "(")) : name;
}

void check_unread(struct study *study, finding_vector *findings) {
    FOR_EACH (unread, study->program->unread) {
        const char *name = path_name(unread.path);
        struct location image = {
            .path = unread.path, .name = name, .owner = archive_name(name), .is_object = true};
        struct finding *finding =
            add_finding(findings, RULE_UNREAD_MEMBER, name, image,
                        FACT(FACT_UNREAD, .subject = unread.reason), FACT_ADVICE_WITHOUT_LTO);
        finding->cause = FACT(FACT_CAUSE_UNREAD, .subject = image.owner, .other = unread.reason);
    }
}
