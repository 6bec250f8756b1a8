// The C library's header. A Mac shows dladdr and RTLD_DEFAULT without _GNU_SOURCE.
#pragma GCC system_header
#include <features.h>
#pragma push_macro("__USE_GNU")
#undef __USE_GNU
#define __USE_GNU 1
#include_next <dlfcn.h>
#pragma pop_macro("__USE_GNU")
