// Frameworks that an app embeds for their categories, and that nothing links. A category defines no
// symbol, so a linker that drops unused libraries drops these.
#include "tool/analysis/findings.h"

#include "tool/analysis/system_classes.h"
#include "tool/model/counts.h"
#include "tool/support/text.h"

static void strike_methods(struct table *selectors, const struct members *members) {
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, members->methods[side])
            if (table_get(selectors, method.name))
                *table_place(selectors, method.name) = NULL;
}

// The selectors that loaded code refers to and that no loaded class or category defines, each with
// an image that refers to it.
static struct table unanswered_selectors(const struct study *study) {
    struct table selectors = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules) {
        if (module->is_system || module->image->kind == IMAGE_PREDICTED)
            continue;
        string_vector referenced = referenced_selectors(module->image);
        FOR_EACH (selector, referenced)
            *table_place(&selectors, selector) = module->image;
    }
    FOR_EACH (module, modules) {
        FOR_EACH (class_def, module->image->classes)
            strike_methods(&selectors, &class_def->members);
        FOR_EACH (category, module->image->categories)
            strike_methods(&selectors, &category->members);
    }
    return selectors;
}

static void check_category(const struct image *framework, const struct category_def *category,
                           const struct table *unanswered, finding_vector *findings) {
    const char *class_name = category->target.name;
    struct fact reason = FACT(FACT_FRAMEWORK_UNLINKED, .file = framework->name);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, category->members.methods[side]) {
            const struct image *sender = table_get(unanswered, method.name);
            if (!sender || !can_clash(side, method.name) ||
                system_definer(class_name, side, method.name))
                continue;
            reason.other = sender->name;
            APPEND(reason.names, method_label(side, class_name, method.name));
        }
    }
    if (!reason.names.count)
        return;
    struct finding *finding =
        add_finding(findings, RULE_UNLINKED_CATEGORY, source_label(class_name, category->name),
                    location_of(framework), reason, FACT_ADVICE_LINK_FRAMEWORK);
    finding->cause = FACT(FACT_CAUSE_FRAMEWORK_UNLINKED, .subject = framework->name);
    finding->flag = "-needed_framework";
    finding->edition = SECOND_EDITION;
    finding->is_settled = false; // The app may open it.
}

void check_embedded(struct study *study, finding_vector *findings) {
    if (!study->program->embedded.count)
        return;
    struct table unanswered = unanswered_selectors(study);
    FOR_EACH (framework, study->program->embedded)
        FOR_EACH (category, framework->categories)
            if (!category->target.local) // The app has no object of a class that is not loaded.
                check_category(framework, category, &unanswered, findings);
}
