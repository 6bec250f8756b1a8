// What the assertions expand to.
#ifndef XCTEST_XCTESTASSERTIONSIMPL_H
#define XCTEST_XCTESTASSERTIONSIMPL_H

#import <XCTest/XCTestDefines.h>

@class XCTestCase;

// A finding is what follows "failed" in a failure's line. Nil stands for none. These functions
// return the finding of a check that does not hold.
XCT_EXPORT NSString *_XCTFindingOfNil(id object);
XCT_EXPORT NSString *_XCTFindingOfEquality(id first, id second, BOOL shouldBeEqual);
XCT_EXPORT NSString *_XCTFindingOfIdentity(id first, id second, BOOL shouldBeIdentical);
XCT_EXPORT NSString *_XCTFindingOfValues(NSString *first, const char *relation, NSString *second,
                                         NSString *accuracy);
XCT_EXPORT NSString *_XCTDescribeValue(const char *type, const void *value, size_t size);

// These throw the exception on, if it is one by which XCTest ends a test. `kind` and `name` may be
// nil, for any.
XCT_EXPORT NSString *_XCTFindingOfThrow(id exception);
XCT_EXPORT NSString *_XCTFindingOfThrowKind(id exception, Class kind, NSString *name,
                                            BOOL shouldMatch);

// Each format begins with a space, so that it is never empty. `test` is nil for the running one.
XCT_EXPORT void _XCTFailAssertion(XCTestCase *test, BOOL expected, const char *file,
                                  NSUInteger line, NSString *claim, NSString *finding,
                                  NSString *format, ...) NS_FORMAT_FUNCTION(7, 8);
XCT_EXPORT void _XCTSkipTest(const char *file, NSUInteger line, NSString *condition,
                             NSString *format, ...) NS_FORMAT_FUNCTION(4, 5)
    __attribute__((noreturn));

// For others' assertions, which call these by Apple's names.
XCT_EXPORT void _XCTFailureHandler(XCTestCase *test, BOOL expected, const char *file,
                                   NSUInteger line, NSString *condition, NSString *format, ...)
    NS_FORMAT_FUNCTION(6, 7);
#define _XCTRegisterFailure(test, condition, ...) \
    _XCTFailureHandler(test, YES, __FILE__, __LINE__, condition, @"" __VA_ARGS__)

// clang-format off

// `check` is an expression that gives the finding. If it throws, `caught` gives it instead. The
// message's arguments are evaluated only on failure.
#define _XCTCheckCatching(test, claim, check, caught, isThrowExpected, ...)                \
    ({                                                                                     \
        NSString *_xctFinding = nil;                                                       \
        BOOL _xctExpected = YES;                                                           \
        @try {                                                                             \
            _xctFinding = check;                                                           \
        } @catch (id _xctThrown) {                                                         \
            _xctFinding = caught;                                                          \
            _xctExpected = isThrowExpected;                                                \
        } @catch (...) {                                                                   \
            id _xctThrown = nil;                                                           \
            _xctFinding = caught;                                                          \
            _xctExpected = isThrowExpected;                                                \
        }                                                                                  \
        if (_xctFinding)                                                                   \
            _XCTFailAssertion(test, _xctExpected, __FILE__, __LINE__, claim, _xctFinding,  \
                              @" " __VA_ARGS__);                                           \
    })

#define _XCTCheck(test, claim, check, ...) \
    _XCTCheckCatching(test, claim, check, _XCTFindingOfThrow(_xctThrown), NO, __VA_ARGS__)

#define _XCTDescribe(variable) \
    _XCTDescribeValue(@encode(__typeof__(variable)), (const void *)&variable, sizeof variable)

// The comma makes an array a pointer, and a weak variable's value a strong one.
#define _XCTHold(variable, value) __typeof__((void)0, (value)) variable = (value)

#define _XCTCompare(a, failsIf, b, relation)                                                  \
    ({                                                                                        \
        _XCTHold(_xctA, a);                                                                   \
        _XCTHold(_xctB, b);                                                                   \
        _xctA failsIf _xctB                                                                   \
            ? _XCTFindingOfValues(_XCTDescribe(_xctA), relation, _XCTDescribe(_xctB), nil)    \
            : nil;                                                                            \
    })

// Not a number is close to nothing.
#define _XCTCompareRoughly(a, b, accuracy, shouldBeClose, relation)                           \
    ({                                                                                        \
        _XCTHold(_xctA, a);                                                                   \
        _XCTHold(_xctB, b);                                                                   \
        _XCTHold(_xctC, accuracy);                                                            \
        (_xctA == _xctB || (_xctA > _xctB ? _xctA - _xctB : _xctB - _xctA) <= _xctC) !=       \
                shouldBeClose                                                                 \
            ? _XCTFindingOfValues(_XCTDescribe(_xctA), relation, _XCTDescribe(_xctB),         \
                                  _XCTDescribe(_xctC))                                        \
            : nil;                                                                            \
    })

#define _XCTEvaluateThen(expression, finding) ((void)(expression), (NSString *)(finding))

#define _XCTPrimitiveFail(test, ...) \
    _XCTFailAssertion(test, YES, __FILE__, __LINE__, nil, @"", @" " __VA_ARGS__)

#define _XCTPrimitiveAssertTrue(test, expression, text, ...) \
    _XCTCheck(test, @"((" text ") is true)", ((expression) ? nil : @""), __VA_ARGS__)
#define _XCTPrimitiveAssertFalse(test, expression, text, ...) \
    _XCTCheck(test, @"((" text ") is false)", ((expression) ? @"" : nil), __VA_ARGS__)
#define _XCTPrimitiveAssertNil(test, expression, text, ...) \
    _XCTCheck(test, @"((" text ") == nil)", _XCTFindingOfNil(expression), __VA_ARGS__)
#define _XCTPrimitiveAssertNotNil(test, expression, text, ...) \
    _XCTCheck(test, @"((" text ") != nil)", \
              ({ id _xctA = (expression); _xctA ? nil : @""; }), __VA_ARGS__)

// In a call, C++ and C would evaluate the two in either order.
#define _XCTCompareObjects(function, a, b, should) \
    ({ id _xctA = (a); id _xctB = (b); function(_xctA, _xctB, should); })

#define _XCTPrimitiveAssertEqualObjects(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") equal to (" bText "))",             \
              _XCTCompareObjects(_XCTFindingOfEquality, a, b, YES), __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqualObjects(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") not equal to (" bText "))",            \
              _XCTCompareObjects(_XCTFindingOfEquality, a, b, NO), __VA_ARGS__)
#define _XCTPrimitiveAssertIdentical(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") identical to (" bText "))",      \
              _XCTCompareObjects(_XCTFindingOfIdentity, a, b, YES), __VA_ARGS__)
#define _XCTPrimitiveAssertNotIdentical(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") not identical to (" bText "))",     \
              _XCTCompareObjects(_XCTFindingOfIdentity, a, b, NO), __VA_ARGS__)

#define _XCTPrimitiveAssertEqual(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") equal to (" bText "))",      \
              _XCTCompare(a, !=, b, "is not equal to"), __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqual(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") not equal to (" bText "))",     \
              _XCTCompare(a, ==, b, "is equal to"), __VA_ARGS__)
#define _XCTPrimitiveAssertGreaterThan(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") greater than (" bText "))",        \
              _XCTCompare(a, <=, b, "is not greater than"), __VA_ARGS__)
#define _XCTPrimitiveAssertGreaterThanOrEqual(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") greater than or equal to (" bText "))",   \
              _XCTCompare(a, <, b, "is less than"), __VA_ARGS__)
#define _XCTPrimitiveAssertLessThan(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") less than (" bText "))",        \
              _XCTCompare(a, >=, b, "is not less than"), __VA_ARGS__)
#define _XCTPrimitiveAssertLessThanOrEqual(test, a, aText, b, bText, ...) \
    _XCTCheck(test, @"((" aText ") less than or equal to (" bText "))",   \
              _XCTCompare(a, >, b, "is greater than"), __VA_ARGS__)
#define _XCTPrimitiveAssertEqualWithAccuracy(test, a, aText, b, bText, c, cText, ...) \
    _XCTCheck(test, @"((" aText ") equal to (" bText ") +/- (" cText "))",            \
              _XCTCompareRoughly(a, b, c, YES, "is not equal to"), __VA_ARGS__)
#define _XCTPrimitiveAssertNotEqualWithAccuracy(test, a, aText, b, bText, c, cText, ...) \
    _XCTCheck(test, @"((" aText ") not equal to (" bText ") +/- (" cText "))",           \
              _XCTCompareRoughly(a, b, c, NO, "is equal to"), __VA_ARGS__)

#define _XCTPrimitiveAssertThrows(test, expression, text, ...) \
    _XCTCheckCatching(test, @"((" text ") throws)",            \
                      _XCTEvaluateThen(expression, @""),       \
                      _XCTFindingOfThrowKind(_xctThrown, Nil, nil, YES), YES, __VA_ARGS__)
#define _XCTPrimitiveAssertThrowsSpecific(test, expression, text, kind, ...) \
    _XCTCheckCatching(test, @"((" text ") throws <" #kind ">)",              \
                      _XCTEvaluateThen(expression, @""),                     \
                      _XCTFindingOfThrowKind(_xctThrown, [kind class], nil, YES), YES, __VA_ARGS__)
#define _XCTPrimitiveAssertThrowsSpecificNamed(test, expression, text, kind, name, ...) \
    _XCTCheckCatching(test, @"((" text ") throws <" #kind ", " #name ">)",              \
                      _XCTEvaluateThen(expression, @""),                                \
                      _XCTFindingOfThrowKind(_xctThrown, [kind class], name, YES), YES, __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrow(test, expression, text, ...) \
    _XCTCheckCatching(test, @"((" text ") does not throw)",     \
                      _XCTEvaluateThen(expression, nil),        \
                      _XCTFindingOfThrowKind(_xctThrown, Nil, nil, NO), YES, __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrowSpecific(test, expression, text, kind, ...) \
    _XCTCheckCatching(test, @"((" text ") does not throw <" #kind ">)",       \
                      _XCTEvaluateThen(expression, nil),                      \
                      _XCTFindingOfThrowKind(_xctThrown, [kind class], nil, NO), YES, __VA_ARGS__)
#define _XCTPrimitiveAssertNoThrowSpecificNamed(test, expression, text, kind, name, ...) \
    _XCTCheckCatching(test, @"((" text ") does not throw <" #kind ", " #name ">)",       \
                      _XCTEvaluateThen(expression, nil),                                 \
                      _XCTFindingOfThrowKind(_xctThrown, [kind class], name, NO), YES, __VA_ARGS__)

// clang-format on

#endif
