// Two classes, each the superclass of the other.
#include "../by_hand.h"

extern struct pair egg;
struct pair hen = {PAIR_UNDER(hen, CLASS_OF(egg), (Class)&egg.meta, "Hen", 0)};
struct pair egg = {PAIR_UNDER(egg, CLASS_OF(hen), (Class)&hen.meta, "Egg", 0)};
LIST_IN(objc_classlist, hen);
LIST_IN(objc_classlist, egg);
