// An older name for the two headers below.
#include <objc/message.h>
#include <objc/runtime.h>
