// Looking at and changing classes, objects, methods, properties and protocols.
//
// Unless a comment says otherwise:
// - Any function may be called from any thread.
// - A nil object, Nil class or NULL handle gives a zero result and changes nothing.
// - A function with "copy" in its name returns memory for you to free(). A copied list ends with
//   a null entry, is NULL when empty, and has its length stored in `outCount` unless that is NULL.
// - Other strings and handles belong to the runtime, and last as long as what they describe.
// - Instance methods and properties belong to a class; class methods and class properties belong
//   to its metaclass, object_getClass(cls).
#ifndef _OBJC_RUNTIME_H
#define _OBJC_RUNTIME_H

#include <objc/objc.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

struct objc_method_description {
    SEL name;
    char *types;
};

// One attribute of a property, such as {"T", "@"} or {"N", ""}.
typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

// The first byte of a loaded image. The name is Apple's; here the bytes are an ELF header, at the
// address that dladdr gives as dli_fbase.
struct mach_header;

// clang knows some of these names, with older prototypes.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif

// ---- Objects

// A new instance: zeroed, constructed, with a count of 1 and `extraBytes` after its variables.
// nil when memory runs out.
OBJC_EXPORT id class_createInstance(Class cls, size_t extraBytes) OBJC_RETURNS_RETAINED;

// A bytewise copy with `extraBytes` more. ARC's strong and weak variables are copied as such.
OBJC_EXPORT id object_copy(id obj, size_t extraBytes) OBJC_ARC_UNAVAILABLE;

// Destructs and frees an object without sending -dealloc. Returns nil.
OBJC_EXPORT id object_dispose(id obj) OBJC_ARC_UNAVAILABLE;

// Makes an object in your own memory, which must be zeroed, aligned and large enough.
OBJC_EXPORT id objc_constructInstance(Class cls, void *bytes) OBJC_ARC_UNAVAILABLE;

// Runs destructors, drops associations and zeroes weak references. Returns the memory, unfreed.
OBJC_EXPORT void *objc_destructInstance(id obj) OBJC_ARC_UNAVAILABLE;

OBJC_EXPORT Class object_getClass(id obj);

// Returns the class that the object had.
OBJC_EXPORT Class object_setClass(id obj, Class cls);

// Whether the object is a class or a metaclass.
OBJC_EXPORT BOOL object_isClass(id obj);

// These honour a variable that was compiled as strong or weak under ARC, or as weak without it.
// Any other variable is assigned to; the WithStrongDefault forms treat it as strong.
OBJC_EXPORT id object_getIvar(id obj, Ivar ivar);
OBJC_EXPORT void object_setIvar(id obj, Ivar ivar, id value);
OBJC_EXPORT void object_setIvarWithStrongDefault(id obj, Ivar ivar, id value);

// The same by name. Each returns the variable, or NULL if there is none.
OBJC_EXPORT Ivar object_getInstanceVariable(id obj, const char *name,
                                            void **outValue) OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT Ivar object_setInstanceVariable(id obj, const char *name,
                                            void *value) OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT Ivar object_setInstanceVariableWithStrongDefault(id obj, const char *name,
                                                             void *value) OBJC_ARC_UNAVAILABLE;

// ---- Finding classes

// Each realizes the class that it finds, and gives Nil for an unknown name.
OBJC_EXPORT Class objc_getClass(const char *name);
OBJC_EXPORT Class objc_lookUpClass(const char *name);
OBJC_EXPORT Class objc_getMetaClass(const char *name);

// Aborts for an unknown name.
OBJC_EXPORT Class objc_getRequiredClass(const char *name);

// The address that the class of this name has, or will have once an image brings it. Until then
// it must not be used.
OBJC_EXPORT Class objc_getFutureClass(const char *name) OBJC_ARC_UNAVAILABLE;

// Both realize every class. The first fills `buffer` as far as it goes and returns the total.
OBJC_EXPORT int objc_getClassList(Class *buffer, int bufferCount);
OBJC_EXPORT Class *objc_copyClassList(unsigned int *outCount);

#ifdef __BLOCKS__
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

// Calls `block` for each class of an image that passes every filter that is not null. `image` is
// a handle from dlopen, an image's header, NULL for the caller's image, or OBJC_DYNAMIC_CLASSES
// for the classes made at run time. Classes that are filtered out stay unrealized.
OBJC_EXPORT void
objc_enumerateClasses(const void *image, const char *namePrefix, Protocol *conformingTo,
                      Class subclassing,
                      void (^OBJC_NOESCAPE block)(Class cls, BOOL *stop)) OBJC_NOT_TAIL_CALLED;
#endif

// ---- Classes

// These four leave a lazy class unrealized. The name of Nil is "nil".
OBJC_EXPORT const char *class_getName(Class cls);
OBJC_EXPORT BOOL class_isMetaClass(Class cls);
OBJC_EXPORT Class class_getSuperclass(Class cls);
OBJC_EXPORT int class_getVersion(Class cls);

OBJC_EXPORT void class_setVersion(Class cls, int version);

// Returns the old superclass. Instance variables do not move, so the two layouts must agree.
OBJC_EXPORT Class class_setSuperclass(Class cls, Class newSuper);

// A multiple of 8.
OBJC_EXPORT size_t class_getInstanceSize(Class cls);

// ---- Instance variables

// These search the superclasses too. A class variable is a variable of the metaclass.
OBJC_EXPORT Ivar class_getInstanceVariable(Class cls, const char *name);
OBJC_EXPORT Ivar class_getClassVariable(Class cls, const char *name);

// The class's own variables.
OBJC_EXPORT Ivar *class_copyIvarList(Class cls, unsigned int *outCount);

// Works only between objc_allocateClassPair and objc_registerClassPair. The variable is aligned
// to 1 << alignment bytes.
OBJC_EXPORT BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment,
                               const char *types);

// Which of the class's own words are strong, or weak. In each byte the high half counts words to
// skip and the low half words that match; a zero byte ends the layout. Only a class that is not
// yet registered can be given one.
OBJC_EXPORT const uint8_t *class_getIvarLayout(Class cls);
OBJC_EXPORT const uint8_t *class_getWeakIvarLayout(Class cls);
OBJC_EXPORT void class_setIvarLayout(Class cls, const uint8_t *layout);
OBJC_EXPORT void class_setWeakIvarLayout(Class cls, const uint8_t *layout);

OBJC_EXPORT const char *ivar_getName(Ivar ivar);
OBJC_EXPORT const char *ivar_getTypeEncoding(Ivar ivar);
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar ivar);

// ---- Methods

// The method that a send would reach, inherited or not. A miss asks the class's resolver.
OBJC_EXPORT Method class_getInstanceMethod(Class cls, SEL name);
OBJC_EXPORT Method class_getClassMethod(Class cls, SEL name);
OBJC_EXPORT BOOL class_respondsToSelector(Class cls, SEL sel);

// The function that a send would reach, or _objc_msgForward. It initializes the class.
OBJC_EXPORT IMP class_getMethodImplementation(Class cls, SEL name);
#ifdef __x86_64__
OBJC_EXPORT IMP class_getMethodImplementation_stret(Class cls, SEL name);
#endif

// The methods of the class and its categories, shadowed ones included. Of two with one name, the
// earlier wins.
OBJC_EXPORT Method *class_copyMethodList(Class cls, unsigned int *outCount);

// Fails if the class or one of its categories has the method. It may override an inherited one.
OBJC_EXPORT BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types);

// Changes the class's own method and returns its old function, or adds one and returns NULL.
OBJC_EXPORT IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types);

OBJC_EXPORT SEL method_getName(Method method);
OBJC_EXPORT IMP method_getImplementation(Method method);
OBJC_EXPORT const char *method_getTypeEncoding(Method method);
OBJC_EXPORT struct objc_method_description *method_getDescription(Method method);

// Arguments 0 and 1 are self and _cmd. The forms with a buffer fill it as strncpy does.
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method method);
OBJC_EXPORT char *method_copyReturnType(Method method);
OBJC_EXPORT char *method_copyArgumentType(Method method, unsigned int index);
OBJC_EXPORT void method_getReturnType(Method method, char *buffer, size_t size);
OBJC_EXPORT void method_getArgumentType(Method method, unsigned int index, char *buffer,
                                        size_t size);

// Both take effect on the next send, in every class. The first returns the old function.
OBJC_EXPORT IMP method_setImplementation(Method method, IMP imp);
OBJC_EXPORT void method_exchangeImplementations(Method first, Method second);

// Forgets the cached look-ups of a class and its subclasses, or with Nil of all classes.
OBJC_EXPORT void _objc_flush_caches(Class cls);

OBJC_EXPORT BOOL sel_isEqual(SEL first, SEL second);

// An IMP that calls a copy of `block` with self and the arguments, but no selector.
OBJC_EXPORT IMP imp_implementationWithBlock(id block);
OBJC_EXPORT id imp_getBlock(IMP imp);

// Releases the block. The IMP must not be called again.
OBJC_EXPORT BOOL imp_removeBlock(IMP imp);

// ---- Properties

// This searches the superclasses too; the list is of the class and its categories alone.
OBJC_EXPORT objc_property_t class_getProperty(Class cls, const char *name);
OBJC_EXPORT objc_property_t *class_copyPropertyList(Class cls, unsigned int *outCount);

// Adding fails if the class or a superclass has the name. Replacing then rewrites that entry.
// Neither makes accessors.
OBJC_EXPORT BOOL class_addProperty(Class cls, const char *name,
                                   const objc_property_attribute_t *attributes,
                                   unsigned int attributeCount);
OBJC_EXPORT void class_replaceProperty(Class cls, const char *name,
                                       const objc_property_attribute_t *attributes,
                                       unsigned int attributeCount);

OBJC_EXPORT const char *property_getName(objc_property_t property);

// All attributes as one text, such as "T@,C,N,V_name".
OBJC_EXPORT const char *property_getAttributes(objc_property_t property);
OBJC_EXPORT objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                                  unsigned int *outCount);

// NULL if the attribute is absent, and "" if it has no value.
OBJC_EXPORT char *property_copyAttributeValue(objc_property_t property, const char *attributeName);

// ---- Protocols

// These follow the protocols that a protocol adopts, but not the class's superclasses.
OBJC_EXPORT BOOL class_conformsToProtocol(Class cls, Protocol *protocol);
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);

// Fails if the class conforms already.
OBJC_EXPORT BOOL class_addProtocol(Class cls, Protocol *protocol);

// The protocols that are adopted directly.
OBJC_EXPORT Protocol *__unsafe_unretained *class_copyProtocolList(Class cls,
                                                                  unsigned int *outCount);
OBJC_EXPORT Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *protocol,
                                                                     unsigned int *outCount);

// A protocol exists only if some image adopts it or names it in @protocol().
OBJC_EXPORT Protocol *objc_getProtocol(const char *name);
OBJC_EXPORT Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned int *outCount);

OBJC_EXPORT const char *protocol_getName(Protocol *protocol);
OBJC_EXPORT BOOL protocol_isEqual(Protocol *protocol, Protocol *other);

// The get forms search adopted protocols too; the lists are of this protocol alone.
OBJC_EXPORT struct objc_method_description protocol_getMethodDescription(Protocol *protocol,
                                                                         SEL sel,
                                                                         BOOL isRequiredMethod,
                                                                         BOOL isInstanceMethod);
OBJC_EXPORT struct objc_method_description *
protocol_copyMethodDescriptionList(Protocol *protocol, BOOL isRequiredMethod, BOOL isInstanceMethod,
                                   unsigned int *outCount);
OBJC_EXPORT objc_property_t protocol_getProperty(Protocol *protocol, const char *name,
                                                 BOOL isRequiredProperty, BOOL isInstanceProperty);
OBJC_EXPORT objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *outCount);
OBJC_EXPORT objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned int *outCount,
                                                        BOOL isRequiredProperty,
                                                        BOOL isInstanceProperty);

// ---- Making classes and protocols

// A new class and its metaclass, with `extraBytes` after each. A Nil superclass makes a root.
// Nil if the name is taken or the superclass is not registered.
OBJC_EXPORT Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);
OBJC_EXPORT void objc_registerClassPair(Class cls);

// Frees a pair from objc_allocateClassPair. It must have no instances left.
OBJC_EXPORT void objc_disposeClassPair(Class cls);

// A registered copy of a class under a new name. It shares the original's metaclass.
OBJC_EXPORT Class objc_duplicateClass(Class original, const char *name, size_t extraBytes);

// nil if the name is taken. A protocol can be changed only before it is registered, and found
// only after.
OBJC_EXPORT Protocol *objc_allocateProtocol(const char *name);
OBJC_EXPORT void objc_registerProtocol(Protocol *protocol);
OBJC_EXPORT void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types,
                                               BOOL isRequiredMethod, BOOL isInstanceMethod);

// `addition` must be registered.
OBJC_EXPORT void protocol_addProtocol(Protocol *protocol, Protocol *addition);

// An optional property is dropped.
OBJC_EXPORT void protocol_addProperty(Protocol *protocol, const char *name,
                                      const objc_property_attribute_t *attributes,
                                      unsigned int attributeCount, BOOL isRequiredProperty,
                                      BOOL isInstanceProperty);

// ---- Images

// The paths of the loaded programs, libraries and bundles that hold Objective-C.
OBJC_EXPORT const char **objc_copyImageNames(unsigned int *outCount);

// NULL for a class made at run time.
OBJC_EXPORT const char *class_getImageName(Class cls);
OBJC_EXPORT const char **objc_copyClassNamesForImage(const char *image, unsigned int *outCount);

// Calls `func` now for each image, and later for each new one, before that image's +load methods.
typedef void (*objc_func_loadImage)(const struct mach_header *header);
#define OBJC_ADDLOADIMAGEFUNC_DEFINED 1
OBJC_EXPORT void objc_addLoadImageFunc(objc_func_loadImage func);

// ---- Weak references

// Reads a weak variable. The result is autoreleased, or nil once deallocation has begun.
OBJC_EXPORT id objc_loadWeak(id *location);

// Writes a weak variable and returns `obj`. Aborts if the object is being deallocated.
OBJC_EXPORT id objc_storeWeak(id *location, id obj);

// ---- Associated objects

typedef OBJC_ENUM(uintptr_t, objc_AssociationPolicy){
    OBJC_ASSOCIATION_ASSIGN = 0,           // Not retained, and not zeroed when the value dies.
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1, // Retained.
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,   // Sent -copy.
    OBJC_ASSOCIATION_RETAIN = 01401,       // Retained; the getter retains and autoreleases.
    OBJC_ASSOCIATION_COPY = 01403,         // Sent -copy; the getter retains and autoreleases.
};

// Keeps `value` with `object` until that dies. Keys are compared as addresses. nil removes.
OBJC_EXPORT void objc_setAssociatedObject(id object, const void *key, id value,
                                          objc_AssociationPolicy policy);
OBJC_EXPORT id objc_getAssociatedObject(id object, const void *key);

// Removes the associations under every key, other people's too.
OBJC_EXPORT void objc_removeAssociatedObjects(id object);

// ---- Handlers and hooks

// Called when a collection changes during for-in. Without a handler it aborts.
OBJC_EXPORT void objc_enumerationMutation(id collection);
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*handler)(id collection));

// A send that finds no method jumps to one of these with all its arguments. The second is for
// results returned in memory on x86-64.
OBJC_EXPORT void objc_setForwardHandler(void *handler, void *stretHandler);

// Hooks form a chain. Each setter stores the previous hook in `outOldValue` before the new one can
// run, and the new one calls that for what it cannot answer.

// Answers class_getImageName.
typedef BOOL (*objc_hook_getImageName)(Class cls, const char **outImageName);
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName newValue,
                                           objc_hook_getImageName *outOldValue);

// Asked when look-up by name finds nothing.
typedef BOOL (*objc_hook_getClass)(const char *name, Class *outClass);
#define OBJC_GETCLASSHOOK_DEFINED 1
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass newValue,
                                       objc_hook_getClass *outOldValue);

// Names a class that was laid out without a name. The text must last as long as the class.
typedef const char *(*objc_hook_lazyClassNamer)(Class cls);
#define OBJC_SETHOOK_LAZYCLASSNAMER_DEFINED 1
OBJC_EXPORT void objc_setHook_lazyClassNamer(objc_hook_lazyClassNamer newValue,
                                             objc_hook_lazyClassNamer *outOldValue);

// ---- Swift

// Finishes the layout of a Swift class, or makes the class for a stub.
typedef Class (*_objc_swiftMetadataInitializer)(Class cls, void *arg);

// Realizes a class from inside such a function. `previously` is the stub, or the address by which
// the class was known so far, or NULL.
#define OBJC_REALIZECLASSFROMSWIFT_DEFINED 1
OBJC_EXPORT Class _objc_realizeClassFromSwift(Class cls, void *previously);

#ifdef __clang__
#pragma clang diagnostic pop
#endif

// ---- The characters of a type encoding, as @encode writes them

#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_BFLD 'b'
#define _C_BOOL 'B'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_VECTOR '!'

// Qualifiers, which come before a type.
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
#define _C_GNUREGISTER '+'

#endif
