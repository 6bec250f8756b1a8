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

static void remark(struct study *study, enum remark_kind kind, const char *subject,
                   const char *detail) {
    APPEND(study->remarks, (struct remark){kind, subject, detail, {0}, 0});
}

static void remark_on_count(struct study *study, enum remark_kind kind, size_t count) {
    APPEND(study->remarks, (struct remark){.kind = kind, .count = count});
}

static bool is_new(struct table *seen, const char *name) {
    void **place = table_place(seen, name);
    bool was_empty = !*place;
    *place = seen;
    return was_empty;
}

static void remark_on_dependencies(struct study *study) {
    struct table seen = {0};
    FOR_EACH (launch, study->launches) {
        FOR_EACH (module, launch->order) {
            FOR_EACH (need, module->needs) {
                const char *name = need.dependency.name;
                if (!need.module && !need.is_system && !module->is_system && is_new(&seen, name))
                    remark(study, need.dependency.is_weak ? REMARK_MISSING_WEAK : REMARK_MISSING,
                           name, module->image->name);
            }
        }
        FOR_EACH (module, launch->process->modules)
            if (module->is_delayed && !module->is_system && is_new(&seen, module->view->path))
                remark(study, REMARK_DELAYED, module->view->path, NULL);
    }
}

static void remark_on_system(struct study *study) {
    struct table unseen = {0};
    size_t stubs = 0;
    bool has_sysroot_library = false;
    FOR_EACH (launch, study->launches) {
        const struct system_libraries *system = launch->process->system;
        FOR_EACH (module, launch->order)
            has_sysroot_library |= module->is_system;
        if (!system)
            continue;
        FOR_EACH (name, system->unseen)
            is_new(&unseen, name);
        stubs = system->stub_count > stubs ? system->stub_count : stubs;
    }
    if (stubs)
        remark_on_count(study, REMARK_SYSTEM_STUBS, stubs);
    if (!study->is_predicted && (unseen.count || !(stubs || has_sysroot_library)))
        remark_on_count(study, REMARK_UNSEEN_SYSTEM, unseen.count);
}

// Whether two images of a process have something that Apple's runtime takes in dyld's order.
static bool rests_on_dyld(const struct study *study) {
    FOR_EACH (launch, study->launches) {
        size_t count = 0;
        FOR_EACH (module, launch->order)
            count += !module->is_system &&
                     (module->image->categories.count || module->image->classes.count);
        if (count > 1)
            return true;
    }
    return false;
}

static void add_prediction(struct study *study) {
    const struct program *program = study->program;
    enum linker linker = study->link.linker;
    if (program->format == FORMAT_ELF && (linker == LINKER_LLD || linker == LINKER_APPLE))
        fail("%s: --linker %s is for Mach-O; no ELF linker merges categories",
             program->objects.items[0]->path, linker_name(linker));
    struct launch *launch = plan_launch(predict_process(program, study->link));
    launch->link_order_is_open =
        (linker == LINKER_UNSTATED || linker == LINKER_APPLE) && program->format == FORMAT_MACHO;
    APPEND(study->launches, launch);
    remark_on_count(study, REMARK_PREDICTED, program->planned->modules.items[0]->needs.count);
    string_vector classes =
        linker == LINKER_APPLE ? unseen_shapes(program->objects) : (string_vector){0};
    if (classes.count)
        APPEND(study->remarks, (struct remark){.kind = REMARK_UNSEEN_SHAPES, .choices = classes});
}

struct study *study_program(const struct program *program, struct link_options link) {
    struct study *study = NEW(struct study);
    *study = (struct study){.program = program, .link = link, .is_predicted = program->planned};
    FOR_EACH (earlier, program->remarks)
        APPEND(study->remarks, earlier);
    progress("ordering classes and categories");
    if (study->is_predicted)
        add_prediction(study);
    launch_vector launches = plan_launches(program->processes);
    FOR_EACH (launch, launches)
        APPEND(study->launches, launch);
    remark_on_dependencies(study);
    if (program->format == FORMAT_MACHO)
        remark_on_system(study);
    if (program->format == FORMAT_MACHO && rests_on_dyld(study))
        remark(study, REMARK_DYLD_ORDER, NULL, NULL);
    FOR_EACH (unread, program->unread)
        remark(study, REMARK_UNREAD, unread.path, unread.reason);
    return study;
}
