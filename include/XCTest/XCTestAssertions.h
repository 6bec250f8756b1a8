// The assertions. Each may end in a format and its arguments, and works in any function or thread.
#ifndef XCTEST_XCTESTASSERTIONS_H
#define XCTEST_XCTESTASSERTIONS_H

#import <XCTest/XCTestAssertionsImpl.h>

// clang-format off

#define XCTFail(...) _XCTPrimitiveFail(nil, __VA_ARGS__)

#define XCTAssert(expression, ...) \
    _XCTPrimitiveAssertTrue(nil, (expression), @#expression, __VA_ARGS__)
#define XCTAssertTrue(expression, ...) \
    _XCTPrimitiveAssertTrue(nil, (expression), @#expression, __VA_ARGS__)
#define XCTAssertFalse(expression, ...) \
    _XCTPrimitiveAssertFalse(nil, (expression), @#expression, __VA_ARGS__)
#define XCTAssertNil(expression, ...) \
    _XCTPrimitiveAssertNil(nil, (expression), @#expression, __VA_ARGS__)
#define XCTAssertNotNil(expression, ...) \
    _XCTPrimitiveAssertNotNil(nil, (expression), @#expression, __VA_ARGS__)

// Objects, by isEqual: and by address.
#define XCTAssertEqualObjects(a, b, ...) \
    _XCTPrimitiveAssertEqualObjects(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertNotEqualObjects(a, b, ...) \
    _XCTPrimitiveAssertNotEqualObjects(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertIdentical(a, b, ...) \
    _XCTPrimitiveAssertIdentical(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertNotIdentical(a, b, ...) \
    _XCTPrimitiveAssertNotIdentical(nil, (a), @#a, (b), @#b, __VA_ARGS__)

// Numbers and pointers.
#define XCTAssertEqual(a, b, ...) \
    _XCTPrimitiveAssertEqual(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertNotEqual(a, b, ...) \
    _XCTPrimitiveAssertNotEqual(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertGreaterThan(a, b, ...) \
    _XCTPrimitiveAssertGreaterThan(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertGreaterThanOrEqual(a, b, ...) \
    _XCTPrimitiveAssertGreaterThanOrEqual(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertLessThan(a, b, ...) \
    _XCTPrimitiveAssertLessThan(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertLessThanOrEqual(a, b, ...) \
    _XCTPrimitiveAssertLessThanOrEqual(nil, (a), @#a, (b), @#b, __VA_ARGS__)
#define XCTAssertEqualWithAccuracy(a, b, accuracy, ...) \
    _XCTPrimitiveAssertEqualWithAccuracy(nil, (a), @#a, (b), @#b, (accuracy), @#accuracy, \
        __VA_ARGS__)
#define XCTAssertNotEqualWithAccuracy(a, b, accuracy, ...) \
    _XCTPrimitiveAssertNotEqualWithAccuracy(nil, (a), @#a, (b), @#b, (accuracy), @#accuracy, \
        __VA_ARGS__)

// Exceptions. `kind` is the name of a class, and `name` a string.
#define XCTAssertThrows(expression, ...) \
    _XCTPrimitiveAssertThrows(nil, (expression), @#expression, __VA_ARGS__)
#define XCTAssertThrowsSpecific(expression, kind, ...) \
    _XCTPrimitiveAssertThrowsSpecific(nil, (expression), @#expression, kind, __VA_ARGS__)
#define XCTAssertThrowsSpecificNamed(expression, kind, name, ...) \
    _XCTPrimitiveAssertThrowsSpecificNamed(nil, (expression), @#expression, kind, name, __VA_ARGS__)
#define XCTAssertNoThrow(expression, ...) \
    _XCTPrimitiveAssertNoThrow(nil, (expression), @#expression, __VA_ARGS__)
#define XCTAssertNoThrowSpecific(expression, kind, ...) \
    _XCTPrimitiveAssertNoThrowSpecific(nil, (expression), @#expression, kind, __VA_ARGS__)
#define XCTAssertNoThrowSpecificNamed(expression, kind, name, ...) \
    _XCTPrimitiveAssertNoThrowSpecificNamed(nil, (expression), @#expression, kind, name, \
        __VA_ARGS__)

// clang-format on

#endif
