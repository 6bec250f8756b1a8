// A program of pure Objective-C, and C++ that arrives by dlopen.
#include "support.h"

#include <dlfcn.h>

// ASan looks for the C++ library only at launch.
#if !__has_feature(address_sanitizer)
static void pass_through(void (*body)(void)) {
    @try {
        body();
    } @catch (id exception) {
        note("id");
    } @finally {
        note("finally");
    }
}

static void throw_object(void) {
    @throw [NSObject class];
}

CASE(cxx_can_arrive_after_the_first_exception, "R68") {
    pass_through(throw_object);
    CHECK(SANITIZED || !dlopen("libstdc++.so.6", RTLD_NOW | RTLD_NOLOAD));
    void (*run)(void (*)(void (*)(void))) =
        dlsym(open_image("cxx_plugin.so"), "throw_and_catch_in_plugin");
    run(pass_through);
    pass_through(throw_object);
    CHECK_NOTES("id finally finally range id finally");
}
#endif
