// Waits for a notification.
#ifndef XCTEST_XCTNSNOTIFICATIONEXPECTATION_H
#define XCTEST_XCTNSNOTIFICATIONEXPECTATION_H

#import <XCTest/XCTestExpectation.h>

// Returns whether this notification fulfills the expectation.
typedef BOOL (^XCNotificationExpectationHandler)(NSNotification *notification);

XCT_CLASS
@interface XCTNSNotificationExpectation : XCTestExpectation
- (instancetype)initWithName:(NSString *)name;
- (instancetype)initWithName:(NSString *)name object:(id)object;
- (instancetype)initWithName:(NSString *)name
                      object:(id)object
          notificationCenter:(NSNotificationCenter *)notificationCenter;
@property(readonly, copy) NSString *notificationName;
@property(readonly, strong) id observedObject;
@property(readonly, strong) NSNotificationCenter *notificationCenter;
@property(copy) XCNotificationExpectationHandler handler;
@end

#endif
