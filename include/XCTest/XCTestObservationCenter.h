// Where observers register: in a +load, or in the -init of the bundle's NSPrincipalClass.
#ifndef XCTEST_XCTESTOBSERVATIONCENTER_H
#define XCTEST_XCTESTOBSERVATIONCENTER_H

#import <XCTest/XCTestObservation.h>

XCT_CLASS
@interface XCTestObservationCenter : NSObject
@property(class, readonly, strong) XCTestObservationCenter *sharedTestObservationCenter;
// The center keeps the observer alive.
- (void)addTestObserver:(id<XCTestObservation>)observer;
- (void)removeTestObserver:(id<XCTestObservation>)observer;
@end

#endif
