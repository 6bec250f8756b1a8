// Replaces GNUstep's NSInvocation.m and GSFFIInvocation.m, which retain the result, give garbage
// when none was set, and cannot call a block.
#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/signature.h"

@implementation NSInvocation {
    NSMethodSignature *method_signature;
    struct signature *signature;
    char *frame;
    // Once arguments are retained, all that any value has referred to. As on a Mac, a value that is
    // replaced stays alive as long as the invocation.
    NSMutableArray *kept;
    bool leaves_target;
}

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)methodSignature {
    if (!methodSignature)
        raise_formatted(NSInvalidArgumentException,
                        @"+[NSInvocation %s]: method signature argument cannot be nil",
                        sel_getName(_cmd));
    return [[[self alloc] initWithMethodSignature:methodSignature] autorelease];
}

- (instancetype)initWithMethodSignature:(NSMethodSignature *)methodSignature {
    method_signature = methodSignature;
    signature = signature_inside(methodSignature);
    frame = allocate_zeroed(signature->frame_size);
    return self;
}

- (void)dealloc {
    [kept release];
    free(frame);
    [super dealloc];
}

- (NSMethodSignature *)methodSignature {
    return method_signature;
}

// ---- Values

// Retains an object, and replaces a block or a C string with a copy.
static void keep(NSInvocation *self, const struct value_type *value) {
    void **slot = (void **)(self->frame + value->offset);
    if (!self->kept || (value->code != '@' && value->code != '*') || !*slot)
        return;
    if (self->leaves_target && value == self->signature->arguments)
        return;
    if (value->code == '*') {
        NSData *copy = [NSData dataWithBytes:*slot length:strlen(*slot) + 1];
        [self->kept addObject:copy];
        *slot = (void *)copy.bytes;
    } else if (strstr(value->encoding, "@?")) {
        *slot = [(id)*slot copy]; // Mocking libraries pass other objects in a block's place.
        [self->kept addObject:*slot];
        [(id)*slot release];
    } else {
        [self->kept addObject:*slot];
    }
}

// Index -1 is the result.
static const struct value_type *value_at(NSInvocation *self, NSInteger index, SEL caller) {
    if (index < -1 || index >= (NSInteger)self->signature->count)
        raise_formatted(NSInvalidArgumentException,
                        @"-[NSInvocation %s]: index (%ld) out of bounds [-1, %d]",
                        sel_getName(caller), index, (int)self->signature->count - 1);
    return index < 0 ? &self->signature->result : &self->signature->arguments[index];
}

static void require_address(const void *address, SEL caller) {
    if (!address)
        raise_formatted(NSInvalidArgumentException, @"-[NSInvocation %s]: NULL address argument",
                        sel_getName(caller));
}

static size_t whole_result_size(const struct signature *signature) {
    return signature->narrow_result ? sizeof(uint64_t) : signature->result.size;
}

void copy_whole_result(NSInvocation *invocation, void *result) {
    const struct signature *signature = invocation->signature;
    memcpy(result, invocation->frame + signature->result.offset, whole_result_size(signature));
}

// The low bytes come first on both processors.
static void widen_result(const struct signature *signature, char *result) {
    size_t size = signature->result.size;
    bool is_negative = signature->narrow_result == NARROW_SIGNED && result[size - 1] & 0x80;
    memset(result + size, is_negative ? 0xff : 0, whole_result_size(signature) - size);
}

- (void)getArgument:(void *)buffer atIndex:(NSInteger)index {
    const struct value_type *value = value_at(self, index, _cmd);
    if (!value->size)
        return;
    require_address(buffer, _cmd);
    memcpy(buffer, frame + value->offset, value->size);
}

- (void)setArgument:(void *)buffer atIndex:(NSInteger)index {
    const struct value_type *value = value_at(self, index, _cmd);
    if (!value->size)
        return;
    require_address(buffer, _cmd);
    memcpy(frame + value->offset, buffer, value->size);
    if (value == &signature->result)
        widen_result(signature, frame + value->offset);
    keep(self, value);
}

- (void)getReturnValue:(void *)buffer {
    [self getArgument:buffer atIndex:-1];
}

- (void)setReturnValue:(void *)buffer {
    [self setArgument:buffer atIndex:-1];
}

- (id)target {
    return *(id *)(frame + value_at(self, 0, _cmd)->offset);
}

- (void)setTarget:(id)target {
    [self setArgument:&target atIndex:0];
}

- (SEL)selector {
    return *(SEL *)(frame + value_at(self, 1, _cmd)->offset);
}

- (void)setSelector:(SEL)selector {
    [self setArgument:&selector atIndex:1];
}

- (BOOL)argumentsRetained {
    return kept != nil;
}

- (void)retainArguments {
    if (kept)
        return;
    kept = [NSMutableArray new];
    keep(self, &signature->result);
    for (unsigned i = 0; i < signature->count; i++)
        keep(self, &signature->arguments[i]);
}

// GNUstep's NSUndoManager sends this.
- (void)retainArgumentsIncludingTarget:(BOOL)includesTarget {
    leaves_target = !includesTarget;
    [self retainArguments];
}

// ---- Calls

// Apple's is private, but libraries send it.
- (void)invokeUsingIMP:(IMP)function {
    // The method may release the last other reference to its invocation.
    __attribute__((cleanup(release_variable))) id alive = [self retain];
    call_with_frame(signature, function, frame);
    keep(alive, &signature->result);
}

static IMP function_for(id target, const struct signature *signature) {
    bool has_selector = signature->count > 1 && signature->arguments[1].code == ':';
    bool is_block_call = !has_selector || strstr(signature->arguments[0].encoding, "@?");
    if (is_block_call && descends_from(object_getClass(target), CLASS(NSBlock))) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): nil is no block.
        struct {
            Class isa;
            int flags, reserved;
            IMP invoke;
        } *block = (void *)target;
        return block->invoke;
    }
    if (!has_selector)
        raise_formatted(NSInvalidArgumentException,
                        @"an invocation with no selector needs a block for its target");
#ifdef __x86_64__
    if (signature->returns_in_memory)
        return (IMP)objc_msgSend_stret;
#endif
    return (IMP)objc_msgSend;
}

- (void)invoke {
    id target = self.target;
    if (target)
        [self invokeUsingIMP:function_for(target, signature)];
    else
        memset(frame + signature->result.offset, 0, whole_result_size(signature));
}

- (void)invokeWithTarget:(id)target {
    self.target = target;
    [self invoke];
}

@end
