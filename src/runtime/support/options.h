// The environment switches (R82).
#pragma once

#include "runtime/support/base.h"

// X(name without its OBJC_ prefix, help)
#define OPTIONS(X)                                                                    \
    X(PRINT_IMAGES, "log each image as it is mapped and unloaded")                    \
    X(PRINT_LOAD_METHODS, "log each +load as it is queued and called")                \
    X(PRINT_INITIALIZE_METHODS, "log the start and end of each +initialize")          \
    X(PRINT_RESOLVED_METHODS, "log methods that a resolver supplies")                 \
    X(PRINT_CLASS_SETUP, "log classes being realized and categories being attached")  \
    X(PRINT_IVAR_SETUP, "log ivars that slide because a superclass grew")             \
    X(PRINT_REPLACED_METHODS, "log methods that a category hides")                    \
    X(DEBUG_DUPLICATE_CLASSES, "report two classes with one name")                    \
    X(DEBUG_WEAK_ERRORS, "report weak variables that were written directly")          \
    X(DEBUG_MISSING_POOLS, "report, and leak, objects autoreleased outside any pool") \
    X(DEBUG_NIL_SYNC, "report @synchronized(nil)")                                    \
    X(DEBUG_SYNC_ERRORS, "report objc_sync_exit by a thread that lacks the lock")     \
    X(DEBUG_DONT_CRASH, "on a fatal error, exit with status 1 instead of aborting")   \
    X(DISABLE_OBJECT_CACHE, "give the memory of each object back to malloc at once")  \
    X(DISABLE_TAG_OBFUSCATION, "leave the payload of tagged pointers unscrambled")    \
    X(DISABLE_INITIALIZE_FORK_SAFETY, "let the child of a multithreaded fork start +initialize")

// Those that Foundation reads on a Mac. X(name, variable, help)
#define FOUNDATION_OPTIONS(X)                                                              \
    X(ZOMBIES, "NSZombieEnabled", "keep deallocated objects, and report messages to them") \
    X(DEALLOCATE_ZOMBIES, "NSDeallocateZombies", "free the memory of zombies all the same")

#define OPTION_ENUMERATOR(name, ...) name,
enum option { OPTIONS(OPTION_ENUMERATOR) FOUNDATION_OPTIONS(OPTION_ENUMERATOR) OPTION_COUNT };

enum option_level { OPTION_OFF, OPTION_ON_BY_DEFAULT, OPTION_ON, OPTION_FATAL };

// Written once, before any other work.
HIDDEN extern uint8_t option_levels[OPTION_COUNT];

INLINE bool option_on(enum option option) {
    return UNLIKELY(option_levels[option] != OPTION_OFF);
}

void options_read(void);
