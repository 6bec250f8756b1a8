#include "tool/code/roles.h"

#include "tool/code/hierarchy.h"
#include "tool/code/known_calls.h"
#include "tool/support/text.h"

#include <ctype.h>

static const struct implementation *definition_of(struct scope *scope, struct meaning method) {
    if (!method.text)
        return NULL;
    if (method.class_name)
        return find_implementation(scope, method.class_name,
                                   method.is_meta ? SIDE_CLASS : SIDE_INSTANCE, method.text);
    implementation_vector all = implementations_of(scope, method.text);
    return all.count == 1 ? all.items[0] : NULL;
}

bool adds_method(struct frame *frame, struct meaning method) {
    FOR_EACH (call, frame->function->calls) {
        if (!spend(frame->function->place, 1) || !same(call->name, "class_addMethod"))
            continue;
        struct meaning selector = evaluate_briefly(MANNER_AGREE, frame, argument_of(call, 1));
        if (same(as_text(selector).text, method.text))
            return true;
    }
    return false;
}

// Whether `longer` is `shorter` with letters put in, as sdk_setTitle: and setSdkTitle: are.
static bool is_named_after(const char *longer, const char *shorter) {
    if (!longer || !shorter || strlen(longer) <= strlen(shorter))
        return false;
    for (; *longer; longer++) {
        if (tolower((unsigned char)*longer) == tolower((unsigned char)*shorter))
            shorter++;
        else if (*longer == ':')
            return false;
    }
    return !*shorter;
}

bool stands_in_for(struct frame *frame, struct meaning a, struct meaning b) {
    struct scope *scope = frame->function->place.unit->scope;
    if (is_named_after(a.text, b.text) || is_named_after(b.text, a.text))
        return strlen(a.text) > strlen(b.text);
    const struct implementation *first = definition_of(scope, a), *second = definition_of(scope, b);
    if (a.text && same(a.text, b.text) && (!a.class_name || !b.class_name))
        return a.class_name && first;
    bool is_one_class = same(a.class_name, b.class_name);
    if (first && second)
        return first->category && !second->category;
    if (first)
        return b.text || first->category || !is_one_class;
    if (second)
        return !a.text && !second->category && is_one_class;
    return b.text && (!a.text || (adds_method(frame, a) && !adds_method(frame, b)));
}

bool may_be_one_method(struct meaning a, struct meaning b) {
    return same(a.text, b.text) && a.is_meta == b.is_meta &&
           (!a.class_name || !b.class_name || same(a.class_name, b.class_name));
}

bool keeps_old_code(struct frame *frame, struct meaning method) {
    FOR_EACH (call, frame->function->calls) {
        struct inquiry inquiry = brief_inquiry(MANNER_AGREE);
        struct meaning code;
        if (spend(frame->function->place, 1) && takes_implementation(call) &&
            find_known_result(&inquiry, frame, call, &code) && may_be_one_method(code, method))
            return true;
    }
    return false;
}
