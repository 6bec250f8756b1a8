// Apple's behaviour for exceptions and assertions, where GNUstep's differs: what an exception and a
// failed assertion say, and how a process ends when nothing catches one.
#include "frameworks/foundation/seam.h"

#include <objc/objc-exception.h>

@implementation NSException (Apple)

// GNUstep's would install a handler that exits with status 1, where a Mac aborts.
+ (void)initialize {
}

// GNUstep's gives a text of its own in place of nil.
- (NSString *)reason {
    return *(id *)variable_of(self, "_e_reason");
}

- (instancetype)initWithName:(NSString *)name
                      reason:(NSString *)reason
                    userInfo:(NSDictionary *)userInfo {
    return REPLACED(CLASS(NSException), id, id, id, id)(self, _cmd, [[name copy] autorelease],
                                                        [[reason copy] autorelease], userInfo);
}

- (NSString *)description {
    return self.reason ?: self.name;
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format arguments:(va_list)arguments {
    NSString *reason =
        format ? [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease] : nil;
    [[self exceptionWithName:name reason:reason userInfo:nil] raise];
}

@end

static OBJC_NORETURN void raise_assertion(NSString *place, NSString *file, NSInteger line,
                                          NSString *format, va_list arguments) {
    NSLog(@"*** Assertion failure in %@, %@:%ld", place, file, line);
    [NSException raise:NSInternalInconsistencyException format:format arguments:arguments];
    abort();
}

// GNUstep's put the place into the exception's reason.
@implementation NSAssertionHandler (Apple)

- (void)handleFailureInFunction:(NSString *)function
                           file:(NSString *)file
                     lineNumber:(NSInteger)line
                    description:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    raise_assertion(function, file, line, format, arguments);
}

- (void)handleFailureInMethod:(SEL)selector
                       object:(id)object
                         file:(NSString *)file
                   lineNumber:(NSInteger)line
                  description:(NSString *)format, ... {
    NSString *method =
        [NSString stringWithFormat:@"%c[%s %s]", object_isClass(object) ? '+' : '-',
                                   object_getClassName(object), sel_getName(selector)];
    va_list arguments;
    va_start(arguments, format);
    raise_assertion(method, file, line, format, arguments);
}

@end

void quince_failAssertion(const char *function, const char *file, int line, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_assertion(@(function), @(file), line, format, arguments);
}

void quince_reportAssertion(const char *function, const char *file, int line, NSString *format,
                            ...) {
    va_list arguments;
    va_start(arguments, format);
    NSAssertionHandler *handler = NSAssertionHandler.currentHandler;
    if (object_getClass(handler) == CLASS(NSAssertionHandler))
        raise_assertion(@(function), @(file), line, format, arguments);
    NSString *reason =
        format ? [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease] : @"";
    va_end(arguments);
    [handler handleFailureInFunction:@(function)
                                file:@(file)
                          lineNumber:line
                         description:@"%@", reason];
}

static objc_uncaught_exception_handler previous_handler;

static void report_uncaught(id thrown) {
    // What was thrown need not descend from NSObject, so it is not asked.
    if (descends_from(object_getClass(thrown), CLASS(NSException))) {
        NSException *exception = thrown;
        NSUncaughtExceptionHandler *handler = NSGetUncaughtExceptionHandler();
        if (handler)
            handler(exception);
        NSLog(@"*** Terminating app due to uncaught exception '%@', reason: '%@'", exception.name,
              exception.reason);
    }
    if (previous_handler)
        previous_handler(thrown);
}

__attribute__((constructor)) static void install_uncaught_handler(void) {
    previous_handler = objc_setUncaughtExceptionHandler(report_uncaught);
}
