// Jumping to a label when a condition fails. As in a Mac's release build, nothing is logged.
#ifndef __ASSERTMACROS__
#define __ASSERTMACROS__

#define __Require_Action(condition, label, action) \
    do {                                           \
        if (__builtin_expect(!(condition), 0)) {   \
            action;                                \
            goto label;                            \
        }                                          \
    } while (0)
#define __Require(condition, label) __Require_Action(condition, label, )
#define __Require_Quiet __Require
#define __Require_Action_Quiet __Require_Action
#define __Require_String(condition, label, message) __Require(condition, label)
#define __Require_noErr(error, label) __Require((error) == 0, label)
#define __Require_noErr_Quiet __Require_noErr
#define __Require_noErr_Action(error, label, action) __Require_Action((error) == 0, label, action)
#define __Require_noErr_Action_Quiet __Require_noErr_Action

#define __Check(condition) ((void)0)
#define __Check_noErr(error) ((void)0)
#define __Check_Compile_Time(condition) _Static_assert(condition, #condition)
#define __Verify(condition) ((void)(condition))
#define __Verify_noErr(error) ((void)(error))

#endif
