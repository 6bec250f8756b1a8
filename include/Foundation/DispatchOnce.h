// An older name for what is now all of dispatch.
#include <dispatch/dispatch.h>
