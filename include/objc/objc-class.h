// An old name for the runtime's interface.
#include <objc/message.h>
#include <objc/runtime.h>
