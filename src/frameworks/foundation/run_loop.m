// Two things about the main thread that GNUstep lacks: the common modes, and a main operation queue
// that runs its operations there.
#include "frameworks/foundation/seam.h"

// Without AppKit or UIKit, the default mode is the only common one. GNUstep takes the name for a
// mode of its own, which nothing runs.
static NSString *real_mode(NSString *mode) {
    return [mode isEqual:NSRunLoopCommonModes] ? NSDefaultRunLoopMode : mode;
}

@implementation NSRunLoop (CommonModes)

- (void)addTimer:(NSTimer *)timer forMode:(NSString *)mode {
    REPLACED(CLASS(NSRunLoop), void, id, id)(self, _cmd, timer, real_mode(mode));
}

- (void)addEvent:(void *)data
            type:(RunLoopEventType)type
         watcher:(id<RunLoopEvents>)watcher
         forMode:(NSString *)mode {
    REPLACED(CLASS(NSRunLoop), void, void *, RunLoopEventType, id, id)
    (self, _cmd, data, type, watcher, real_mode(mode));
}

- (void)removeEvent:(void *)data
               type:(RunLoopEventType)type
            forMode:(NSString *)mode
                all:(BOOL)all {
    REPLACED(CLASS(NSRunLoop), void, void *, RunLoopEventType, id, BOOL)
    (self, _cmd, data, type, real_mode(mode), all);
}

- (void)performSelector:(SEL)selector
                 target:(id)target
               argument:(id)argument
                  order:(NSUInteger)order
                  modes:(NSArray *)modes {
    NSMutableOrderedSet *real_modes = [NSMutableOrderedSet orderedSet];
    for (NSString *mode in modes)
        [real_modes addObject:real_mode(mode)];
    REPLACED(CLASS(NSRunLoop), void, SEL, id, id, NSUInteger, id)
    (self, _cmd, selector, target, argument, order, real_modes.array);
}

@end

// It starts each operation from the main dispatch queue, once that operation is ready.
@interface QuinceMainOperationQueue : NSOperationQueue
@end

@implementation QuinceMainOperationQueue {
    NSMutableArray *unfinished, *unstarted; // Under @synchronized(self).
}

- (instancetype)init {
    self = [super init];
    unfinished = [NSMutableArray new];
    unstarted = [NSMutableArray new];
    self.name = @"NSOperationQueue Main Queue";
    self.maxConcurrentOperationCount = 1;
    return self;
}

- (NSArray *)operations {
    @synchronized(self) {
        return [[unfinished copy] autorelease];
    }
}

- (NSUInteger)operationCount {
    return self.operations.count;
}

// No operation is sent a message under the lock, since it tells of changes under a lock of its own.
static bool take_out(QuinceMainOperationQueue *self, NSMutableArray *list, NSOperation *operation) {
    @synchronized(self) {
        NSUInteger index = [list indexOfObjectIdenticalTo:[[operation retain] autorelease]];
        if (index != NSNotFound)
            [list removeObjectAtIndex:index];
        return index != NSNotFound;
    }
}

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(NSOperation *)operation
                        change:(NSDictionary *)change
                       context:(void *)context {
    if (operation.isFinished && take_out(self, unfinished, operation)) {
        take_out(self, unstarted, operation);
        [operation removeObserver:self forKeyPath:@"isReady"];
        [operation removeObserver:self forKeyPath:@"isFinished"];
    } else if (operation.isReady && take_out(self, unstarted, operation)) {
        dispatch_async(dispatch_get_main_queue(), ^{
            [operation start];
        });
    }
}

- (void)addOperation:(NSOperation *)operation {
    @synchronized(self) {
        [unfinished addObject:operation];
    }
    [operation addObserver:self forKeyPath:@"isFinished" options:0 context:NULL];
    [operation addObserver:self forKeyPath:@"isReady" options:0 context:NULL];
    @synchronized(self) {
        [unstarted addObject:operation];
    }
    [self observeValueForKeyPath:@"isReady" ofObject:operation change:nil context:NULL];
}

- (void)addOperations:(NSArray *)operations waitUntilFinished:(BOOL)waits {
    for (NSOperation *operation in operations)
        [self addOperation:operation];
    if (waits)
        [operations makeObjectsPerformSelector:@selector(waitUntilFinished)];
}

- (void)waitUntilAllOperationsAreFinished {
    [self.operations makeObjectsPerformSelector:@selector(waitUntilFinished)];
}

@end

@implementation NSOperationQueue (MainThread)

+ (instancetype)mainQueue {
    static NSOperationQueue *queue;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        queue = [QuinceMainOperationQueue new];
    });
    return queue;
}

+ (instancetype)currentQueue {
    return NSThread.isMainThread ? self.mainQueue
                                 : REPLACED(METACLASS(NSOperationQueue), id)(self, _cmd);
}

@end
