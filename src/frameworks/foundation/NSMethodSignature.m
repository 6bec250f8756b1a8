// Replaces GNUstep's NSMethodSignature.m and cifframe.m, which cannot read the signatures of blocks
// and misplace some structures. Equal texts of types give the same object, which is never freed, so
// each is parsed and prepared for libffi once.
#include "frameworks/foundation/call_types.h"
#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/signature.h"
#include "frameworks/foundation/type_encoding.h"

#include <pthread.h>
#include <search.h>

// libffi reads and writes whole registers, so every value in a frame has room to spare.
enum { SLOT_ALIGNMENT = 16 };

struct known_text {
    const char *types;
    NSMethodSignature *signature;
};

static void *known_texts; // A tree for tsearch.
static pthread_mutex_t known_texts_lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_texts(const void *a, const void *b) {
    return strcmp(((const struct known_text *)a)->types, ((const struct known_text *)b)->types);
}

// After each type, a method's encoding has its offset in a frame that no processor uses any more.
static const char *skip_offset(const char *types) {
    return types + strspn(types, "+-0123456789");
}

static unsigned count_types(const char *types) {
    unsigned count = 0;
    for (struct type_layout ignored; *types; count++)
        types = skip_offset(measure_type(types, &ignored));
    return count;
}

static const char *read_value(const char *types, struct value_type *value, size_t *frame_size) {
    struct type_layout layout;
    const char *end = measure_type(types, &layout), *bare = skip_qualifiers(types);
    // As on a Mac, a block's own signature is left out.
    size_t length = (size_t)((strncmp(bare, "@?", 2) ? end : bare + 2) - types);
    *value = (struct value_type){
        .encoding = require_memory(strndup(types, length)),
        .code = *bare,
        .size = *bare == '[' ? sizeof(void *) : layout.size,
        .offset = *frame_size,
    };
    *frame_size += (value->size / SLOT_ALIGNMENT + 1) * SLOT_ALIGNMENT;
    return skip_offset(end);
}

static ffi_type *type_for_call(const struct value_type *value) {
    return value->code == '[' ? &ffi_type_pointer : call_type(value->encoding);
}

static void prepare_interface(ffi_cif *interface, ffi_type *result, ffi_type **types,
                              unsigned count) {
    if (ffi_prep_cif(interface, FFI_DEFAULT_ABI, count, result, types) != FFI_OK)
        raise_formatted(NSInvalidArgumentException, @"libffi cannot make a call of these types");
}

static void prepare_split(struct signature *signature) {
    const ffi_cif *whole = &signature->interface;
    signature->split = argument_to_split(whole);
    if (signature->split < 0)
        return;
    ffi_type **types = allocate_zeroed((whole->nargs + 1) * sizeof *types), **next = types;
    for (unsigned i = 0; i < whole->nargs; i++) {
        bool is_split = (int)i == signature->split;
        if (is_split)
            *next++ = &ffi_type_uint64;
        *next++ = is_split ? &ffi_type_double : whole->arg_types[i];
    }
    prepare_interface(&signature->split_interface, whole->rtype, types, whole->nargs + 1);
}

static void prepare(struct signature *signature, const char *types, unsigned count) {
    signature->count = count;
    signature->arguments = allocate_zeroed(count * sizeof *signature->arguments);
    ffi_type **passed = allocate_zeroed(count * sizeof *passed);
    unsigned passed_count = 0;
    types = read_value(types, &signature->result, &signature->frame_size);
    for (struct value_type *value = signature->arguments; *types; value++) {
        types = read_value(types, value, &signature->frame_size);
        if (value->size)
            passed[passed_count++] = type_for_call(value);
    }
    ffi_type *result = type_for_call(&signature->result);
    if (strchr("csilBCSIL", signature->result.code) && result->size < sizeof(uint64_t)) {
        signature->narrow_result =
            strchr("csil", signature->result.code) ? NARROW_SIGNED : NARROW_UNSIGNED;
        result = &ffi_type_uint64;
    }
    signature->returns_in_memory = is_returned_in_memory(result);
    prepare_interface(&signature->interface, result, passed, passed_count);
    prepare_split(signature);
}

void call_with_frame(struct signature *signature, IMP function, char *frame) {
    void **addresses = alloca((signature->count + 1) * sizeof *addresses), **next = addresses;
    for (unsigned i = 0; i < signature->count; i++) {
        if (!signature->arguments[i].size)
            continue;
        char *address = frame + signature->arguments[i].offset;
        *next++ = address;
        if (next - addresses == signature->split + 1)
            *next++ = address + sizeof(uint64_t);
    }
    ffi_call(signature->split < 0 ? &signature->interface : &signature->split_interface, function,
             frame + signature->result.offset, addresses);
}

void *make_closure(struct signature *signature, closure_body body, void *context) {
    void *code;
    ffi_closure *closure = require_memory(ffi_closure_alloc(sizeof *closure, &code));
    ffi_prep_closure_loc(closure, &signature->interface, body, context, code);
    return code;
}

NSMethodSignature *signature_of_method(Class cls, SEL selector) {
    const char *types = method_getTypeEncoding(class_getInstanceMethod(cls, selector));
    // A method that a protocol declares has a signature even if it is not implemented.
    for (; cls && selector && !types; cls = class_getSuperclass(cls)) {
        bool is_instance = !class_isMetaClass(cls);
        Protocol **protocols = class_copyProtocolList(cls, NULL);
        for (Protocol **next = protocols; next && *next && !types; next++)
            types = protocol_getMethodDescription(*next, selector, YES, is_instance).types
                        ?: protocol_getMethodDescription(*next, selector, NO, is_instance).types;
        free(protocols);
    }
    return types && *types ? [NSMethodSignature signatureWithObjCTypes:types] : nil;
}

@implementation NSMethodSignature {
    struct signature inside;
    struct known_text text;
}

struct signature *signature_inside(NSMethodSignature *signature) {
    return &signature->inside;
}

static NSMethodSignature *find_known(const char *types) {
    pthread_mutex_lock(&known_texts_lock);
    struct known_text **found =
        tfind(&(struct known_text){types, nil}, &known_texts, compare_texts);
    NSMethodSignature *signature = found ? (*found)->signature : nil;
    pthread_mutex_unlock(&known_texts_lock);
    return signature;
}

+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types {
    if (!types || !*types)
        raise_formatted(NSInvalidArgumentException,
                        @"+[NSMethodSignature %s]: type signature is %s.", sel_getName(_cmd),
                        types ? "empty" : "NULL");
    NSMethodSignature *signature = find_known(types);
    if (signature)
        return signature;

    unsigned count = count_types(types) - 1;
    // This is not the lock of the tree, since what follows may raise.
    @synchronized(CLASS(NSMethodSignature)) {
        if ((signature = find_known(types)))
            return signature;
        signature = class_createInstance(CLASS(NSMethodSignature), 0);
        signature->text = (struct known_text){require_memory(strdup(types)), signature};
        prepare(&signature->inside, types, count);
        pthread_mutex_lock(&known_texts_lock);
        void *node = tsearch(&signature->text, &known_texts, compare_texts);
        pthread_mutex_unlock(&known_texts_lock);
        require_memory(node);
    }
    return signature;
}

NEVER_FREED;

- (NSUInteger)numberOfArguments {
    return inside.count;
}

- (const char *)getArgumentTypeAtIndex:(NSUInteger)index {
    if (index >= inside.count)
        raise_formatted(NSInvalidArgumentException,
                        @"-[NSMethodSignature %s]: index (%lu) out of bounds [0, %d]",
                        sel_getName(_cmd), index, (int)inside.count - 1);
    return inside.arguments[index].encoding;
}

- (const char *)methodReturnType {
    return inside.result.encoding;
}

- (NSUInteger)methodReturnLength {
    return inside.result.size;
}

- (NSUInteger)frameLength {
    return inside.frame_size;
}

- (BOOL)isOneway {
    return inside.result.encoding[0] == 'V';
}

- (BOOL)isEqual:(id)object {
    if (!descends_from(object_getClass(object), CLASS(NSMethodSignature)))
        return NO;
    const struct signature *other = signature_inside(object);
    bool same =
        inside.count == other->count && !strcmp(inside.result.encoding, other->result.encoding);
    for (unsigned i = 0; same && i < inside.count; i++)
        same = !strcmp(inside.arguments[i].encoding, other->arguments[i].encoding);
    return same;
}

- (NSUInteger)hash {
    return inside.frame_size + inside.count;
}

// Libraries search Apple's text for the line about structures, to choose _objc_msgForward_stret.
- (NSString *)debugDescription {
    return [NSString stringWithFormat:@"%@\n    types = %s\n    number of arguments = %u\n"
                                      @"    is special struct return? %s",
                                      self.description, text.types, inside.count,
                                      inside.returns_in_memory ? "YES" : "NO"];
}

@end
