// Exceptions and assertions.
#ifndef QUINCE_FOUNDATION_NSEXCEPTION_H
#define QUINCE_FOUNDATION_NSEXCEPTION_H

#include <Foundation/NSString.h>

// There is no such class here. -userInfo keeps whichever object it is given.
@class NSDictionary;

typedef NSString *NSExceptionName;

FOUNDATION_EXPORT NSExceptionName const NSGenericException;
FOUNDATION_EXPORT NSExceptionName const NSInternalInconsistencyException;
FOUNDATION_EXPORT NSExceptionName const NSInvalidArgumentException;
FOUNDATION_EXPORT NSExceptionName const NSMallocException;
FOUNDATION_EXPORT NSExceptionName const NSRangeException;

__attribute__((visibility("default")))
@interface NSException : NSObject<NSCopying>

@property(readonly, copy) NSExceptionName name;
@property(readonly, copy) NSString *reason;
@property(readonly, retain) NSDictionary *userInfo;

+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(NSString *)reason
                          userInfo:(NSDictionary *)userInfo;
- (instancetype)initWithName:(NSExceptionName)name
                      reason:(NSString *)reason
                    userInfo:(NSDictionary *)userInfo;

- (void)raise;
+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... NS_FORMAT_FUNCTION(2, 3);
+ (void)raise:(NSExceptionName)name
       format:(NSString *)format
    arguments:(va_list)arguments NS_FORMAT_FUNCTION(2, 0);

@end

// Sees an NSException that nothing catches. The process then prints its name and reason, and ends.
typedef void NSUncaughtExceptionHandler(NSException *exception);
FOUNDATION_EXPORT NSUncaughtExceptionHandler *NSGetUncaughtExceptionHandler(void);
FOUNDATION_EXPORT void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler);

// A failed assertion logs its place and raises NSInternalInconsistencyException with the formatted
// text as its reason. With NS_BLOCK_ASSERTIONS defined, conditions are not evaluated.
FOUNDATION_EXPORT OBJC_NORETURN void quince_failAssertion(const char *function, const char *file,
                                                          int line, NSString *format, ...)
    NS_FORMAT_FUNCTION(4, 5);

#ifdef NS_BLOCK_ASSERTIONS
#define NSCAssert(condition, ...) ((void)0)
#else
#define NSCAssert(condition, ...) \
    ((condition) ? (void)0        \
                 : quince_failAssertion(__PRETTY_FUNCTION__, __FILE__, __LINE__, __VA_ARGS__))
#endif
#define NSCParameterAssert(condition) \
    NSCAssert(condition, @"Invalid parameter not satisfying: %s", #condition)

#define NSAssert NSCAssert
#define NSAssert1 NSCAssert
#define NSAssert2 NSCAssert
#define NSAssert3 NSCAssert
#define NSParameterAssert NSCParameterAssert

#endif
