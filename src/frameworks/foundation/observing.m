// The class swizzling behind key-value observing. It replaces GNUstep's NSKVOSwizzling.m, which
// needs libobjc2's hidden classes. GNUstep's NSKVOSupport.m keeps the observers and tells them.
//
// As on a Mac, an observed object of class X becomes an NSKVONotifying_X, a subclass that is made
// once and that still answers X to -class. For each observed key the subclass overrides X's
// mutators, and sends willChange... and didChange... around them. The object gets its class back
// when its last observer goes.
#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/signature.h"

// The part of NSKVOSupport.m's classes that is used here.
@interface _NSKVOKeyObserver : NSObject
@property(assign) id object;
@property(retain) _NSKVOKeyObserver *restOfKeypathObserver;
@property(retain) NSArray *dependentObservers;
@property BOOL isRemoved;
@end

@interface _NSKVOKeypathObserver : NSObject
@property NSKeyValueObservingOptions options;
@property(retain) NSMutableDictionary *pendingChange;
@end

@interface _NSKVOObservationInfo : NSObject
- (bool)isEmpty;
@end

void _NSKVOEnsureKeyWillNotify(id object, NSString *key);

// Held while a subclass is made or changed, and while an object changes its class. It is
// recursive, since looking for a mutator may send the class +resolveInstanceMethod:.
static const char subclasses_lock;
#define WITH_SUBCLASSES_LOCKED @synchronized((id)&subclasses_lock)

// What a mutator changes, and which of its arguments says so.
enum mutation_shape { WHOLE_VALUE, AT_INDEX, AT_INDEXES, ONE_MEMBER, MEMBERS, KEYED_ENTRY };

struct mutator_kind {
    const char *name; // Each * stands for the key, with a capital.
    enum mutation_shape shape;
    unsigned argument;
    NSUInteger change; // An NSKeyValueChange or an NSKeyValueSetMutationKind.
};

static const struct mutator_kind mutator_kinds[] = {
    {"set*:", WHOLE_VALUE, 0, 0},
    {"_set*:", WHOLE_VALUE, 0, 0},
    {"insertObject:in*AtIndex:", AT_INDEX, 3, NSKeyValueChangeInsertion},
    {"insert*:atIndexes:", AT_INDEXES, 3, NSKeyValueChangeInsertion},
    {"removeObjectFrom*AtIndex:", AT_INDEX, 2, NSKeyValueChangeRemoval},
    {"remove*AtIndexes:", AT_INDEXES, 2, NSKeyValueChangeRemoval},
    {"replaceObjectIn*AtIndex:withObject:", AT_INDEX, 2, NSKeyValueChangeReplacement},
    {"replace*AtIndexes:with*:", AT_INDEXES, 2, NSKeyValueChangeReplacement},
    {"add*Object:", ONE_MEMBER, 2, NSKeyValueUnionSetMutation},
    {"add*:", MEMBERS, 2, NSKeyValueUnionSetMutation},
    {"remove*Object:", ONE_MEMBER, 2, NSKeyValueMinusSetMutation},
    {"remove*:", MEMBERS, 2, NSKeyValueMinusSetMutation},
    {"intersect*:", MEMBERS, 2, NSKeyValueIntersectSetMutation},
};

static const struct mutator_kind dictionary_mutator_kinds[] = {
    {"setObject:forKey:", KEYED_ENTRY, 3, 0},
    {"removeObjectForKey:", KEYED_ENTRY, 2, 0},
};

// One overridden method.
struct mutator {
    const struct mutator_kind *kind;
    Class original;
    SEL selector;
    NSString *key;
    struct mutator *next;
};

static struct mutator *all_mutators; // So that a leak check can reach them.

static void mutate_and_notify(ffi_cif *interface, void *result, void **arguments, void *context) {
    const struct mutator *mutator = context;
    const struct mutator_kind *kind = mutator->kind;
    id object = *(id *)arguments[0];
    void *detail = arguments[kind->argument];
    // It is looked up each time, since it may have been swizzled.
    IMP method = class_getMethodImplementation(mutator->original, mutator->selector);
    NSString *key = kind->shape == KEYED_ENTRY ? *(id *)detail : mutator->key;

    if (kind->shape == AT_INDEX || kind->shape == AT_INDEXES) {
        NSIndexSet *indexes = kind->shape == AT_INDEXES
                                  ? *(id *)detail
                                  : [NSIndexSet indexSetWithIndex:*(NSUInteger *)detail];
        [object willChange:kind->change valuesAtIndexes:indexes forKey:key];
        ffi_call(interface, method, result, arguments);
        [object didChange:kind->change valuesAtIndexes:indexes forKey:key];
    } else if (kind->shape == ONE_MEMBER || kind->shape == MEMBERS) {
        NSSet *members =
            kind->shape == MEMBERS ? *(id *)detail : [NSSet setWithObject:*(id *)detail];
        [object willChangeValueForKey:key withSetMutation:kind->change usingObjects:members];
        ffi_call(interface, method, result, arguments);
        [object didChangeValueForKey:key withSetMutation:kind->change usingObjects:members];
    } else {
        [object willChangeValueForKey:key];
        ffi_call(interface, method, result, arguments);
        [object didChangeValueForKey:key];
    }
}

static SEL mutator_selector(const struct mutator_kind *kind, const char *key) {
    char *name = allocate_zeroed(strlen(kind->name) + 2 * strlen(key) + 1), *end = name;
    for (const char *next = kind->name; *next; next++) {
        if (*next == '*') {
            char *start = end;
            end = stpcpy(end, key);
            *start = (char)toupper((unsigned char)*start);
        } else {
            *end++ = *next;
        }
    }
    SEL selector = sel_registerName(name);
    free(name);
    return selector;
}

// Whether the method takes what this kind of mutator is given. -addObserver: need be no mutator.
static bool has_shape(const struct signature *signature, const struct mutator_kind *kind) {
    if (kind->shape == WHOLE_VALUE)
        return signature->count == 3;
    if (kind->argument >= signature->count)
        return false;
    char code = signature->arguments[kind->argument].code;
    return kind->shape == AT_INDEX ? code == 'Q' || code == 'q' : code == '@';
}

static void override_mutator(Class subclass, const struct mutator_kind *kind, NSString *key) {
    Class original = class_getSuperclass(subclass);
    SEL selector = mutator_selector(kind, key.UTF8String);
    const char *types = method_getTypeEncoding(class_getInstanceMethod(original, selector));
    if (!types)
        return;
    struct signature *signature =
        signature_inside([NSMethodSignature signatureWithObjCTypes:types]);
    if (!has_shape(signature, kind))
        return;
    struct mutator *mutator = allocate_zeroed(sizeof *mutator);
    *mutator = (struct mutator){kind, original, selector, [key copy], all_mutators};
    all_mutators = mutator;
    class_addMethod(subclass, selector, (IMP)make_closure(signature, mutate_and_notify, mutator),
                    types);
}

// ---- The subclass

static BOOL answer_yes(id self, SEL _cmd) {
    return YES;
}

// The notifying class that `cls` is or descends from, or Nil.
static Class notifying_ancestor(Class cls) {
    Class found = Nil;
    for (; class_respondsToSelector(cls, @selector(_isKVOA)); cls = class_getSuperclass(cls))
        found = cls;
    return found;
}

static bool has_setter(Class cls, NSString *key) {
    for (const struct mutator_kind *kind = mutator_kinds; kind->shape == WHOLE_VALUE; kind++)
        if (class_respondsToSelector(cls, mutator_selector(kind, key.UTF8String)))
            return true;
    return false;
}

static void add_block_method(Class cls, SEL selector, id block) {
    const char *types = method_getTypeEncoding(class_getInstanceMethod(CLASS(NSObject), selector));
    class_addMethod(cls, selector, imp_implementationWithBlock(block), types);
}

static void add_common_methods(Class subclass, Class original) {
    class_addMethod(subclass, @selector(_isKVOA), (IMP)answer_yes, "c16@0:8");
    add_block_method(subclass, @selector(class), ^Class(id object) {
        IMP inherited = class_getMethodImplementation(original, @selector(class));
        Class answer = ((Class(*)(id, SEL))inherited)(object, @selector(class));
        return answer == subclass ? original : answer;
    });
    // A dictionary's goes on to -setObject:forKey:, which notifies.
    if (descends_from(original, CLASS(NSDictionary)))
        return;
    // A key with no setter is stored straight into its variable.
    add_block_method(subclass, @selector(setValue:forKey:), ^(id object, id value, NSString *key) {
        bool notifies = key && !has_setter(original, key) &&
                        [[object class] automaticallyNotifiesObserversForKey:key];
        if (notifies)
            [object willChangeValueForKey:key];
        IMP inherited = class_getMethodImplementation(original, @selector(setValue:forKey:));
        ((void (*)(id, SEL, id, id))inherited)(object, @selector(setValue:forKey:), value, key);
        if (notifies)
            [object didChangeValueForKey:key];
    });
}

static Class notifying_subclass(Class original) {
    static const char subclass_key;
    Class subclass = objc_getAssociatedObject(original, &subclass_key);
    if (subclass)
        return subclass;
    // Two images may each have a class of this name.
    NSMutableString *name =
        [NSMutableString stringWithFormat:@"NSKVONotifying_%s", class_getName(original)];
    while (!(subclass = objc_allocateClassPair(original, name.UTF8String, 0)))
        [name appendString:@"_"];
    add_common_methods(subclass, original);
    objc_registerClassPair(subclass);
    objc_setAssociatedObject(original, &subclass_key, subclass, OBJC_ASSOCIATION_ASSIGN);
    return subclass;
}

// Whether the subclass has yet to override the mutators of this key. From now on it counts as
// having done so.
static bool is_new_key(Class subclass, NSString *key) {
    static const char keys_key;
    NSMutableSet *keys = objc_getAssociatedObject(subclass, &keys_key);
    if (!keys) {
        keys = [NSMutableSet set];
        objc_setAssociatedObject(subclass, &keys_key, keys, OBJC_ASSOCIATION_RETAIN);
    }
    if ([keys containsObject:key])
        return false;
    [keys addObject:[[key copy] autorelease]];
    return true;
}

// A key path may end in a value that never changes, and that may be shared or on no heap.
static bool is_plain_value(id object) {
    Class cls = object_getClass(object);
    return _objc_isTaggedPointer(object) || class_isMetaClass(cls) ||
           descends_from(cls, CLASS(NSString)) || descends_from(cls, CLASS(NSValue)) ||
           descends_from(cls, CLASS(NSNull)) ||
           (descends_from(cls, CLASS(NSDictionary)) &&
            !descends_from(cls, CLASS(NSMutableDictionary)));
}

void _NSKVOEnsureKeyWillNotify(id object, NSString *key) {
    if ([object isProxy])
        object = [object valueForKey:@"self"];
    if (is_plain_value(object) || ![[object class] automaticallyNotifiesObserversForKey:key])
        return;
    WITH_SUBCLASSES_LOCKED {
        Class cls = object_getClass(object), subclass = notifying_ancestor(cls);
        if (!subclass)
            object_setClass(object, subclass = notifying_subclass(cls));
        if (descends_from(cls, CLASS(NSMutableDictionary))) {
            if (is_new_key(subclass, @""))
                for (size_t i = 0; i < COUNT_OF(dictionary_mutator_kinds); i++)
                    override_mutator(subclass, &dictionary_mutator_kinds[i], @"");
        } else if (is_new_key(subclass, key)) {
            for (size_t i = 0; i < COUNT_OF(mutator_kinds); i++)
                override_mutator(subclass, &mutator_kinds[i], key);
        }
    }
}

// Those further along its key path would go on telling of an object that is gone.
static void silence(_NSKVOKeyObserver *observer) {
    if (!observer)
        return;
    observer.isRemoved = YES;
    silence(observer.restOfKeypathObserver);
    for (_NSKVOKeyObserver *dependent in observer.dependentObservers)
        silence(dependent);
}

@implementation _NSKVOObservationInfo (Apple)

- (void)removeObserver:(_NSKVOKeyObserver *)observer {
    id object = observer.object;
    REPLACED(CLASS(_NSKVOObservationInfo), void, id)(self, _cmd, observer);
    WITH_SUBCLASSES_LOCKED {
        // If another library has put a subclass of its own on top, the object keeps both.
        Class cls = object_getClass(object);
        if ([self isEmpty] && notifying_ancestor(cls) == cls)
            object_setClass(object, class_getSuperclass(cls));
    }
}

// GNUstep's raises if the object still has observers. Apple's has let them go since macOS 10.13.
- (void)dealloc {
    NSMutableDictionary *by_key = *(id *)variable_of(self, "_keyObserverMap");
    for (NSArray *observers in by_key.objectEnumerator)
        for (_NSKVOKeyObserver *observer in observers)
            silence(observer);
    [by_key removeAllObjects];
    REPLACED(CLASS(_NSKVOObservationInfo), void)(self, _cmd);
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
}

@end

@implementation NSObject (ObserverRemoval)

// For an observer that is not registered, libraries catch the exception that a Mac raises.
- (void)removeObserver:(id)observer forKeyPath:(NSString *)path context:(void *)context {
    @try {
        REPLACED(CLASS(NSObject), void, id, id, void *)(self, _cmd, observer, path, context);
    } @catch (NSException *exception) {
        if (![exception.reason hasPrefix:@"Cannot remove observer"])
            @throw;
        raise_formatted(NSRangeException, @"%@", exception.reason);
    }
}

@end

@implementation _NSKVOKeypathObserver (Apple)

// An observer may keep the dictionary that it was given before a change. GNUstep would use it
// again.
- (BOOL)popDidChange {
    BOOL is_outermost = REPLACED(CLASS(_NSKVOKeypathObserver), BOOL)(self, _cmd);
    if (is_outermost && self.options & NSKeyValueObservingOptionPrior) {
        NSMutableDictionary *prior = [[self.pendingChange retain] autorelease];
        self.pendingChange = [[prior mutableCopy] autorelease];
        prior[NSKeyValueChangeNotificationIsPriorKey] = @YES;
    }
    return is_outermost;
}

@end
