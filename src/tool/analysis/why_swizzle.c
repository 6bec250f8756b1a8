// The end of a method's story: what replaces it at run time.
#include "tool/analysis/why.h"

#include "tool/analysis/swizzles.h"
#include "tool/support/text.h"

static enum fact_kind kind_of(const struct swizzle *swizzle) {
    if (!swizzle->method.class_name)
        return FACT_MAY_BE_SWIZZLED;
    return swizzle->is_at_launch ? FACT_SWIZZLED_AT_LAUNCH : FACT_SWIZZLED_LATER;
}

void state_swizzles(struct study *study, const struct launch *launch, struct question question,
                    const char *definer, struct answer *answer) {
    swizzle_vector swizzles = launch_swizzles(study, launch);
    size_t count = 0;
    FOR_EACH (swizzle, swizzles) {
        struct method_name method = swizzle.method;
        if (method.side != question.side || !same(method.selector, question.selector) ||
            (method.class_name && !same(method.class_name, question.class_name) &&
             !same(method.class_name, definer)))
            continue;
        STATE(answer, kind_of(&swizzle), .is_inferred = true, .subject = swizzle.by,
              .file = swizzle.image.owner, .other = swizzle.reached_from,
              .number = swizzle.position);
        if (swizzle.stand_in)
            STATE(answer, FACT_SWIZZLE_GIVES_CODE, .subject = swizzle.stand_in);
        count += method.class_name != NULL;
    }
    if (!count)
        return;
    if (same(answer->verdict, "undefined")) {
        answer->verdict = "swizzled";
        answer->headline = FACT(FACT_METHOD_IS_SWIZZLED, .subject = question.text, .number = count);
        if (answer->advice.kind == FACT_ADVICE_SIMILAR_NAME)
            answer->advice = FACT(FACT_NONE);
    } else if (answer->headline.kind == FACT_METHOD_RUNS) {
        answer->headline.kind = FACT_METHOD_RUNS_UNTIL_SWIZZLED;
    }
}

bool is_swizzled(struct study *study, const char *class_name) {
    swizzle_vector swizzles = list_swizzles(study);
    FOR_EACH (swizzle, swizzles)
        if (same(swizzle.method.class_name, class_name))
            return true;
    return false;
}
