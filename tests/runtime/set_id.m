// A program of its own, so that it can be skipped for a user who cannot change group.
#include "support.h"

#include <objc/objc-sync.h>
#include <unistd.h>

// The kernel treats an exec with differing groups as it does that of a set-group-id file.
CASE(a_set_id_program_ignores_the_switches, "R82", .environment = "OBJC_DEBUG_NIL_SYNC=fatal") {
    if (getegid() == getgid()) {
        if (setegid(getgid() + 1) != 0)
            SKIP("this user cannot change group");
        execl(image_path("set_id"), "set_id", __func__, NULL);
        FAIL("cannot run itself again");
    }
    CHECK_TEXT(getenv("OBJC_DEBUG_NIL_SYNC"), "fatal");
    objc_sync_enter(nil);
}
