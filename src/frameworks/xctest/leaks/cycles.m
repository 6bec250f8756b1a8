// The objects that a test made and that are still alive, with all that they hold, form a graph. An
// object whose retain count is more than the references to it within the graph is held from
// outside: by a static variable, a cache, a run loop or anything else. So is all that it leads to.
// What remains is garbage, and each cycle in it is a leak.
//
// A reference that cannot be seen only makes an object look held, so a doubt never fails a test.
// This file is compiled without ARC, which would change the counts that it reads.
#import "frameworks/xctest/leaks/cycles.h"

#import "frameworks/xctest/classes/xctest_internal.h"
#import "frameworks/xctest/leaks/collections.h"

#include <objc/objc-internal.h>
#include <quince/diagnose.h>

#include <pthread.h>

enum { MAX_CYCLES_EXAMINED = 1000, MAX_KINDS_REPORTED = 10, MAX_STEPS_SHOWN = 24 };

// Work that a test has left on a queue may be about to break the cycle.
static const NSTimeInterval SETTLING_SECONDS = 0.05;

// ---- The living

// While a scan holds this lock no other thread gets an object's memory freed. The scan's own
// objects are not recorded.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool is_scanning;

// From an object's inverted address, which hides it from leak checkers, to its place in the order
// of birth. Only an address that is in one of these is ever read through.
static NSMapTable *young, *old;
static uintptr_t births;

static void *key_of(const void *object) {
    return (void *)~(uintptr_t)object;
}

static NSMapTable *new_table(void) {
    return NSCreateMapTable(NSIntegerMapKeyCallBacks, NSIntegerMapValueCallBacks, 0);
}

static void lock_living(void) {
    pthread_mutex_lock(&lock);
    is_scanning = true;
}

static void unlock_living(void) {
    is_scanning = false;
    pthread_mutex_unlock(&lock);
}

static void note_birth(void *object) {
    if (is_scanning)
        return;
    lock_living();
    NSMapInsert(young, key_of(object), (void *)++births);
    unlock_living();
}

static void forget(const void *object) {
    NSMapRemove(young, key_of(object));
    NSMapRemove(old, key_of(object));
}

static void note_death(void *object) {
    if (is_scanning)
        return;
    lock_living();
    forget(object);
    unlock_living();
}

void cycles_start_watching(void) {
    young = new_table();
    old = new_table();
    pthread_atfork(lock_living, unlock_living, unlock_living);
    quince_observeObjects(note_birth, note_death);
}

BOOL cycles_are_watched(void) {
    return young != nil;
}

void cycles_begin_test(void) {
    lock_living();
    NSMapEnumerator each = NSEnumerateMapTable(young);
    for (void *key, *birth; NSNextMapEnumeratorPair(&each, &key, &birth);)
        NSMapInsert(old, key, birth);
    NSEndMapTableEnumeration(&each);
    NSFreeMapTable(young);
    young = new_table();
    unlock_living();
}

// ---- The graph

@protocol XCTBlock
- (BOOL)_tryRetain;
@end

enum link_kind { LINK_IVAR, LINK_ASSOCIATION, LINK_BLOCK_VARIABLE, LINK_OTHER };

struct link {
    struct node *target;
    enum link_kind kind;
    const char *ivar;
    struct link *next;
};

struct node {
    id object; // Retained.
    uintptr_t birth;
    NSInteger outside_references; // Its count, less one for each reference in the graph.
    struct link *links;
    enum { UNJUDGED, HELD, ON_PATH, SEARCHED } state;
    struct link *followed;     // While on the path: the link that leads on.
    struct node *next, *below; // In the list of all, and on a stack.
};

struct graph {
    NSMapTable *nodes, *places; // By object, and the __block variables that have been counted.
    struct node *first, *last;
    struct node *visiting; // Null for the test case itself.
};

static bool is_block(id object) {
    return object_getClass(object) == (Class)_NSConcreteMallocBlock;
}

// The count of an object with a retain of its own says nothing. XCTest's objects hold each other.
static bool can_be_judged(id object) {
    Class cls = object_getClass(object);
    for (Class ancestor = cls; ancestor; ancestor = class_getSuperclass(ancestor))
        if (ancestor == [XCTest class] || ancestor == [XCTestRun class])
            return false;
    IMP retain = class_getMethodImplementation(cls, @selector(retain));
    return retain == class_getMethodImplementation([NSObject class], @selector(retain)) ||
           retain == class_getMethodImplementation([NSProxy class], @selector(retain));
}

static struct node *node_for(struct graph *graph, id object) {
    struct node *node = NSMapGet(graph->nodes, object);
    if (node)
        return node;
    void *birth = NSMapGet(young, key_of(object)) ?: NSMapGet(old, key_of(object));
    if (!birth)
        return NULL;
    bool isBlock = is_block(object);
    if (isBlock ? ![(id<XCTBlock>)object _tryRetain]
                : !can_be_judged(object) || !_objc_rootTryRetain(object))
        return NULL;
    NSUInteger count = isBlock ? [object retainCount] : _objc_rootRetainCount(object);
    node = NSZoneCalloc(NULL, 1, sizeof *node);
    *node = (struct node){object, (uintptr_t)birth, .outside_references = (NSInteger)count - 1};
    NSMapInsert(graph->nodes, object, node);
    *(graph->last ? &graph->last->next : &graph->first) = node;
    return graph->last = node;
}

static void add_link(struct graph *graph, id object, enum link_kind kind, const char *ivar,
                     bool is_counted) {
    struct node *target = node_for(graph, object), *source = graph->visiting;
    if (!target)
        return;
    target->outside_references -= is_counted;
    if (source) {
        struct link *link = NSZoneMalloc(NULL, sizeof *link);
        *link = (struct link){target, kind, ivar, source->links};
        source->links = link;
    }
}

static void add_reference(const struct quince_reference *reference, void *context) {
    struct graph *graph = context;
    enum link_kind kind = reference->ivar ? LINK_IVAR : LINK_OTHER;
    bool is_counted = true;
    if (reference->kind == QUINCE_REFERENCE_ASSOCIATION)
        kind = LINK_ASSOCIATION;
    if (reference->kind == QUINCE_REFERENCE_BLOCK_VARIABLE) {
        kind = LINK_BLOCK_VARIABLE;
        is_counted = !NSMapInsertIfAbsent(graph->places, reference->place, (void *)1);
    }
    add_link(graph, reference->target, kind, reference->ivar, is_counted);
}

static void visit(struct graph *graph, struct node *node) {
    graph->visiting = node;
    quince_visitReferences(node->object, add_reference, graph);
    @try {
        collection_visit(node->object, ^(id member) {
            add_link(graph, member, LINK_OTHER, NULL, true);
        });
    } @catch (id changedMeanwhile) {
        node->outside_references = NSIntegerMax / 2;
    }
}

// The test case lives until the process ends. What its own variables hold does not count as held,
// or a cycle would go unseen whenever a test keeps its subject in a property.
static void build_graph(struct graph *graph, XCTestCase *test) {
    NSMapEnumerator each = NSEnumerateMapTable(young);
    for (void *key, *birth; NSNextMapEnumeratorPair(&each, &key, &birth);)
        node_for(graph, key_of(key));
    NSEndMapTableEnumeration(&each);
    if (!graph->first)
        return;
    quince_visitReferences(test, add_reference, graph);
    for (struct node *node = graph->first; node; node = node->next)
        visit(graph, node);
}

// Fewer references than the graph has can only mean that another thread is changing them.
static void mark_held(const struct graph *graph) {
    struct node *stack = NULL;
    for (struct node *node = graph->first; node; node = node->next) {
        if (node->outside_references != 0) {
            node->state = HELD;
            node->below = stack;
            stack = node;
        }
    }
    while (stack) {
        const struct link *link = stack->links;
        for (stack = stack->below; link; link = link->next) {
            if (link->target->state != HELD) {
                link->target->state = HELD;
                link->target->below = stack;
                stack = link->target;
            }
        }
    }
}

// Outside the lock, since a release may be the last.
static void free_graph(struct graph *graph) {
    for (struct node *node = graph->first, *next; node; node = next) {
        next = node->next;
        for (struct link *link = node->links, *after; link; link = after) {
            after = link->next;
            NSZoneFree(NULL, link);
        }
        [node->object release];
        NSZoneFree(NULL, node);
    }
    NSFreeMapTable(graph->nodes);
    NSFreeMapTable(graph->places);
}

// ---- Cycles

static NSString *name_of(id object) {
    if (is_block(object))
        return @"block";
    Class cls = object_getClass(object);
    if (strncmp(class_getName(cls), "NSKVONotifying_", strlen("NSKVONotifying_")) == 0)
        cls = class_getSuperclass(cls);
    return @(collection_name(object) ?: class_getName(cls));
}

static NSString *describe_step(const struct node *node) {
    NSString *name = name_of(node->object);
    switch (node->followed->kind) {
    case LINK_IVAR:
        return [NSString stringWithFormat:@"%@.%s", name, node->followed->ivar];
    case LINK_ASSOCIATION:
        return [name stringByAppendingString:@" → association"];
    case LINK_BLOCK_VARIABLE:
        return [name stringByAppendingString:@" → __block variable"];
    default:
        return name;
    }
}

// A cycle reads best from the user's oldest object.
static bool leads_better(const struct node *node, const struct node *other) {
    bool is_plain = !is_block(node->object) && !collection_name(node->object);
    bool other_is_plain = !is_block(other->object) && !collection_name(other->object);
    return is_plain != other_is_plain ? is_plain : node->birth < other->birth;
}

// The nodes of the cycle are on the path, so each one's `followed` leads to the next.
static XCTIssue *issue_for_cycle(const struct node *start) {
    for (const struct node *end = start, *node = start->followed->target; node != end;
         node = node->followed->target)
        if (leads_better(node, start))
            start = node;
    NSMutableArray *steps = [NSMutableArray array];
    NSMutableString *details = [NSMutableString string];
    XCTSourceCodeLocation *location = nil;
    const struct node *node = start;
    do {
        [steps addObject:steps.count < MAX_STEPS_SHOWN ? describe_step(node) : @"…"];
        const void *code = is_block(node->object) ? quince_getBlockCode(node->object) : NULL;
        XCTSourceCodeLocation *written = code ? xct_location_of_frames(&code, 1) : nil;
        if (written)
            [details appendFormat:@"    the block is at %@\n", written];
        location = location ?: written;
        node = node->followed->target;
    } while (node != start && steps.count <= MAX_STEPS_SHOWN);
    [steps addObject:name_of(start->object)];
    NSString *description =
        [@"Retain cycle: " stringByAppendingString:[steps componentsJoinedByString:@" → "]];
    XCTMutableIssue *issue = [xct_issue(XCTIssueTypeAssertionFailure, description,
                                        location ?: xct_location_of_running_test()) mutableCopy];
    issue.detailedDescription = details;
    return [issue autorelease];
}

// A depth-first search of the garbage: a link back to a node on the path closes a cycle. `found`
// returns whether to go on.
static void search_garbage(const struct graph *graph, bool (^found)(const struct node *start)) {
    for (struct node *root = graph->first; root; root = root->next) {
        if (root->state != UNJUDGED)
            continue;
        root->state = ON_PATH;
        root->followed = root->links;
        root->below = NULL;
        for (struct node *top = root; top;) {
            struct node *target = top->followed ? top->followed->target : NULL;
            if (!target) {
                top->state = SEARCHED;
                top = top->below;
            } else if (target->state == UNJUDGED) {
                target->state = ON_PATH;
                target->followed = target->links;
                target->below = top;
                top = target;
            } else if (target->state == ON_PATH && !found(target)) {
                return;
            } else {
                top->followed = top->followed->next;
            }
        }
    }
}

static struct graph scan(XCTestCase *test) {
    struct graph graph = {new_table(), new_table(), .first = NULL};
    lock_living();
    @autoreleasepool {
        build_graph(&graph, test);
    }
    unlock_living();
    mark_held(&graph);
    return graph;
}

static bool has_cycle(XCTestCase *test) {
    __block bool is_found = false;
    struct graph graph = scan(test);
    search_garbage(&graph, ^(const struct node *start) {
        is_found = true;
        return (bool)false;
    });
    free_graph(&graph);
    return is_found;
}

NSArray<XCTIssue *> *cycles_left_by(XCTestCase *test) {
    if (!has_cycle(test))
        return nil;
    @autoreleasepool {
        XCTestExpectation *never = [[XCTestExpectation new] autorelease];
        [XCTWaiter waitForExpectations:@[ never ] timeout:SETTLING_SECONDS];
    }
    struct graph graph = scan(test);
    NSMutableArray<XCTIssue *> *issues = [NSMutableArray array];
    NSMutableSet<NSString *> *kinds = [NSMutableSet set];
    __block int examined = 0;
    search_garbage(&graph, ^(const struct node *start) {
        XCTIssue *issue = issue_for_cycle(start);
        if (![kinds containsObject:issue.compactDescription])
            [issues addObject:issue];
        [kinds addObject:issue.compactDescription];
        return (bool)(++examined < MAX_CYCLES_EXAMINED && issues.count < MAX_KINDS_REPORTED);
    });
    lock_living();
    for (const struct node *node = graph.first; node; node = node->next)
        if (node->state != HELD)
            forget(node->object);
    unlock_living();
    free_graph(&graph);
    return issues;
}
