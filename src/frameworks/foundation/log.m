// NSLog.
#include "frameworks/foundation/text.h"

void NSLogv(NSString *format, va_list arguments) {
    LOCAL_TEXT(line);
    struct timespec now;
    struct tm local;
    char date[64], prefix[sizeof date + NAME_MAX + 64];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%F %T", localtime_r(&now.tv_sec, &local));
    snprintf(prefix, sizeof prefix, "%s.%03ld %.*s[%d:%d] ", date, now.tv_nsec / 1000000, NAME_MAX,
             program_invocation_short_name, getpid(), gettid());
    text_append_utf8(&line, prefix, strlen(prefix));
    @autoreleasepool {
        text_append_format(&line, format, arguments);
    }
    if (line.units[line.length - 1] != '\n')
        text_append(&line, u"\n", 1);

    // One call, so that the lines of several threads stay whole.
    size_t count;
    char *bytes = text_copy_utf8(&line, &count);
    fwrite(bytes, 1, count, stderr);
    free(bytes);
}

void NSLog(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSLogv(format, arguments);
    va_end(arguments);
}
