// Replaces GNUstep's NSObject.m. The root class is the runtime's, which allocates and counts. This
// category adds what needs strings, exceptions or coders, and the functions that GNUstep calls.
#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/signature.h"

const char quince_foundation = 0;

id NSAllocateObject(Class cls, NSUInteger extraBytes, NSZone *zone) {
    return class_createInstance(cls, extraBytes);
}

void NSDeallocateObject(id object) {
    object_dispose(object);
}

// The isa is not copied, since it holds the count.
id NSCopyObject(id object, NSUInteger extraBytes, NSZone *zone) {
    return object_copy(object, extraBytes);
}

BOOL NSShouldRetainWithZone(id object, NSZone *zone) {
    return YES;
}

void NSIncrementExtraRefCount(id object) {
    _objc_rootRetain(object);
}

BOOL NSDecrementExtraRefCountWasZero(id object) {
    return _objc_rootReleaseWasZero(object);
}

NSUInteger NSExtraRefCount(id object) {
    return _objc_rootRetainCount(object) - 1;
}

NSUInteger GSPrivateMemorySize(id object, NSHashTable *counted);

NSUInteger GSPrivateMemorySize(id object, NSHashTable *counted) {
    return NSHashInsertIfAbsent(counted, object) ? 0
                                                 : class_getInstanceSize(object_getClass(object));
}

void raise_unrecognized(id receiver, SEL selector) {
    bool is_class = object_isClass(receiver);
    raise_formatted(NSInvalidArgumentException, @"%c[%s %s]: unrecognized selector sent to %s %p",
                    is_class ? '+' : '-', object_getClassName(receiver), sel_getName(selector),
                    is_class ? "class" : "instance", (void *)receiver);
}

@interface QuinceContentProxy : NSProxy {
  @public
    id<NSDiscardableContent, NSObject> owner;
}
@end

@implementation QuinceContentProxy

- (id)forwardingTargetForSelector:(SEL)selector {
    return owner;
}

- (void)dealloc {
    [owner endContentAccess];
    [owner release];
    [super dealloc];
}

@end

@implementation NSObject (Foundation)

+ (NSString *)description {
    return NSStringFromClass(self);
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<%s: %p>", class_getName([self class]), (void *)self];
}

- (NSString *)className {
    return NSStringFromClass([self class]);
}

// GNUstep allocates buffers from an object's zone.
+ (NSZone *)zone {
    return NSDefaultMallocZone();
}

- (NSZone *)zone {
    return NSDefaultMallocZone();
}

- (id)autoContentAccessingProxy {
    id object = self;
    if (![object conformsToProtocol:@protocol(NSDiscardableContent)] ||
        ![object beginContentAccess])
        return nil;
    QuinceContentProxy *proxy = [QuinceContentProxy alloc];
    proxy->owner = [object retain];
    return [proxy autorelease];
}

// ---- Messages that have no method

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return signature_of_method(self, selector);
}

+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return signature_of_method(object_getClass(self), selector);
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return signature_of_method(object_getClass(self), selector);
}

+ (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

// ---- Coding

+ (NSInteger)version {
    return class_getVersion(self);
}

+ (void)setVersion:(NSInteger)version {
    class_setVersion(self, (int)version);
}

- (Class)classForCoder {
    return [self class];
}

- (Class)classForArchiver {
    return [self classForCoder];
}

- (id)replacementObjectForCoder:(NSCoder *)coder {
    return self;
}

- (id)replacementObjectForArchiver:(NSArchiver *)archiver {
    return [self replacementObjectForCoder:(NSCoder *)archiver];
}

- (id)awakeAfterUsingCoder:(NSCoder *)coder {
    return self;
}

@end

static void ignore_load(id self, SEL _cmd) {}

static void raise_mutation(id collection) {
    raise_formatted(NSGenericException,
                    @"*** Collection <%s: %p> was mutated while being enumerated.",
                    object_getClassName(collection), (void *)collection);
}

__attribute__((constructor)) static void complete_root_classes(void) {
    // Much code says [super load]. A +load in a category would be run, and counted, at every
    // launch.
    class_addMethod(METACLASS(NSObject), @selector(load), (IMP)ignore_load, "v16@0:8");
    objc_setEnumerationMutationHandler(raise_mutation);
}
