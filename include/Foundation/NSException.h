// GNUstep's header, with assertions that work outside methods too.
#ifndef QUINCE_FOUNDATION_NSEXCEPTION_H
#define QUINCE_FOUNDATION_NSEXCEPTION_H

#import <GNUstepBase/Foundation/NSException.h>

// Tells the thread's NSAssertionHandler, which logs the place and raises
// NSInternalInconsistencyException with the formatted text as its reason.
FOUNDATION_EXPORT void quince_reportAssertion(const char *function, const char *file, int line,
                                              NSString *format, ...) NS_FORMAT_FUNCTION(4, 5)
    __attribute__((analyzer_noreturn));

// Logs and raises in that way, whatever the handler is.
FOUNDATION_EXPORT OBJC_NORETURN void quince_failAssertion(const char *function, const char *file,
                                                          int line, NSString *format, ...)
    NS_FORMAT_FUNCTION(4, 5);

// With NS_BLOCK_ASSERTIONS defined, conditions are not evaluated.
#undef NSAssert
#undef NSCAssert
#ifdef NS_BLOCK_ASSERTIONS
#define NSCAssert(condition, ...) ((void)0)
#else
#define NSCAssert(condition, ...) \
    ((condition) ? (void)0        \
                 : quince_reportAssertion(__PRETTY_FUNCTION__, __FILE__, __LINE__, __VA_ARGS__))
#endif
#define NSAssert(...) NSCAssert(__VA_ARGS__)

#endif
