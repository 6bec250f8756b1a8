// A category with +load on a Swift class.
#include "../by_hand.h"

ANSWER_FUNCTION(load)

static struct pair swift = {PAIR(swift, "Native", CLASS_IS_SWIFT_STABLE)};
LIST_IN(objc_classlist, swift);

METHOD_LIST(class_methods, 1, METHOD("load", load));
static struct category category = {"Loading", CLASS_OF(swift), NULL, &class_methods};
LIST_IN(objc_catlist, category);
LIST_IN(objc_nlcatlist, category);
