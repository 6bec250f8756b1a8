// The kernel's header has a field named __unused, which <sys/cdefs.h> makes a macro.
#pragma GCC system_header
#include <features.h>
#pragma push_macro("__unused")
#undef __unused
#include_next <asm/stat.h>
#pragma pop_macro("__unused")
