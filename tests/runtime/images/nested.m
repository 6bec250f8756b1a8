// A bundle with two +load methods in each batch, for opening another image from within them.
#include "support.h"

DECLARE_CLASS(NestedA, NSObject);
@implementation NestedA
NOTE_LOAD("A");
@end

DECLARE_CLASS(NestedB, NSObject);
@implementation NestedB
NOTE_LOAD("B");
@end

@implementation NestedA (Nested)
NOTE_LOAD("A()");
@end

@implementation NestedB (Nested)
NOTE_LOAD("B()");
@end

NOTE_CONSTRUCTOR("nested-constructor");
