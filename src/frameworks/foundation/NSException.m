// NSException, assertions, and the message for an exception that nothing catches.
#include "frameworks/foundation/raise.h"

#include <objc/objc-exception.h>
#include <objc/runtime.h>

NSExceptionName const NSGenericException = @"NSGenericException";
NSExceptionName const NSInternalInconsistencyException = @"NSInternalInconsistencyException";
NSExceptionName const NSInvalidArgumentException = @"NSInvalidArgumentException";
NSExceptionName const NSMallocException = @"NSMallocException";
NSExceptionName const NSRangeException = @"NSRangeException";

@implementation NSException

+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(NSString *)reason
                          userInfo:(NSDictionary *)userInfo {
    return [[[self alloc] initWithName:name reason:reason userInfo:userInfo] autorelease];
}

- (instancetype)initWithName:(NSExceptionName)name
                      reason:(NSString *)reason
                    userInfo:(NSDictionary *)userInfo {
    self = [super init];
    _name = [name copy];
    _reason = [reason copy];
    _userInfo = [(id)userInfo retain];
    return self;
}

- (void)dealloc {
    [_name release];
    [_reason release];
    [(id)_userInfo release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (NSString *)description {
    return self.reason ?: self.name;
}

- (void)raise {
    @throw self;
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format arguments:(va_list)arguments {
    NSString *reason =
        format ? [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease] : nil;
    @throw [self exceptionWithName:name reason:reason userInfo:nil];
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    [self raise:name format:format arguments:arguments];
}

@end

void quince_failAssertion(const char *function, const char *file, int line, NSString *format, ...) {
    NSLog(@"*** Assertion failure in %s, %s:%d", function, file, line);
    va_list arguments;
    va_start(arguments, format);
    [NSException raise:NSInternalInconsistencyException format:format arguments:arguments];
    abort();
}

void raise_formatted(NSExceptionName name, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    [NSException raise:name format:format arguments:arguments];
    abort();
}

static NSUncaughtExceptionHandler *_Atomic uncaught_handler;

NSUncaughtExceptionHandler *NSGetUncaughtExceptionHandler(void) {
    return uncaught_handler;
}

void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler) {
    uncaught_handler = handler;
}

static objc_uncaught_exception_handler previous_handler;

static void report_uncaught(id thrown) {
    // What was thrown need not descend from NSObject, so it is not asked.
    Class cls = object_getClass(thrown);
    while (cls && cls != [NSException class])
        cls = class_getSuperclass(cls);
    if (cls) {
        NSException *exception = thrown;
        NSUncaughtExceptionHandler *handler = uncaught_handler;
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
