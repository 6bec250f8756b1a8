// Loads ICU, libxml2, zlib or libm at the first call of one of its functions. Linking them would
// cost every program over five million instructions at launch, and most never call them.
#include "frameworks/foundation/late_libraries.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uvernum.h>

// The variables of libxml2's that GNUstep reads, with the values that they start with.
void *(*xmlMalloc)(size_t) = malloc;
void *(*xmlRealloc)(void *, size_t) = realloc;
void (*xmlFree)(void *) = free;

// A look-up in libicui18n goes on into libicuuc. list_late_functions.cmake has the same prefixes.
static const char *library_of(const char *name) {
    if (name[0] == 'u')
        return "libicui18n.so." U_ICU_VERSION_SHORT;
    if (strstr(name, "xml") || strstr(name, "html"))
        return "libxml2.so.2";
    if (strstr(name, "flate") || !strncmp(name, "gz", 2))
        return "libz.so.1";
    return "libm.so.6";
}

// Threads that race here store the same address. The library stays loaded.
void *bind_late_function(struct late_function *function) {
    void *library = dlopen(library_of(function->name), RTLD_LAZY | RTLD_LOCAL);
    void *address = library ? dlsym(library, function->name) : NULL;
    if (!address) {
        fprintf(stderr, "Foundation needs a library that cannot be loaded: %s\n", dlerror());
        abort();
    }
    function->address = address;
    return address;
}
