// Blocks as objects. The loader picks one definition of each blocks symbol for the whole process,
// and it may be another blocks runtime's: so this file reaches them all through the loader, and
// builds the classes in whichever storage won.
#include "runtime/class/registry.h"
#include "runtime/language/block.h"

// ASan would put its red zones after whichever definition won, over that library's other data.
__attribute__((no_sanitize("address"))) void *_NSConcreteStackBlock[32],
    *_NSConcreteGlobalBlock[32], *_NSConcreteMallocBlock[32];

HIDDEN extern struct objc_class stack_block_class __asm__("OBJC_CLASS_$___NSStackBlock__");
HIDDEN extern struct objc_class global_block_class __asm__("OBJC_CLASS_$___NSGlobalBlock__");
HIDDEN extern struct objc_class malloc_block_class __asm__("OBJC_CLASS_$___NSMallocBlock__");

// Another blocks runtime learns through this how to hold captured objects.
EXPORT __attribute__((weak)) void _Block_use_RR(id (*retain)(id), void (*release)(id));

void block_classes_install(void) {
    class_move(&stack_block_class, (Class)_NSConcreteStackBlock);
    class_move(&global_block_class, (Class)_NSConcreteGlobalBlock);
    class_move(&malloc_block_class, (Class)_NSConcreteMallocBlock);
    if (_Block_use_RR)
        _Block_use_RR(objc_retain, objc_release);
}

id objc_retainBlock(id block) {
    return _Block_copy(block);
}
