// Waits for a predicate to hold. It is tried again and again during the wait.
#ifndef XCTEST_XCTNSPREDICATEEXPECTATION_H
#define XCTEST_XCTNSPREDICATEEXPECTATION_H

#import <XCTest/XCTestExpectation.h>

// Called when the predicate holds. Returns whether that fulfills the expectation.
typedef BOOL (^XCPredicateExpectationHandler)(void);

XCT_CLASS
@interface XCTNSPredicateExpectation : XCTestExpectation
- (instancetype)initWithPredicate:(NSPredicate *)predicate object:(id)object;
@property(readonly, copy) NSPredicate *predicate;
@property(readonly, strong) id object;
@property(copy) XCPredicateExpectationHandler handler;
@end

#endif
