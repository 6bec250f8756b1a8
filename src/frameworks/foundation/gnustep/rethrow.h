// For the files whose handlers only log an observer's or a timer's exception, and carry on. On a
// Mac it reaches the caller.
#import <Foundation/NSException.h>

#undef NS_HANDLER
#define NS_HANDLER                          \
    }                                       \
    @catch (NSException * localException) { \
        @throw;
