// A non-lazy Swift class with a metadata initializer.
#include "../by_hand.h"

static Class finish_layout(Class cls, void *unused) {
    return _objc_realizeClassFromSwift(cls, cls);
}

static struct pair swift = {
    PAIR(swift, "Native", CLASS_IS_SWIFT_STABLE, .flags = RO_HAS_SWIFT_INITIALIZER),
    .initializer = finish_layout};
LIST_IN(objc_classlist, swift);
LIST_IN(objc_nlclslist, swift);
