// A CFRunLoopRef is an NSRunLoop. What that lacks is kept in an object beside it: observers, blocks
// to perform, and a descriptor by which another thread wakes it.
#include "bridge.h"

#include <objc/runtime.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

static bool has_mode(NSArray *modes, NSString *mode) {
    return [modes containsObject:mode] ||
           ([mode isEqual:NSDefaultRunLoopMode] && [modes containsObject:NSRunLoopCommonModes]);
}

// A block to perform is an observer that is called once.
@interface __NSCFRunLoopObserver : NSObject {
  @public
    CFOptionFlags activities;
    bool repeats;
    atomic_bool is_invalid;
    CFIndex order;
    void (^handler)(CFRunLoopObserverRef, CFRunLoopActivity);
    NSMutableArray *modes;
}
@end

@implementation __NSCFRunLoopObserver

- (void)dealloc {
    [handler release];
    [modes release];
    [super dealloc];
}

@end

// Any thread may use it, under @synchronized.
@interface __NSCFRunLoopState : NSObject <RunLoopEvents> {
  @public
    int wakeup;
    atomic_bool is_stopped;
    bool was_woken;
    NSMutableArray *observers; // In their order.
}
@end

@implementation __NSCFRunLoopState

- (instancetype)init {
    self = [super init];
    wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wakeup < 0)
        [NSException raise:NSGenericException
                    format:@"cannot make a run loop: %s", strerror(errno)];
    observers = [NSMutableArray new];
    return self;
}

- (void)dealloc {
    close(wakeup);
    [observers release];
    [super dealloc];
}

- (void)receivedEvent:(void *)data
                 type:(RunLoopEventType)type
                extra:(void *)extra
              forMode:(NSString *)mode {
    eventfd_t count;
    was_woken = eventfd_read(wakeup, &count) == 0;
}

// Drops the observers that are invalid.
- (NSArray *)observersInMode:(NSString *)mode {
    NSMutableArray *found = [NSMutableArray array];
    @synchronized(self) {
        for (__NSCFRunLoopObserver *observer in [NSArray arrayWithArray:observers]) {
            if (observer->is_invalid)
                [observers removeObjectIdenticalTo:observer];
            else if (has_mode(observer->modes, mode))
                [found addObject:observer];
        }
    }
    return found;
}

- (void)tellObservers:(CFRunLoopActivity)activity inMode:(NSString *)mode {
    for (__NSCFRunLoopObserver *observer in [self observersInMode:mode]) {
        if (observer->is_invalid || !(observer->activities & activity))
            continue;
        if (!observer->repeats)
            observer->is_invalid = true;
        observer->handler((CFRunLoopObserverRef)observer, activity);
    }
}

@end

static __NSCFRunLoopState *state_of(CFRunLoopRef loop) {
    static char key;
    @synchronized((id)loop) {
        id state = objc_getAssociatedObject((id)loop, &key);
        if (!state) {
            state = [__NSCFRunLoopState new];
            objc_setAssociatedObject((id)loop, &key, state, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
            [state release];
        }
        return state;
    }
}

CFRunLoopRef CFRunLoopGetCurrent(void) {
    @autoreleasepool {
        return (CFRunLoopRef)[NSRunLoop currentRunLoop];
    }
}

CFRunLoopRef CFRunLoopGetMain(void) {
    @autoreleasepool {
        return (CFRunLoopRef)[NSRunLoop mainRunLoop];
    }
}

void CFRunLoopWakeUp(CFRunLoopRef loop) {
    eventfd_write(state_of(loop)->wakeup, 1);
}

void CFRunLoopStop(CFRunLoopRef loop) {
    state_of(loop)->is_stopped = true;
    CFRunLoopWakeUp(loop);
}

// Returns whether an input other than the wakeup was handled.
static bool wait_for_input(NSRunLoop *loop, __NSCFRunLoopState *state, NSString *mode,
                           NSDate *limit) {
    void *descriptor = (void *)(intptr_t)state->wakeup;
    state->was_woken = false;
    [loop addEvent:descriptor type:ET_RDESC watcher:state forMode:mode];
    @try {
        [loop acceptInputForMode:mode beforeDate:limit];
    } @finally {
        [loop removeEvent:descriptor type:ET_RDESC forMode:mode all:NO];
    }
    return !state->was_woken && limit.timeIntervalSinceNow > 0;
}

// One pass. Gives 0 if the loop is to go on.
static CFRunLoopRunResult run_once(NSRunLoop *loop, __NSCFRunLoopState *state, NSString *mode,
                                   NSDate *end, bool return_after_source) {
    [state tellObservers:kCFRunLoopBeforeTimers inMode:mode];
    [state tellObservers:kCFRunLoopBeforeSources inMode:mode];
    NSDate *next_timer = [loop limitDateForMode:mode];
    bool has_handled_source = false;
    if (next_timer && !state->is_stopped) {
        [state tellObservers:kCFRunLoopBeforeWaiting inMode:mode];
        has_handled_source = wait_for_input(loop, state, mode, [next_timer earlierDate:end]);
        [state tellObservers:kCFRunLoopAfterWaiting inMode:mode];
    }
    if (atomic_exchange(&state->is_stopped, false))
        return kCFRunLoopRunStopped;
    if (has_handled_source && return_after_source)
        return kCFRunLoopRunHandledSource;
    if (!next_timer)
        return kCFRunLoopRunFinished;
    return end.timeIntervalSinceNow <= 0 ? kCFRunLoopRunTimedOut : 0;
}

CFRunLoopRunResult CFRunLoopRunInMode(CFRunLoopMode mode, CFTimeInterval seconds,
                                      Boolean returnAfterSource) {
    @autoreleasepool {
        NSRunLoop *loop = [NSRunLoop currentRunLoop];
        __NSCFRunLoopState *state = state_of((CFRunLoopRef)loop);
        NSDate *end = [NSDate dateWithTimeIntervalSinceNow:MIN(seconds, 1e10)];
        // A request that came while nothing was running is not for this run.
        state->is_stopped = false;
        [state tellObservers:kCFRunLoopEntry inMode:(NSString *)mode];
        CFRunLoopRunResult result = 0;
        while (!result) {
            @autoreleasepool {
                result = run_once(loop, state, (NSString *)mode, end, returnAfterSource);
            }
        }
        [state tellObservers:kCFRunLoopExit inMode:(NSString *)mode];
        return result;
    }
}

void CFRunLoopRun(void) {
    CFRunLoopRunInMode(kCFRunLoopDefaultMode, INFINITY, false);
}

// ---- Observers

CFRunLoopObserverRef
CFRunLoopObserverCreateWithHandler(CFAllocatorRef allocator, CFOptionFlags activities,
                                   Boolean repeats, CFIndex order,
                                   void (^handler)(CFRunLoopObserverRef, CFRunLoopActivity)) {
    __NSCFRunLoopObserver *observer = [__NSCFRunLoopObserver new];
    observer->activities = activities;
    observer->repeats = repeats;
    observer->order = order;
    observer->handler = [handler copy];
    observer->modes = [NSMutableArray new];
    return (CFRunLoopObserverRef)observer;
}

void CFRunLoopAddObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    __NSCFRunLoopState *state = state_of(loop);
    __NSCFRunLoopObserver *added = (__NSCFRunLoopObserver *)observer;
    @synchronized(state) {
        [added->modes addObject:(id)mode];
        if ([state->observers containsObject:added])
            return;
        NSUInteger place = 0;
        for (__NSCFRunLoopObserver *other in state->observers)
            place += other->order <= added->order;
        [state->observers insertObject:added atIndex:place];
    }
}

void CFRunLoopRemoveObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    __NSCFRunLoopState *state = state_of(loop);
    __NSCFRunLoopObserver *removed = (__NSCFRunLoopObserver *)observer;
    @synchronized(state) {
        [removed->modes removeObject:(id)mode];
        if (removed->modes.count == 0)
            [state->observers removeObjectIdenticalTo:removed];
    }
}

void CFRunLoopObserverInvalidate(CFRunLoopObserverRef observer) {
    ((__NSCFRunLoopObserver *)observer)->is_invalid = true;
}

// The main thread's loop runs the main queue however it is run.
void CFRunLoopPerformBlock(CFRunLoopRef loop, CFTypeRef modes, void (^block)(void)) {
    @autoreleasepool {
        NSArray *all = [(id)modes isKindOfClass:[NSArray class]] ? (id)modes : @[ (id)modes ];
        if (loop == CFRunLoopGetMain() && has_mode(all, NSDefaultRunLoopMode))
            return dispatch_async(dispatch_get_main_queue(), block);
        CFRunLoopObserverRef once = CFRunLoopObserverCreateWithHandler(
            NULL, kCFRunLoopBeforeSources, false, 0,
            ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) {
                block();
            });
        for (NSString *mode in all)
            CFRunLoopAddObserver(loop, once, (CFRunLoopMode)mode);
        CFRelease(once);
    }
}

// ---- Timers

CFRunLoopTimerRef CFRunLoopTimerCreateWithHandler(CFAllocatorRef allocator, CFAbsoluteTime fireDate,
                                                  CFTimeInterval interval, CFOptionFlags flags,
                                                  CFIndex order,
                                                  void (^handler)(CFRunLoopTimerRef)) {
    @autoreleasepool {
        NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:fireDate];
        return (CFRunLoopTimerRef)[[NSTimer alloc] initWithFireDate:date
                                                           interval:interval
                                                            repeats:interval > 0
                                                              block:^(NSTimer *timer) {
                                                                  if (handler)
                                                                      handler(
                                                                          (CFRunLoopTimerRef)timer);
                                                              }];
    }
}

void CFRunLoopAddTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    [(NSRunLoop *)loop addTimer:(NSTimer *)timer forMode:(NSString *)mode];
}

void CFRunLoopRemoveTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    CFRunLoopTimerInvalidate(timer);
}

void CFRunLoopTimerInvalidate(CFRunLoopTimerRef timer) {
    [(NSTimer *)timer invalidate];
}

Boolean CFRunLoopTimerIsValid(CFRunLoopTimerRef timer) {
    return [(NSTimer *)timer isValid];
}
