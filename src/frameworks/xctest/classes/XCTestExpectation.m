// Expectations: the plain one, and those that watch a notification, a key path or a predicate.
#import "frameworks/xctest/classes/xctest_internal.h"

#include <stdatomic.h>
#include <sys/eventfd.h>

@implementation XCTestExpectation {
    NSUInteger _fulfillments, _expectedCount; // Under the state lock.
}

- (instancetype)init {
    return [self initWithDescription:@"no description provided"];
}

- (instancetype)initWithDescription:(NSString *)expectationDescription {
    if ((self = [super init])) {
        _expectationDescription = [expectationDescription copy];
        _expectedCount = 1;
        _xct_wakeDescriptor = -1;
    }
    return self;
}

- (NSString *)description {
    return self.expectationDescription;
}

- (NSUInteger)expectedFulfillmentCount {
    __block NSUInteger count;
    xct_with_state_lock(^{
        count = self->_expectedCount;
    });
    return count;
}

- (void)setExpectedFulfillmentCount:(NSUInteger)count {
    if (count == 0)
        xct_raise_misuse(@"fulfillment count must be greater than 0.");
    xct_with_state_lock(^{
        self->_expectedCount = count;
    });
}

// Returns whether it was one too many.
- (BOOL)xct_countFulfillment {
    static NSUInteger lastOrder;
    __block BOOL isTooMany;
    xct_with_state_lock(^{
        isTooMany = self.xct_fulfillmentOrder != 0;
        if (isTooMany || ++self->_fulfillments < self->_expectedCount)
            return;
        self.xct_fulfillmentOrder = ++lastOrder;
        if (self.xct_wakeDescriptor >= 0)
            eventfd_write(self.xct_wakeDescriptor, 1);
    });
    return isTooMany;
}

// Apple's always raises, which from a queue ends the process. A failure says as much.
- (void)fulfill {
    if (![self xct_countFulfillment] || !self.assertForOverFulfill)
        return;
    NSString *what = [NSString
        stringWithFormat:@"multiple calls made to -[XCTestExpectation fulfill] for %@.", self];
    if (xct_thread_can_throw())
        xct_raise_misuse(@"%@", what);
    xct_record(xct_issue(XCTIssueTypeUncaughtException,
                         [@"API violation - " stringByAppendingString:what],
                         xct_location_of_caller()));
}

- (void)xct_noteMatch {
    [self xct_countFulfillment];
}

- (BOOL)xct_needsPolling {
    return NO;
}

- (void)xct_poll {
}

- (void)xct_stopWatching {
}

@end

@implementation XCTNSNotificationExpectation

- (instancetype)initWithName:(NSString *)name {
    return [self initWithName:name object:nil];
}

- (instancetype)initWithName:(NSString *)name object:(id)object {
    return [self initWithName:name
                       object:object
           notificationCenter:NSNotificationCenter.defaultCenter];
}

- (instancetype)initWithName:(NSString *)name
                      object:(id)object
          notificationCenter:(NSNotificationCenter *)center {
    NSString *source = object ? [object description] : @"any object";
    self =
        [super initWithDescription:[NSString stringWithFormat:@"Expect notification '%@' from %@",
                                                              name, source]];
    if (self) {
        _notificationName = [name copy];
        _observedObject = object;
        _notificationCenter = center;
        [center addObserver:self selector:@selector(xct_receive:) name:name object:object];
    }
    return self;
}

- (void)xct_receive:(NSNotification *)notification {
    XCNotificationExpectationHandler handler = self.handler;
    if (!handler || handler(notification))
        [self xct_noteMatch];
}

- (void)xct_stopWatching {
    [_notificationCenter removeObserver:self];
}

- (void)dealloc {
    [self xct_stopWatching];
}

@end

@implementation XCTKVOExpectation {
    atomic_bool _isObserving;
}

- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object {
    return [self initWithKeyPath:keyPath object:object expectedValue:nil];
}

// A value that is already there counts. Without one to expect, only a change does.
- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object expectedValue:(id)value {
    NSKeyValueObservingOptions options =
        NSKeyValueObservingOptionNew | NSKeyValueObservingOptionOld;
    return [self initWithKeyPath:keyPath
                          object:object
                   expectedValue:value
                         options:value ? options | NSKeyValueObservingOptionInitial : options];
}

- (instancetype)initWithKeyPath:(NSString *)keyPath
                         object:(id)object
                  expectedValue:(id)value
                        options:(NSKeyValueObservingOptions)options {
    NSString *description =
        value
            ? [NSString
                  stringWithFormat:@"Expect value of '%@' of %@ to be '%@'", keyPath, object, value]
            : [NSString stringWithFormat:@"Expect value of '%@' of %@ to change", keyPath, object];
    if ((self = [super initWithDescription:description])) {
        _keyPath = [keyPath copy];
        _observedObject = object;
        _expectedValue = value;
        _options = options;
        [object addObserver:self forKeyPath:keyPath options:options context:NULL];
        _isObserving = true;
    }
    return self;
}

- (void)observeValueForKeyPath:(NSString *)keyPath
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    XCKeyValueObservingExpectationHandler handler = self.handler;
    if (handler ? handler(object, change)
                : !_expectedValue || [_expectedValue isEqual:[object valueForKeyPath:keyPath]])
        [self xct_noteMatch];
}

- (void)xct_stopWatching {
    if (atomic_exchange(&_isObserving, false))
        [_observedObject removeObserver:self forKeyPath:_keyPath];
}

- (void)dealloc {
    [self xct_stopWatching];
}

@end

@implementation XCTNSPredicateExpectation

- (instancetype)initWithPredicate:(NSPredicate *)predicate object:(id)object {
    self = [super
        initWithDescription:[NSString stringWithFormat:@"Expect predicate `%@` for object %@",
                                                       predicate, object]];
    if (self) {
        _predicate = predicate;
        _object = object;
    }
    return self;
}

- (BOOL)xct_needsPolling {
    return YES;
}

- (void)xct_poll {
    XCPredicateExpectationHandler handler = self.handler;
    if ([_predicate evaluateWithObject:_object] && (!handler || handler()))
        [self xct_noteMatch];
}

@end
