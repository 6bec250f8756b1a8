// Replaces GNUstep's NSLog.m, which reads the user's defaults, and so makes a folder in their home
// and costs 29 million instructions the first time.
#include "frameworks/foundation/seam.h"

// GNUstep's -[NSProcessInfo setLogFile:] refers to it.
int _NSLogDescriptor = STDERR_FILENO;

void NSLogv(NSString *format, va_list arguments) {
    struct timespec now;
    struct tm local;
    char date[64];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%F %T", localtime_r(&now.tv_sec, &local));
    @autoreleasepool {
        NSString *message = [[[NSString alloc] initWithFormat:format
                                                    arguments:arguments] autorelease];
        NSData *bytes = [message dataUsingEncoding:NSUTF8StringEncoding allowLossyConversion:YES];
        const char *text = bytes.length ? bytes.bytes : "";
        int length = (int)MIN(bytes.length, INT_MAX);
        length -= length && text[length - 1] == '\n';
        // One call, so that the lines of several threads stay whole.
        fprintf(stderr, "%s.%03ld %s[%d:%d] %.*s\n", date, now.tv_nsec / 1000000,
                program_invocation_short_name, getpid(), gettid(), length, text);
    }
}

void NSLog(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSLogv(format, arguments);
    va_end(arguments);
}
