// Built twice, with SIDE as Left and as Right. It holds only a category.
#include "base.h"

#define QUOTE(word) #word
#define NAME_OF(word) QUOTE(word)

@implementation Base (SIDE)
NOTE_LOAD("Base(" NAME_OF(SIDE) ")");
ANSWER(who, NAME_OF(SIDE));
ANSWER(other, NAME_OF(SIDE));
@end

NOTE_CONSTRUCTOR(NAME_OF(SIDE) "-constructor");
