// A SEL is the address of the one copy of its name (R2).
#pragma once

#include "runtime/support/lock.h"

// Families of NSObject methods that the runtime performs without a message, until a class
// overrides one of them (R47). The same bits in a class's state say that it still may.
enum shortcut {
    SHORTCUT_COUNTING = 1 << 0,
    SHORTCUT_ALLOC = 1 << 1,
    SHORTCUT_CORE = 1 << 2,
    SHORTCUT_INIT = 1 << 3,
    SHORTCUT_DEALLOC = 1 << 4,
    ALL_SHORTCUTS = (1 << 5) - 1,
};

// The selectors that the runtime itself uses. X(identifier, name, shortcut)
#define KNOWN_SELECTORS(X)                                           \
    X(retain, "retain", SHORTCUT_COUNTING)                           \
    X(release, "release", SHORTCUT_COUNTING)                         \
    X(autorelease, "autorelease", SHORTCUT_COUNTING)                 \
    X(retainCount, "retainCount", SHORTCUT_COUNTING)                 \
    X(tryRetain, "_tryRetain", SHORTCUT_COUNTING)                    \
    X(isDeallocating, "_isDeallocating", SHORTCUT_COUNTING)          \
    X(allowsWeakReference, "allowsWeakReference", SHORTCUT_COUNTING) \
    X(retainWeakReference, "retainWeakReference", SHORTCUT_COUNTING) \
    X(alloc, "alloc", SHORTCUT_ALLOC)                                \
    X(allocWithZone, "allocWithZone:", SHORTCUT_ALLOC)               \
    X(new, "new", SHORTCUT_CORE)                                     \
    X(self, "self", SHORTCUT_CORE)                                   \
    X(class, "class", SHORTCUT_CORE)                                 \
    X(isKindOfClass, "isKindOfClass:", SHORTCUT_CORE)                \
    X(respondsToSelector, "respondsToSelector:", SHORTCUT_CORE)      \
    X(init, "init", SHORTCUT_INIT)                                   \
    X(dealloc, "dealloc", SHORTCUT_DEALLOC)                          \
    X(load, "load", 0)                                               \
    X(initialize, "initialize", 0)                                   \
    X(resolveInstanceMethod, "resolveInstanceMethod:", 0)            \
    X(resolveClassMethod, "resolveClassMethod:", 0)                  \
    X(cxx_construct, ".cxx_construct", 0)                            \
    X(cxx_destruct, ".cxx_destruct", 0)                              \
    X(copy, "copy", 0)                                               \
    X(copyWithZone, "copyWithZone:", 0)                              \
    X(mutableCopyWithZone, "mutableCopyWithZone:", 0)                \
    X(noteAssociatedObjects, "_noteAssociatedObjects", 0)

#define KNOWN_ENUMERATOR(identifier, name, shortcut) KNOWN_##identifier,
enum { KNOWN_SELECTORS(KNOWN_ENUMERATOR) KNOWN_SELECTOR_COUNT };

struct known_selector {
    _Alignas(8) char name[23];
    uint8_t shortcut;
};

// The first KNOWN_SELECTOR_COUNT selectors to be registered.
HIDDEN extern const struct known_selector *known_selectors;

#define SELECTOR(identifier) ((SEL)&known_selectors[KNOWN_##identifier])

// The shortcut that an override of `sel` spoils, or 0.
INLINE unsigned selector_shortcut(SEL sel) {
    uintptr_t offset = (uintptr_t)sel - (uintptr_t)known_selectors;
    if (LIKELY(offset >= KNOWN_SELECTOR_COUNT * sizeof *known_selectors))
        return 0;
    return ((const struct known_selector *)sel)->shortcut;
}

// For each of the first letters of a name, by its low bits: the set of known selectors with a
// shortcut that have it there.
enum { TELLING_LETTERS = 3, LETTER_CLASSES = 32 };
HIDDEN extern uint32_t shortcut_candidates[TELLING_LETTERS][LETTER_CLASSES];

unsigned shortcut_among(uint32_t candidates, const char *name);

// As selector_shortcut, for a name that need not be registered. No candidate has ended, or has a
// letter of the class of the final zero, within those letters: so none is read past the end.
INLINE unsigned name_shortcut(const char *name) {
    uint32_t candidates = UINT32_MAX;
#pragma unroll
    for (int i = 0; i < TELLING_LETTERS; i++) {
        candidates &= shortcut_candidates[i][(uint8_t)name[i] % LETTER_CLASSES];
        if (!candidates)
            return 0;
    }
    return shortcut_among(candidates, name);
}

// Names mostly differ within a few letters, sooner than a call of strcmp would begin.
INLINE bool is_same_name(const char *a, const char *b) {
    for (; *a == *b; a++, b++)
        if (!*a)
            return true;
    return false;
}

// Whether `sel` came from the runtime, as opposed to being mere text or no address at all.
bool selector_is_genuine(SEL sel);

// Replaces `count` names, `stride` bytes apart, with their selectors.
void selectors_register(SEL *names, size_t count, size_t stride);

void selectors_start(void);
void selectors_at_fork(enum fork_phase phase);
