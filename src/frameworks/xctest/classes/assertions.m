// The functions behind the macros of XCTestAssertionsImpl.h.
#import "frameworks/xctest/classes/xctest_internal.h"

#include <objc/runtime.h>

NSString *_XCTFindingOfNil(id object) {
    return object ? [NSString stringWithFormat:@": \"%@\"", object] : nil;
}

NSString *_XCTFindingOfValues(NSString *first, const char *relation, NSString *second,
                              NSString *accuracy) {
    NSString *finding =
        [NSString stringWithFormat:@": (\"%@\") %s (\"%@\")", first, relation, second];
    return accuracy ? [finding stringByAppendingFormat:@" +/- (\"%@\")", accuracy] : finding;
}

NSString *_XCTFindingOfEquality(id first, id second, BOOL shouldBeEqual) {
    bool isEqual = first == second || [first isEqual:second];
    if (isEqual == (bool)shouldBeEqual)
        return nil;
    return _XCTFindingOfValues([first description], isEqual ? "is equal to" : "is not equal to",
                               [second description], nil);
}

NSString *_XCTFindingOfIdentity(id first, id second, BOOL shouldBeIdentical) {
    if ((first == second) == (bool)shouldBeIdentical)
        return nil;
    return _XCTFindingOfValues([first description],
                               first == second ? "is identical to" : "is not identical to",
                               [second description], nil);
}

// With as few digits as tell it from every other value of its type.
static NSString *describe_real(long double value, size_t size) {
    char text[48];
    for (int digits = 6; digits <= 21; digits++) {
        snprintf(text, sizeof text, "%.*Lg", digits, value);
        long double read = strtold(text, NULL);
        if (size == sizeof(float) ? (float)read == value
                                  : (size == sizeof(double) ? (double)read : read) == value)
            break;
    }
    return @(text);
}

static NSString *describe_integer(const void *value, size_t size, bool isSigned) {
    uint64_t bits = 0;
    memcpy(&bits, value, size);
    unsigned unused = 64 - 8 * (unsigned)size;
    return isSigned ? [NSString stringWithFormat:@"%lld", (long long)(bits << unused) >> unused]
                    : [NSString stringWithFormat:@"%llu", (unsigned long long)bits];
}

NSString *_XCTDescribeValue(const char *type, const void *value, size_t size) {
    type += strspn(type, "rA"); // const and _Atomic.
    if (*type && strchr("csilqCSILQ", *type) && size <= sizeof(uint64_t))
        return describe_integer(value, size, islower(*type));
    switch (*type) {
    case 'B':
        return *(const bool *)value ? @"YES" : @"NO";
    case 'f':
        return describe_real(*(const float *)value, size);
    case 'd':
        return describe_real(*(const double *)value, size);
    case 'D':
        return describe_real(*(const long double *)value, size);
    case ':':
        return @(sel_getName(*(const SEL *)value));
    case '#':
        return @(class_getName(*(const Class *)value));
    case '@': // What was compared is the address, and it may be that of a freed object.
    case '*':
    case '^':
        return [NSString stringWithFormat:@"0x%lx", *(const unsigned long *)value];
    default:
        return [[NSData dataWithBytes:value length:size] description];
    }
}

// By class, not by message, since what was thrown may be a mock.
static bool is_kind_of(id object, Class kind) {
    for (Class cls = object_getClass(object); cls; cls = class_getSuperclass(cls))
        if (cls == kind)
            return true;
    return false;
}

static void pass_on_if_ours(id exception) {
    if (is_kind_of(exception, [_XCTestCaseInterruptionException class]) ||
        is_kind_of(exception, [_XCTSkipFailureException class]))
        @throw exception;
}

NSString *_XCTFindingOfThrow(id exception) {
    pass_on_if_ours(exception);
    if (!exception)
        return @": throwing an unknown exception";
    bool hasReason = is_kind_of(exception, [NSException class]);
    return [NSString
        stringWithFormat:@": throwing \"%@\"", hasReason ? [exception reason] : exception];
}

NSString *_XCTFindingOfThrowKind(id exception, Class kind, NSString *name, BOOL shouldMatch) {
    pass_on_if_ours(exception);
    bool isNamed = is_kind_of(exception, [NSException class]);
    bool matches = (!kind || is_kind_of(exception, kind)) &&
                   (!name || (isNamed && [name isEqual:[exception name]]));
    if (matches == (bool)shouldMatch)
        return nil;
    if (!kind || !isNamed)
        return _XCTFindingOfThrow(exception);
    return [NSString stringWithFormat:@": throwing <%@, \"%@\", \"%@\">", [exception class],
                                      [exception name], [exception reason]];
}

// "TEXT - MESSAGE", or the text alone if the message is empty.
static NSString *with_message(NSString *text, NSString *message) {
    return message.length > 0 ? [NSString stringWithFormat:@"%@ - %@", text, message] : text;
}

#define FORMATTED(format)                                                                   \
    ({                                                                                      \
        va_list arguments;                                                                  \
        va_start(arguments, format);                                                        \
        NSString *formatted = [[NSString alloc] initWithFormat:format arguments:arguments]; \
        va_end(arguments);                                                                  \
        formatted;                                                                          \
    })

static void fail_test(XCTestCase *test, BOOL expected, const char *file, NSUInteger line,
                      NSString *description) {
    XCTIssue *issue =
        xct_issue(expected ? XCTIssueTypeAssertionFailure : XCTIssueTypeUncaughtException,
                  description, xct_location(file, line));
    if (is_kind_of(test, [XCTestCase class]))
        [test recordIssue:issue];
    else
        xct_record(issue);
}

void _XCTFailAssertion(XCTestCase *test, BOOL expected, const char *file, NSUInteger line,
                       NSString *claim, NSString *finding, NSString *format, ...) {
    NSString *text = claim ? [NSString stringWithFormat:@"%@ failed%@", claim, finding] : @"failed";
    fail_test(test, expected, file, line,
              with_message(text, [FORMATTED(format) substringFromIndex:1]));
}

void _XCTFailureHandler(XCTestCase *test, BOOL expected, const char *file, NSUInteger line,
                        NSString *condition, NSString *format, ...) {
    fail_test(test, expected, file, line,
              with_message(condition, format ? FORMATTED(format) : nil));
}

void _XCTSkipTest(const char *file, NSUInteger line, NSString *condition, NSString *format, ...) {
    NSString *text =
        condition ? [@"Test skipped: " stringByAppendingString:condition] : @"Test skipped";
    _XCTSkipFailureException *skip = [[_XCTSkipFailureException alloc]
        initWithName:@"_XCTSkipFailureException"
              reason:with_message(text, [FORMATTED(format) substringFromIndex:1])
            userInfo:nil];
    skip.location = xct_location(file, line);
    @throw skip;
}
