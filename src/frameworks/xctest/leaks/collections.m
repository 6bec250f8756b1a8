// Only the concrete classes that are known to retain their members are looked into. Another
// subclass may be a view of a second collection, or hold what are not objects.
// Like cycles.m, this file is compiled without ARC.
#import "frameworks/xctest/leaks/collections.h"

#include <objc/runtime.h>

enum shape { LIST, DICTIONARY, HASH_TABLE, MAP_TABLE, POINTER_ARRAY };

static const struct kind {
    const char *concrete, *name;
    enum shape shape;
} kinds[] = {
    {"GSArray", "NSArray", LIST},
    {"GSInlineArray", "NSArray", LIST},
    {"GSMutableArray", "NSMutableArray", LIST},
    {"GSSet", "NSSet", LIST},
    {"GSMutableSet", "NSMutableSet", LIST},
    {"GSCountedSet", "NSCountedSet", LIST},
    {"GSOrderedSet", "NSOrderedSet", LIST},
    {"GSMutableOrderedSet", "NSMutableOrderedSet", LIST},
    {"GSDictionary", "NSDictionary", DICTIONARY},
    {"GSMutableDictionary", "NSMutableDictionary", DICTIONARY},
    {"NSConcreteHashTable", "NSHashTable", HASH_TABLE},
    {"NSConcreteMapTable", "NSMapTable", MAP_TABLE},
    {"NSConcretePointerArray", "NSPointerArray", POINTER_ARRAY},
};

static const struct kind *kind_of(id object) {
    const char *name = object_getClassName(object);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(name, kinds[i].concrete) == 0)
            return &kinds[i];
    return NULL;
}

const char *collection_name(id object) {
    const struct kind *kind = kind_of(object);
    return kind ? kind->name : NULL;
}

static bool retains(NSPointerFunctions *functions) {
    NSPointerFunctions *strong =
        [NSPointerFunctions pointerFunctionsWithOptions:NSPointerFunctionsStrongMemory];
    return functions.acquireFunction == strong.acquireFunction;
}

static void visit_each(NSEnumerator *members, void (^visit)(id)) {
    for (id member; (member = [members nextObject]);)
        visit(member);
}

void collection_visit(id object, void (^visit)(id)) {
    const struct kind *kind = kind_of(object);
    if (!kind)
        return;
    bool isMap = kind->shape == MAP_TABLE;
    if (kind->shape == DICTIONARY || (isMap && retains([object keyPointerFunctions])))
        visit_each([object keyEnumerator], visit);
    if (kind->shape == LIST || kind->shape == DICTIONARY ||
        (isMap && retains([object valuePointerFunctions])) ||
        (kind->shape == HASH_TABLE && retains([object pointerFunctions])))
        visit_each([object objectEnumerator], visit);
    if (kind->shape == POINTER_ARRAY && retains([object pointerFunctions]))
        for (NSUInteger i = 0; i < [object count]; i++)
            if ([object pointerAtIndex:i])
                visit([object pointerAtIndex:i]);
}
