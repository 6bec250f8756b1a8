// The C library's header has a field named __used, which <sys/cdefs.h> makes a macro.
#pragma GCC system_header
#include <features.h>
#pragma push_macro("__used")
#undef __used
#include_next <spawn.h>
#pragma pop_macro("__used")
