// The functions that compiled code calls, and those meant for root classes, class libraries and
// other languages' runtimes. Ordinary programs need none of them.
#ifndef _OBJC_INTERNAL_H
#define _OBJC_INTERNAL_H

#include <objc/message.h>
#include <objc/objc.h>
#include <objc/runtime.h>
#include <unwind.h>

#ifdef __OBJC__
#include <objc/NSObject.h>
#endif

// ---- Reference counting, as clang's ARC specification describes it. nil is always accepted.

OBJC_EXPORT id objc_retain(id obj);
OBJC_EXPORT void objc_release(id obj);
OBJC_EXPORT id objc_autorelease(id obj);
OBJC_EXPORT id objc_retainAutorelease(id obj);
OBJC_EXPORT id objc_retainBlock(id block);
OBJC_EXPORT void objc_storeStrong(id *location, id obj);

// A function returns through one of the first two. If its caller passes the result straight to
// one of the others, the object stays out of the pool. Only the unsafe form leaves it unowned.
OBJC_EXPORT id objc_autoreleaseReturnValue(id obj);
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id obj);
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id obj);
OBJC_EXPORT id objc_claimAutoreleasedReturnValue(id obj);
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id obj);

// ---- Weak variables. The init, copy and move forms write to memory that is not yet one.

OBJC_EXPORT id objc_initWeak(id *location, id obj);
OBJC_EXPORT void objc_destroyWeak(id *location);
OBJC_EXPORT void objc_copyWeak(id *to, id *from);
OBJC_EXPORT void objc_moveWeak(id *to, id *from);
OBJC_EXPORT id objc_loadWeakRetained(id *location);

// These store nil for an object that is being deallocated, where the plain forms abort.
OBJC_EXPORT id objc_initWeakOrNil(id *location, id obj);
OBJC_EXPORT id objc_storeWeakOrNil(id *location, id obj);

// ---- Autorelease pools. Popping a token also pops the pools pushed after it.

OBJC_EXPORT void *objc_autoreleasePoolPush(void);
OBJC_EXPORT void objc_autoreleasePoolPop(void *token);
OBJC_EXPORT void *_objc_autoreleasePoolPush(void);
OBJC_EXPORT void _objc_autoreleasePoolPop(void *token);

// Lists this thread's pools on standard error.
OBJC_EXPORT void _objc_autoreleasePoolPrint(void);

// ---- Synthesized accessors. `offset` is that of the instance variable.

OBJC_EXPORT id objc_getProperty(id self, SEL _cmd, ptrdiff_t offset, BOOL atomic);

// `shouldCopy` is 0 to retain, 1 to copy and 2 for a mutable copy.
OBJC_EXPORT void objc_setProperty(id self, SEL _cmd, ptrdiff_t offset, id value, BOOL atomic,
                                  signed char shouldCopy);
OBJC_EXPORT void objc_setProperty_atomic(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic,
                                 BOOL hasStrong);
OBJC_EXPORT void objc_copyCppObjectAtomic(void *to, const void *from,
                                          void (*copy)(void *to, const void *from));

// ---- Each equals the message in its name, and skips the send while nothing overrides NSObject.

OBJC_EXPORT id objc_alloc(Class cls);
OBJC_EXPORT id objc_allocWithZone(Class cls);
OBJC_EXPORT id objc_alloc_init(Class cls);
OBJC_EXPORT id objc_opt_new(Class cls);
OBJC_EXPORT id objc_opt_self(id obj);
OBJC_EXPORT Class objc_opt_class(id obj);
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id obj, Class cls);
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id obj, SEL sel);

// ---- Sends

// As objc_msgSendSuper, but look-up starts at the superclass of `super->super_class`.
OBJC_SEND_FUNCTION(id, objc_msgSendSuper2, struct objc_super *super, SEL op);

// class_getMethodImplementation for the object's class.
OBJC_EXPORT IMP object_getMethodImplementation(id obj, SEL name);

#ifdef __x86_64__
OBJC_SEND_FUNCTION(void, objc_msgSendSuper2_stret, struct objc_super *super, SEL op);
OBJC_EXPORT IMP object_getMethodImplementation_stret(id obj, SEL name);
#endif

// What a compiled class points at until it has a cache.
OBJC_EXPORT struct objc_cache _objc_empty_cache;
OBJC_EXPORT IMP _objc_empty_vtable;

// ---- Exceptions and locks

OBJC_EXPORT _Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions,
                                                      uint64_t exceptionClass,
                                                      struct _Unwind_Exception *exception,
                                                      struct _Unwind_Context *context);

// The type record of @catch (id), and the table whose third entry each such record points at.
OBJC_EXPORT struct objc_typeinfo OBJC_EHTYPE_id;
OBJC_EXPORT const void *objc_ehtype_vtable[];

// objc_sync_enter, except that it returns NO where that would wait.
OBJC_EXPORT BOOL objc_sync_try_enter(id obj);

// ---- NSObject's own behaviour, for other root classes. None accepts nil.

typedef struct _malloc_zone_t *objc_zone_t;

OBJC_EXPORT id _objc_rootAlloc(Class cls);
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, objc_zone_t zone);
OBJC_EXPORT id _objc_rootInit(id obj);
OBJC_EXPORT void _objc_rootDealloc(id obj);
OBJC_EXPORT id _objc_rootRetain(id obj);
OBJC_EXPORT void _objc_rootRelease(id obj);
OBJC_EXPORT id _objc_rootAutorelease(id obj);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id obj);
OBJC_EXPORT bool _objc_rootIsDeallocating(id obj);
OBJC_EXPORT uintptr_t _objc_rootHash(id obj);
OBJC_EXPORT objc_zone_t _objc_rootZone(id obj);

// Releases without sending -dealloc, and says whether the caller now has to.
OBJC_EXPORT bool _objc_rootReleaseWasZero(id obj);

// Retains unless deallocation has begun.
OBJC_EXPORT bool _objc_rootTryRetain(id obj);

// The handler's result stands in for an object that +alloc could not get. The default aborts.
OBJC_EXPORT void _objc_setBadAllocHandler(id (*handler)(Class cls));

// ---- Classes, methods and selectors

struct objc_image_info {
    uint32_t version;
    uint32_t flags;
};

// Registers a class that is laid out as the compiler would, but is in no image's class list.
OBJC_EXPORT Class objc_readClassPair(Class cls, const struct objc_image_info *info);

// objc_allocateClassPair in your own zeroed memory, OBJC_MAX_CLASS_SIZE bytes for each half.
#define OBJC_MAX_CLASS_SIZE (32 * sizeof(void *))
OBJC_EXPORT Class objc_initializeClassPair(Class superclass, const char *name, Class cls,
                                           Class metaclass);

// Reads a class reference. One with its low bit set leads to a stub, whose class is then made and
// stored in the reference.
OBJC_EXPORT Class objc_loadClassref(Class *reference);

// Neither realizes a class.
OBJC_EXPORT Class *objc_copyRealizedClassList(unsigned int *outCount);
OBJC_EXPORT Class *objc_copyClassesForImage(const char *image, unsigned int *outCount);

// Calls `func` now for each class whose +initialize has begun, and later just before each other.
typedef void (*_objc_func_willInitializeClass)(void *context, Class cls);
#define OBJC_WILLINITIALIZECLASSFUNC_DEFINED 1
OBJC_EXPORT void _objc_addWillInitializeClassFunc(_objc_func_willInitializeClass func,
                                                  void *context);

// Makes up to `count` instances, and returns how many it made.
OBJC_EXPORT unsigned class_createInstances(Class cls, size_t extraBytes, id *results,
                                           unsigned count) OBJC_ARC_UNAVAILABLE;

// class_addMethod for many. Returns the names that failed, as a copied list.
OBJC_EXPORT SEL *class_addMethodsBulk(Class cls, const SEL *names, const IMP *imps,
                                      const char **types, uint32_t count, uint32_t *outFailedCount);
OBJC_EXPORT void class_replaceMethodsBulk(Class cls, const SEL *names, const IMP *imps,
                                          const char **types, uint32_t count);

// A method's encoding with class names and block signatures, or NULL if none was compiled.
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL sel,
                                                        BOOL isRequiredMethod,
                                                        BOOL isInstanceMethod);

// The selector for a name, or NULL if none is registered.
OBJC_EXPORT SEL sel_lookUpByName(const char *name);

// Accepted for old callers. The hook is never called and `outOldValue` is left alone.
typedef void (*objc_hook_setAssociatedObject)(id object, const void *key, id value,
                                              objc_AssociationPolicy policy);
OBJC_EXPORT void objc_setHook_setAssociatedObject(objc_hook_setAssociatedObject newValue,
                                                  objc_hook_setAssociatedObject *outOldValue);

// ---- Blocks

// The class of a block that has been copied to the heap.
OBJC_EXPORT void *_NSConcreteMallocBlock[32];

// A block's type encoding, or NULL, and whether its result needs the _stret convention.
OBJC_EXPORT bool _Block_has_signature(void *block);
OBJC_EXPORT const char *_Block_signature(void *block);
OBJC_EXPORT bool _Block_use_stret(void *block);

// ---- Tagged pointers: objects whose value is in the pointer
//
//     bit 63   62-60     59-52        51-0
//       1      tag 0-6   payload, 60 bits
//       1      7         tag - 8      payload, 52 bits
//
// The low 52 bits are XORed with objc_debug_taggedpointer_obfuscator.

#define OBJC_HAVE_TAGGED_POINTERS 1

typedef OBJC_ENUM(uint16_t, objc_tag_index_t){
    OBJC_TAG_NSAtom = 0,
    OBJC_TAG_1 = 1,
    OBJC_TAG_NSString = 2,
    OBJC_TAG_NSNumber = 3,
    OBJC_TAG_NSIndexPath = 4,
    OBJC_TAG_NSManagedObjectID = 5,
    OBJC_TAG_NSDate = 6,
    OBJC_TAG_RESERVED_7 = 7,
    OBJC_TAG_First60BitPayload = 0,
    OBJC_TAG_Last60BitPayload = 6,
    OBJC_TAG_First52BitPayload = 8,
    OBJC_TAG_Last52BitPayload = 263,
    OBJC_TAG_RESERVED_264 = 264,
};

#define _OBJC_TAG_MASK (1UL << 63)
#define _OBJC_TAG_INDEX_SHIFT 60
#define _OBJC_TAG_INDEX_MASK 0x7UL
#define _OBJC_TAG_EXT_MASK (0xfUL << 60)
#define _OBJC_TAG_EXT_INDEX_SHIFT 52
#define _OBJC_TAG_EXT_INDEX_MASK 0xffUL

OBJC_EXPORT uintptr_t objc_debug_taggedpointer_mask;
OBJC_EXPORT uintptr_t objc_debug_taggedpointer_obfuscator;

// Aborts if the tag is invalid or belongs to another class.
OBJC_EXPORT void _objc_registerTaggedPointerClass(objc_tag_index_t tag, Class cls);
OBJC_EXPORT Class _objc_getClassForTag(objc_tag_index_t tag);

static inline bool _objc_taggedPointersEnabled(void) {
    return objc_debug_taggedpointer_mask != 0;
}

static inline bool _objc_isTaggedPointer(const void *pointer) {
    return ((uintptr_t)pointer & _OBJC_TAG_MASK) != 0;
}

static inline bool _objc_isTaggedPointerOrNil(const void *pointer) {
    return (intptr_t)pointer <= 0;
}

static inline void *_objc_encodeTaggedPointer(uintptr_t bits) {
    return (void *)(bits ^ objc_debug_taggedpointer_obfuscator);
}

static inline uintptr_t _objc_decodeTaggedPointer(const void *pointer) {
    return (uintptr_t)pointer ^ objc_debug_taggedpointer_obfuscator;
}

// How many of a pointer's high bits are not payload.
static inline unsigned _objc_taggedPointerHeadBits(objc_tag_index_t tag) {
    return 64 -
           (tag <= OBJC_TAG_Last60BitPayload ? _OBJC_TAG_INDEX_SHIFT : _OBJC_TAG_EXT_INDEX_SHIFT);
}

// High bits of `payload` that do not fit are dropped.
static inline void *_objc_makeTaggedPointer(objc_tag_index_t tag, uintptr_t payload) {
    uintptr_t head = tag <= OBJC_TAG_Last60BitPayload
                         ? _OBJC_TAG_MASK | (uintptr_t)tag << _OBJC_TAG_INDEX_SHIFT
                         : _OBJC_TAG_EXT_MASK | (uintptr_t)(tag - OBJC_TAG_First52BitPayload)
                                                    << _OBJC_TAG_EXT_INDEX_SHIFT;
    return _objc_encodeTaggedPointer(head |
                                     (payload & UINTPTR_MAX >> _objc_taggedPointerHeadBits(tag)));
}

static inline objc_tag_index_t _objc_getTaggedPointerTag(const void *pointer) {
    uintptr_t bits = (uintptr_t)pointer;
    uintptr_t tag = bits >> _OBJC_TAG_INDEX_SHIFT & _OBJC_TAG_INDEX_MASK;
    if (tag == OBJC_TAG_RESERVED_7)
        tag = OBJC_TAG_First52BitPayload +
              (bits >> _OBJC_TAG_EXT_INDEX_SHIFT & _OBJC_TAG_EXT_INDEX_MASK);
    return (objc_tag_index_t)tag;
}

static inline uintptr_t _objc_getTaggedPointerValue(const void *pointer) {
    unsigned head = _objc_taggedPointerHeadBits(_objc_getTaggedPointerTag(pointer));
    return _objc_decodeTaggedPointer(pointer) << head >> head;
}

static inline intptr_t _objc_getTaggedPointerSignedValue(const void *pointer) {
    unsigned head = _objc_taggedPointerHeadBits(_objc_getTaggedPointerTag(pointer));
    return (intptr_t)(_objc_decodeTaggedPointer(pointer) << head) >> head;
}

#endif
