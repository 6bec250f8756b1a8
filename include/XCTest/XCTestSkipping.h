// These end the running test, which counts as skipped. Its tear-down still runs.
#ifndef XCTEST_XCTESTSKIPPING_H
#define XCTEST_XCTESTSKIPPING_H

#import <XCTest/XCTestAssertionsImpl.h>

// clang-format off

#define XCTSkip(...) _XCTSkipTest(__FILE__, __LINE__, nil, @" " __VA_ARGS__)

#define XCTSkipIf(expression, ...)                                                          \
    ({                                                                                      \
        if (expression)                                                                     \
            _XCTSkipTest(__FILE__, __LINE__, @"((" #expression ") is true)", @" " __VA_ARGS__); \
    })

#define XCTSkipUnless(expression, ...)                                                      \
    ({                                                                                      \
        if (!(expression))                                                                  \
            _XCTSkipTest(__FILE__, __LINE__, @"((" #expression ") is false)", @" " __VA_ARGS__); \
    })

// clang-format on

#endif
