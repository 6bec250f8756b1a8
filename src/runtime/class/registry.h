// Which classes exist, under which names, and at which addresses. All under the runtime lock.
#pragma once

#include "runtime/class/class.h"
#include "runtime/class/hashed_name.h"

// From where a class was compiled, or from a stub, to where the class is now.
HIDDEN extern struct table moved_classes;

INLINE Class class_remap(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    Class moved = table_get(&moved_classes, cls);
    return moved ? moved : cls;
}

// Copies an unrealized class to `place`, which stands for it from now on.
void class_move(Class cls, Class place);

// Whether an ancestor is weak-linked and missing, so that the class counts as missing too (R23).
bool class_is_orphan(Class cls);

// For a reference in an image: the class that it stands for, or Nil. A stub stands for itself.
Class class_resolve(Class reference);

// Classes and metaclasses that lie in no image's class list. Each is its own value.
HIDDEN extern struct table dynamic_classes;

void class_add_dynamic(Class cls);
bool class_is_known(Class cls);
void class_require_known(Class cls);

// The class that an unrealized metaclass describes.
Class class_with_metaclass(Class meta);

// The name table takes in the classes of mapped images only when it is consulted.
void class_names_update(void);
Class class_named(const char *name);
Class class_with_name(const struct hashed_name *name);
void class_add_name(Class cls);

// Takes the class out of all of the above.
void class_unregister(Class cls);

// Whether each class must be named as its image is mapped: objc_getFutureClass has promised one
// that no image has defined yet, or a switch asks to be told of them.
bool class_names_are_watched(void);
