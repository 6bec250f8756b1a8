#include "tool/analysis/study.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

module_vector distinct_modules(const struct study *study) {
    module_vector modules = {0};
    struct table seen = {0};
    FOR_EACH (launch, study->launches) {
        FOR_EACH (module, launch->order) {
            void **place = table_place_number(&seen, (uintptr_t)module->image);
            if (!*place)
                APPEND(modules, module);
            *place = module;
        }
    }
    return modules;
}

static void note_prediction(struct study *study) {
    const struct program *program = study->program;
    bool has_archives = false;
    FOR_EACH (object, program->objects)
        has_archives |= object->archive != NULL;
    const char *members = has_archives ? " Archive members count as linked, as with -ObjC." : "";
    enum linker linker = study->link.linker;
    const char *how = linker == LINKER_LD64 || linker == LINKER_LLD
                          ? format("as %s would", linker_name(linker))
                          : "with no merging";
    APPEND(study->notes,
           format("This predicts a link of the objects in the order given, %s.%s", how, members));
    if (linker == LINKER_UNSTATED && program->format == FORMAT_MACHO)
        APPEND(study->notes, "Apple's linker merges categories; --linker ld64 predicts that.");
    APPEND(study->notes, "System libraries, and others that the link would use, were not seen.");
    study->launches.items[0]->link_order_is_open =
        linker == LINKER_UNSTATED && program->format == FORMAT_MACHO;
}

static void note_dependencies(struct study *study) {
    struct table seen = {0};
    size_t system_count = 0;
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules) {
        FOR_EACH (need, module->needs) {
            void **place = need.module ? NULL : table_place(&seen, need.dependency.name);
            if (!place || *place)
                continue;
            *place = module;
            system_count += need.is_system;
            if (!need.is_system)
                APPEND(study->notes,
                       format("%s, which %s %s, was not found, so what it holds is left out.",
                              need.dependency.name, module->image->name,
                              need.dependency.kind == DEPENDENCY_WEAK ? "links weakly" : "needs"));
        }
    }
    if (study->program->format == FORMAT_MACHO)
        APPEND(study->notes,
               format("System libraries were not seen (%zu linked): their classes, categories and "
                      "+load methods are left out.",
                      system_count));
}

struct study *study_program(const struct program *program, struct link_options link) {
    struct study *study = NEW(struct study);
    *study = (struct study){.program = program,
                            .link = link,
                            .is_predicted = !program->processes.count,
                            .notes = program->notes};
    progress("ordering classes and categories");
    if (study->is_predicted) {
        if (link.linker == LINKER_LLD && program->format == FORMAT_ELF)
            fail("%s: --linker lld is for Mach-O; no ELF linker merges categories",
                 program->objects.items[0]->path);
        APPEND(study->launches, plan_launch(predict_link(program->objects, link)));
        note_prediction(study);
    } else {
        FOR_EACH (process, program->processes)
            APPEND(study->launches, plan_launch(process));
        note_dependencies(study);
    }
    FOR_EACH (unread, program->unread)
        APPEND(study->notes,
               format("%s is unread: %s. What it holds is left out.", unread.path, unread.reason));
    return study;
}
