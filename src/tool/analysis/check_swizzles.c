// Swizzles that meet other swizzles or categories, and +load methods that run twice.
#include "tool/analysis/findings.h"

#include "tool/analysis/launch_code.h"
#include "tool/analysis/steps.h"
#include "tool/analysis/system_classes.h"
#include "tool/code/function.h"
#include "tool/support/text.h"

// Apple's compiler links this into whatever is built for an old system, and it acts only there.
static bool is_toolchains(const struct swizzle *swizzle) {
    return same(swizzle->reached_from, "+[__ARCLite__ load]");
}

// SDKs learn the class of these delegates at run time, but an app has just one of each.
static bool is_of_the_apps_delegate(struct method_name method) {
    return method.side == SIDE_INSTANCE && ends_with(method.selector, ":") &&
           (after(method.selector, "application") ||
            after(method.selector, "userNotificationCenter:"));
}

// The capitals that begin a class's name, as FIR does in "-[FIRAuthProxy start]". Null if there are
// none, or if the function is no method of its vendor's own class.
static const char *class_prefix(const char *function) {
    const char *name = strchr(function, '[');
    size_t length = name ? strspn(name + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    return length > 2 && !strchr(name, '(') ? arena_copy(name + 1, length - 1) : NULL;
}

// A vendor makes its own modules share the app's delegate.
static bool are_rivals(const struct swizzle *a, const struct swizzle *b) {
    const char *prefix = a->method.class_name ? NULL : class_prefix(a->by);
    return !same_owner(a->image, b->image) && !(prefix && same(prefix, class_prefix(b->by)));
}

// The category that takes the place of the method before any swizzle does. Its label is null if
// none.
static struct definition replacing_category(struct study *study, const struct launch *launch,
                                            const struct swizzle *swizzle) {
    struct method_name method = swizzle->method;
    const struct class_node *node =
        method.class_name ? find_class(launch, method.class_name) : NULL;
    if (!node)
        return (struct definition){0};
    definition_vector definitions = find_definitions(study, node, method.side, method.selector);
    if (!definitions.count || definitions.items[0].layer.module->is_system)
        return (struct definition){0};
    struct definition winner = definitions.items[0];
    // Of a class that is not here, another owner would not swizzle what the class did not have.
    bool replaces_unseen = !node->def && (!same_owner(winner.image, swizzle->image) ||
                                          system_definer(node->name, method.side, method.selector));
    return definitions.count > 1 || replaces_unseen ? winner : (struct definition){0};
}

static void check_method(struct study *study, const struct launch *launch, swizzle_vector swizzles,
                         finding_vector *findings) {
    struct swizzle first = swizzles.items[0], last = swizzles.items[swizzles.count - 1];
    string_vector swizzlers = {0}, owners = {0};
    bool has_rivals = false, is_all_at_launch = true;
    FOR_EACH (swizzle, swizzles) {
        APPEND(swizzlers, format("%s in %s", swizzle.by, swizzle.image.owner));
        if (!contains(owners, swizzle.image.owner))
            APPEND(owners, swizzle.image.owner);
        has_rivals |= are_rivals(&swizzle, &first);
        is_all_at_launch &= swizzle.is_at_launch;
    }
    struct definition category = replacing_category(study, launch, &first);
    if (!has_rivals && !category.label)
        return;
    struct fact rivalry = FACT(
        is_all_at_launch ? FACT_SWIZZLED_IN_TURN : FACT_SWIZZLED_IN_OPEN_ORDER, .names = swizzlers);
    struct fact replaced = FACT(FACT_SWIZZLES_A_CATEGORY, .subject = category.label,
                                .file = category.image.owner, .names = swizzlers);
    struct finding *finding = add_finding(
        findings, RULE_SWIZZLE_CLASH, first.name, last.image, has_rivals ? rivalry : replaced,
        has_rivals ? FACT_ADVICE_CHAIN_SWIZZLES : FACT_ADVICE_REMOVE_CATEGORY_METHOD);
    finding->is_settled = first.method.class_name && (is_all_at_launch || !has_rivals);
    finding->swizzlers = owners;
    if (!first.method.class_name)
        APPEND(finding->reasons, FACT(FACT_CLASS_IS_LIKELY_DELEGATE));
    if (has_rivals && category.label)
        APPEND(finding->reasons, replaced);
    if (!category.label)
        finding->cause = FACT(FACT_CAUSE_SWIZZLERS);
}

// With one owner, a swizzle can meet only a category that the earlier checks have found.
static bool may_clash(struct study *study, const struct launch *launch, finding_vector earlier) {
    const struct launch_code *code = code_of(study, launch);
    FOR_EACH (unit, code->scope.units)
        if (study->evidence ||
            !same_owner(location_of(unit->image), location_of(code->scope.units.items[0]->image)))
            return true;
    FOR_EACH (finding, earlier)
        if (finding.rule == &rules[RULE_METHOD_CLASH] ||
            finding.rule == &rules[RULE_SYSTEM_OVERRIDE])
            return true;
    return false;
}

void check_swizzles(struct study *study, const struct launch *launch, finding_vector *findings) {
    if (!may_clash(study, launch, *findings))
        return;
    swizzle_vector all = launch_swizzles(study, launch);
    VECTOR(swizzle_vector *) methods = {0};
    struct table by_name = {0};
    FOR_EACH (swizzle, all) {
        if (!swizzle.method.selector || is_toolchains(&swizzle) ||
            (!swizzle.method.class_name && !is_of_the_apps_delegate(swizzle.method)))
            continue;
        swizzle_vector **same_method = (swizzle_vector **)table_place(&by_name, swizzle.name);
        if (!*same_method)
            APPEND(methods, *same_method = NEW(swizzle_vector));
        APPEND(**same_method, swizzle);
    }
    FOR_EACH (swizzles, methods)
        check_method(study, launch, *swizzles, findings);
}

static bool sends_load_to_super(struct code_place load) {
    const struct function *function = function_at(load);
    FOR_EACH (call, function->calls)
        if (call->is_to_super && same(call->selector, "load"))
            return true;
    return false;
}

// A message finds a +load as it finds any method, so a category's hides the class's own.
static void check_super_load(struct study *study, const struct launch *launch, struct turn turn,
                             finding_vector *findings) {
    for (const struct class_node *node = next_in_lookup(launch, turn.node); node;
         node = next_in_lookup(launch, node)) {
        definition_vector definitions = find_definitions(study, node, SIDE_CLASS, "load");
        if (!definitions.count || definitions.items[0].layer.module->is_system)
            continue;
        struct step_facts step = describe_turn(study, launch, turn);
        add_finding(findings, RULE_SUPER_LOAD, written_name(step), step.image,
                    FACT(FACT_SENDS_SUPER_LOAD,
                         .subject = method_label(SIDE_CLASS, definitions.items[0].label, "load"),
                         .file = definitions.items[0].image.owner),
                    FACT_ADVICE_REMOVE_SUPER_LOAD);
        return;
    }
}

void check_super_loads(struct study *study, const struct launch *launch, finding_vector *findings) {
    const struct launch_code *code = code_of(study, launch);
    FOR_EACH (step, launch->steps) {
        if (!step.turn || !means_of(study, step_file(step)).sends_load)
            continue;
        struct code_place load = place_in(code, step_file(step), step_address(step));
        if (load.unit && sends_load_to_super(load))
            check_super_load(study, launch, *step.turn, findings);
    }
}
