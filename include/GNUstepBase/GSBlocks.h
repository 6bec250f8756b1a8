// Replaces GNUstep's header of this name, which declares the blocks runtime's functions as weak.
#include <GNUstepBase/GSVersionMacros.h>
