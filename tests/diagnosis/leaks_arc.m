// usage: PROGRAM CASE. Each case but "none" leaks one cycle, which the runtime has also touched.
#import <objc/NSObject.h>
#import <objc/runtime.h>
#include <pthread.h>
#include <string.h>

@interface Node : NSObject
@property(strong) id next;
@property(weak) id delegate;
@end
@implementation Node
@end

static const char *chosen;
static Node *survivor;
static __weak id weak_variables[8];
static char keys[4];

static bool is_chosen(const char *name) {
    return strcmp(chosen, name) == 0;
}

// All of this stays in use, and is reached only through a side table, a tagged pointer or an IMP.
static void leak_nothing(void) {
    Node *captured = [Node new];
    IMP getter = imp_implementationWithBlock(^(id receiver) {
        return captured;
    });
    class_addMethod([Node class], sel_registerName("captured"), getter, "@@:");
    for (int i = 0; i < 8; i++)
        weak_variables[i] = survivor;
    id block = [^{
        return chosen && keys[0];
    } copy];
    Class made = objc_allocateClassPair([Node class], "Made", 0);
    objc_registerClassPair(made);
    for (int i = 0; i < 4; i++) {
        objc_setAssociatedObject(survivor, &keys[i], [made new], OBJC_ASSOCIATION_RETAIN);
        objc_setAssociatedObject([Node class], &keys[i], [Node new], OBJC_ASSOCIATION_RETAIN);
        objc_setAssociatedObject(block, &keys[i], [Node new], OBJC_ASSOCIATION_RETAIN);
    }
    survivor.next = block;
}

static void leak_a_cycle(void) {
    Node *node = [Node new];
    if (is_chosen("through_association")) {
        Node *value = [Node new];
        value.next = node;
        objc_setAssociatedObject(node, keys, value, OBJC_ASSOCIATION_RETAIN);
        return;
    }
    node.next = node;
    if (is_chosen("once_weak")) {
        weak_variables[0] = node;
        weak_variables[0] = nil;
    } else if (is_chosen("with_weak_ivar")) {
        node.delegate = survivor;
    } else if (is_chosen("with_association")) {
        objc_setAssociatedObject(node, keys, survivor, OBJC_ASSOCIATION_ASSIGN);
    } else if (is_chosen("once_autoreleased")) {
        __autoreleasing id pooled __attribute__((unused)) = node;
    }
}

// On a thread that ends, so that no stale word of a stack holds an object.
static void *run(void *unused) {
    @autoreleasepool {
        if (is_chosen("none"))
            leak_nothing();
        else
            leak_a_cycle();
    }
    return unused;
}

static void wipe_stack(void) {
    volatile char words[1 << 15];
    for (size_t i = 0; i < sizeof words; i++)
        words[i] = 0;
}

int main(int count, char **arguments) {
    chosen = arguments[count - 1];
    survivor = [Node new];
    pthread_t thread;
    if (is_chosen("once_autoreleased")) // The main thread's pool outlives it.
        run(NULL);
    else if (pthread_create(&thread, NULL, run, NULL) == 0)
        pthread_join(thread, NULL);
    wipe_stack();
}
