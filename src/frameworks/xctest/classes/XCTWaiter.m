// A waiter runs its thread's run loop, with an eventfd in it that a fulfill writes to.
#import "frameworks/xctest/classes/xctest_internal.h"

#include <sys/eventfd.h>
#include <unistd.h>

// How long the run loop may sleep: when something must be polled, and when only a failure on
// another thread could end the wait unannounced.
static const NSTimeInterval POLLING_SECONDS = 0.02, SLEEPING_SECONDS = 0.25;

static _Thread_local __unsafe_unretained XCTWaiter *innermost_waiter;

BOOL xct_thread_is_waiting(void) {
    return innermost_waiter != nil;
}

@interface XCTWaiter () <RunLoopEvents>
@property(copy) NSArray<XCTestExpectation *> *fulfilledExpectations;
@end

@implementation XCTWaiter {
    NSArray<XCTestExpectation *> *_expectations;
    NSMutableArray<XCTestExpectation *> *_unfulfilled;
    BOOL _enforcesOrder;
    double _deadline;
    int _wakeDescriptor;
    __unsafe_unretained XCTWaiter *_outer;
    XCTestExpectation *_culprit, *_required; // Of a wait that went wrong.
}

- (instancetype)init {
    return [self initWithDelegate:nil];
}

- (instancetype)initWithDelegate:(id<XCTWaiterDelegate>)delegate {
    if ((self = [super init])) {
        _delegate = delegate;
        _fulfilledExpectations = @[];
    }
    return self;
}

- (void)receivedEvent:(void *)data
                 type:(RunLoopEventType)type
                extra:(void *)extra
              forMode:(NSString *)mode {
    eventfd_t count;
    eventfd_read(_wakeDescriptor, &count);
}

static void claim(NSArray<XCTestExpectation *> *expectations) {
    if (expectations.count == 0)
        xct_raise_misuse(@"call made to wait without any expectations having been set.");
    if ([NSSet setWithArray:expectations].count < expectations.count)
        xct_raise_misuse(@"each expectation can appear only once in the 'expectations' parameter.");
    __block XCTestExpectation *used;
    xct_with_state_lock(^{
        for (XCTestExpectation *expectation in expectations) {
            if (expectation.xct_hasBeenWaitedFor)
                used = expectation;
            expectation.xct_hasBeenWaitedFor = YES;
        }
    });
    if (used)
        xct_raise_misuse(
            @"expectations can only be waited on once, `%@` has already been waited on", used);
}

- (void)xct_setWakeDescriptor:(int)descriptor {
    xct_with_state_lock(^{
        for (XCTestExpectation *expectation in self->_expectations)
            expectation.xct_wakeDescriptor = descriptor;
    });
}

- (void)xct_sortExpectations {
    NSMutableArray<XCTestExpectation *> *fulfilled = [NSMutableArray array];
    _unfulfilled = [NSMutableArray array];
    xct_with_state_lock(^{
        for (XCTestExpectation *expectation in self->_expectations)
            [expectation.xct_fulfillmentOrder ? fulfilled : self->_unfulfilled
                addObject:expectation];
    });
    // An order, once given, does not change.
    [fulfilled sortUsingComparator:^(XCTestExpectation *a, XCTestExpectation *b) {
        return a.xct_fulfillmentOrder < b.xct_fulfillmentOrder ? NSOrderedAscending
                                                               : NSOrderedDescending;
    }];
    self.fulfilledExpectations = fulfilled;
}

// Zero while the outcome is open. An inverted expectation keeps it open until the time is up.
- (XCTWaiterResult)xct_resultIfTimeIsUp:(BOOL)isTimeUp {
    [self xct_sortExpectations];
    NSUInteger next = 0;
    for (XCTestExpectation *expectation in self.fulfilledExpectations) {
        _culprit = expectation;
        if (expectation.inverted)
            return XCTWaiterResultInvertedFulfillment;
        while (_expectations[next].inverted)
            next++;
        _required = _expectations[next++];
        if (_enforcesOrder && _required != expectation)
            return XCTWaiterResultIncorrectOrder;
    }
    if (isTimeUp)
        for (NSUInteger i = _unfulfilled.count; i-- > 0;)
            if (_unfulfilled[i].inverted)
                [_unfulfilled removeObjectAtIndex:i];
    if (_unfulfilled.count == 0)
        return XCTWaiterResultCompleted;
    return isTimeUp ? XCTWaiterResultTimedOut : 0;
}

// The wait around this one that has timed out, or nil.
- (XCTWaiter *)xct_interrupter {
    for (XCTWaiter *outer = _outer; outer; outer = outer->_outer)
        if (xct_monotonic_seconds() >= outer->_deadline &&
            [outer xct_resultIfTimeIsUp:YES] == XCTWaiterResultTimedOut)
            return outer;
    return nil;
}

- (NSTimeInterval)xct_poll {
    NSTimeInterval patience = SLEEPING_SECONDS;
    for (XCTestExpectation *expectation in _unfulfilled) {
        [expectation xct_poll];
        if (expectation.xct_needsPolling)
            patience = POLLING_SECONDS;
    }
    for (XCTWaiter *waiter = self; waiter; waiter = waiter->_outer) {
        NSTimeInterval left = waiter->_deadline - xct_monotonic_seconds();
        if (left > 0 || waiter == self)
            patience = MIN(patience, left);
    }
    return MAX(patience, 0);
}

// Even with no time at all, the run loop gets one turn.
- (XCTWaiterResult)xct_runLoop {
    XCTWaiterResult result = [self xct_resultIfTimeIsUp:NO];
    while (!result) {
        @autoreleasepool {
            NSDate *limit = [NSDate dateWithTimeIntervalSinceNow:[self xct_poll]];
            [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:limit];
            result = [self xct_resultIfTimeIsUp:xct_monotonic_seconds() >= _deadline];
            if (!result && ([self xct_interrupter] || xct_running_case().xct_shouldStop))
                result = XCTWaiterResultInterrupted;
        }
    }
    return result;
}

- (void)xct_tellDelegate:(XCTWaiterResult)result {
    id<XCTWaiterDelegate> delegate = self.delegate;
    XCTWaiter *interrupter = result == XCTWaiterResultInterrupted ? [self xct_interrupter] : nil;
    SEL disorder = @selector(waiter:
        fulfillmentDidViolateOrderingConstraintsForExpectation:requiredExpectation:);
    if (result == XCTWaiterResultTimedOut &&
        [delegate respondsToSelector:@selector(waiter:didTimeoutWithUnfulfilledExpectations:)])
        [delegate waiter:self didTimeoutWithUnfulfilledExpectations:_unfulfilled];
    if (result == XCTWaiterResultIncorrectOrder && [delegate respondsToSelector:disorder])
        [delegate waiter:self
            fulfillmentDidViolateOrderingConstraintsForExpectation:_culprit
                                               requiredExpectation:_required];
    if (result == XCTWaiterResultInvertedFulfillment &&
        [delegate respondsToSelector:@selector(waiter:didFulfillInvertedExpectation:)])
        [delegate waiter:self didFulfillInvertedExpectation:_culprit];
    if (interrupter && [delegate respondsToSelector:@selector(nestedWaiter:
                                                        wasInterruptedByTimedOutWaiter:)])
        [delegate nestedWaiter:self wasInterruptedByTimedOutWaiter:interrupter];
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder {
    claim(expectations);
    _wakeDescriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (_wakeDescriptor < 0)
        [NSException raise:NSGenericException format:@"cannot wait: %s", strerror(errno)];
    _expectations = [expectations copy];
    _enforcesOrder = enforceOrder;
    self.xct_timeout = seconds;
    _deadline = xct_monotonic_seconds() + (isnan(seconds) ? 0 : seconds);
    _outer = innermost_waiter;
    innermost_waiter = self;
    NSRunLoop *loop = NSRunLoop.currentRunLoop;
    void *event = (void *)(intptr_t)_wakeDescriptor;
    [loop addEvent:event type:ET_RDESC watcher:self forMode:NSDefaultRunLoopMode];
    [self xct_setWakeDescriptor:_wakeDescriptor];
    XCTWaiterResult result;
    @try {
        result = [self xct_runLoop];
    } @finally {
        [self xct_setWakeDescriptor:-1];
        [loop removeEvent:event type:ET_RDESC forMode:NSDefaultRunLoopMode all:YES];
        close(_wakeDescriptor);
        innermost_waiter = _outer;
        [_expectations makeObjectsPerformSelector:@selector(xct_stopWatching)];
    }
    [self xct_tellDelegate:result];
    return result;
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations {
    return [self waitForExpectations:expectations timeout:INFINITY enforceOrder:NO];
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                          enforceOrder:(BOOL)enforceOrder {
    return [self waitForExpectations:expectations timeout:INFINITY enforceOrder:enforceOrder];
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                               timeout:(NSTimeInterval)seconds {
    return [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations {
    return [[self new] waitForExpectations:expectations];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                          enforceOrder:(BOOL)enforceOrder {
    return [[self new] waitForExpectations:expectations enforceOrder:enforceOrder];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                               timeout:(NSTimeInterval)seconds {
    return [[self new] waitForExpectations:expectations timeout:seconds];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder {
    return [[self new] waitForExpectations:expectations timeout:seconds enforceOrder:enforceOrder];
}

@end
