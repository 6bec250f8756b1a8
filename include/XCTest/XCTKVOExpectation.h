// Waits for a key path to change, or to take a value.
#ifndef XCTEST_XCTKVOEXPECTATION_H
#define XCTEST_XCTKVOEXPECTATION_H

#import <XCTest/XCTestExpectation.h>

// Returns whether this change fulfills the expectation.
typedef BOOL (^XCKeyValueObservingExpectationHandler)(id observedObject, NSDictionary *change);

XCT_CLASS
@interface XCTKVOExpectation : XCTestExpectation
- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object;
- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object expectedValue:(id)value;
- (instancetype)initWithKeyPath:(NSString *)keyPath
                         object:(id)object
                  expectedValue:(id)value
                        options:(NSKeyValueObservingOptions)options;
@property(readonly, copy) NSString *keyPath;
@property(readonly, strong) id observedObject;
@property(readonly, strong) id expectedValue;
@property(readonly) NSKeyValueObservingOptions options;
@property(copy) XCKeyValueObservingExpectationHandler handler;
@end

#endif
