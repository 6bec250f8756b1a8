// How the environment switches are read. What each one prints is tested beside its subject.
#include "support.h"

#include <objc/objc-sync.h>

#define NIL_SYNC "^objc\\[[0-9]+\\]: NIL SYNC DEBUG: "

#define WITH_VALUE(value, ...)                                                       \
    CASE(value_##value, "R82 R83 R85", .environment = "OBJC_DEBUG_NIL_SYNC=" #value, \
         __VA_ARGS__) {                                                              \
        objc_sync_enter(nil);                                                        \
    }

WITH_VALUE(YES, .says = NIL_SYNC);
WITH_VALUE(y, .says = NIL_SYNC);
WITH_VALUE(True, .says = NIL_SYNC);
WITH_VALUE(oN, .says = NIL_SYNC);
WITH_VALUE(warn, .says = NIL_SYNC);
WITH_VALUE(1, .says = NIL_SYNC);
WITH_VALUE(FATAL, .aborts = true, .says = NIL_SYNC);
WITH_VALUE(halt, .aborts = true, .says = NIL_SYNC);
WITH_VALUE(NO, .never_says = ".");
WITH_VALUE(yesterday, .never_says = ".");

CASE(switches_are_read_once, "R82") {
    setenv("OBJC_DEBUG_NIL_SYNC", "YES", 1);
    objc_sync_enter(nil);
}

CASE(help_lists_the_switches, "R82", .environment = "OBJC_HELP=YES",
     .says = "OBJC_PRINT_IMAGES: .*OBJC_DEBUG_MISSING_POOLS: ") {}

CASE(options_lists_those_set, "R82",
     .environment = "OBJC_PRINT_OPTIONS=YES OBJC_DEBUG_NIL_SYNC=YES",
     .says = "OBJC_DEBUG_NIL_SYNC is ", .never_says = "OBJC_PRINT_IMAGES") {}

CASE(lock_errors_can_be_reported, "R85", .environment = "OBJC_DEBUG_SYNC_ERRORS=YES",
     .says = "objc_sync_exit\\(0x10\\) returned error -1\n") {
    objc_sync_exit((id)0x10);
}

CASE(an_abort_can_become_an_exit, "R85", .environment = "OBJC_DEBUG_DONT_CRASH=YES", .status = 1,
     .says = "unrecognized selector.*objc\\[[0-9]+\\]: HALTED\n$") {
    [[NSObject new] who];
}
