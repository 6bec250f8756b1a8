#pragma once

struct late_function {
    _Atomic(void *) address;
    const char *name;
};

void *bind_late_function(struct late_function *function);

// A function of ICU's, for the seam to call. Only those that GNUstep calls have stubs.
#define ICU(function) LATE_FUNCTION(function) // ICU's headers add its version to the name.
#define LATE_FUNCTION(function)                                          \
    ({                                                                   \
        static struct late_function late = {.name = #function};          \
        void *address = late.address;                                    \
        (__typeof__(&(function)))(address ?: bind_late_function(&late)); \
    })
