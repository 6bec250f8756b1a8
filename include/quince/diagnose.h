// For test runners and other tools that explain a failure: stacks with method names, and the
// references between objects. Apple's runtime has nothing like it.
#ifndef QUINCE_DIAGNOSE_H
#define QUINCE_DIAGNOSE_H

#include <objc/runtime.h>

// ---- Stacks. These three wait for no lock and use no heap, so a signal handler may call them.

// Stores the calling thread's frames, its caller's first, and returns how many it stored. Each
// address lies within the instruction that the frame is at, so addr2line gives the right line.
OBJC_EXPORT unsigned quince_captureStack(const void **frames, unsigned capacity);

// Puts the name of the function around `address` in `name`, cut to fit: "-[Shop(Sales) open]" or
// "main". If it has none, `name` is empty and the result is false.
OBJC_EXPORT bool quince_getCodeName(const void *address, char *name, size_t size);

// Writes a line for each frame to a file descriptor: "    #0 -[Shop open] (app+0x11c4)".
OBJC_EXPORT void quince_writeStack(int file, const void *const *frames, unsigned count);

// ---- References

enum quince_reference_kind {
    QUINCE_REFERENCE_IVAR,           // An ivar that ARC holds strongly.
    QUINCE_REFERENCE_ASSOCIATION,    // An associated value that was retained or copied.
    QUINCE_REFERENCE_CAPTURE,        // An object or block that a block captured strongly.
    QUINCE_REFERENCE_BLOCK_VARIABLE, // The value of a strong __block variable that it captured.
    QUINCE_REFERENCE_MANUAL_IVAR,    // Without ARC: the ivar of a retain or copy property.
};

struct quince_reference {
    enum quince_reference_kind kind;
    __unsafe_unretained id target; // Never nil. It may be a class, a block or a tagged pointer.
    const char *ivar;              // The name of an ivar, or else null.
    const void *key;               // The key of an association.
    const void *place;             // Where it is stored; null for an association. Blocks that
                                   // share a __block variable share the one reference.
};

typedef void (*quince_reference_visitor)(const struct quince_reference *reference, void *context);

// Calls `visit`, with no lock held, for each reference by which an object or a heap block keeps
// another alive. It sends no message and retains nothing, so no other thread may be changing the
// object. What a collection or a C++ member holds is not included.
OBJC_EXPORT void quince_visitReferences(id object, quince_reference_visitor visit, void *context);

// The function behind a block, whose name says where the block was written.
OBJC_EXPORT const void *quince_getBlockCode(id block);

// ---- Lives

typedef void (*quince_object_observer)(void *object);

// From now on `born` hears of each object that the runtime allocates and each block that it copies
// to the heap, and `dying` of each just before its memory is freed, whenever it was born. They run
// on any thread with no lock held, and must not message the object. Null ends the observation.
OBJC_EXPORT void quince_observeObjects(quince_object_observer born, quince_object_observer dying);

#endif
