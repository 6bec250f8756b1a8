// os_log, which is here because its formats can name objects.
#include "bridge.h"

#include <os/log.h>

@interface OS_os_log : NSObject <OS_os_log> {
  @public
    NSString *prefix;
}
@end

@implementation OS_os_log

- (void)dealloc {
    [prefix release];
    [super dealloc];
}

@end

os_log_t quince_default_log(void) {
    static dispatch_once_t once;
    static OS_os_log *log;
    dispatch_once(&once, ^{
        log = [OS_os_log new];
        log->prefix = @"";
    });
    return log;
}

os_log_t os_log_create(const char *subsystem, const char *category) {
    OS_os_log *log = [OS_os_log new];
    log->prefix = [[NSString alloc] initWithFormat:@"[%s:%s] ", subsystem, category];
    return log;
}

bool os_log_type_enabled(os_log_t log, os_log_type_t type) {
    const char *mode = getenv("OS_ACTIVITY_MODE");
    if (!mode)
        mode = "";
    if (log == OS_LOG_DISABLED || strcmp(mode, "disable") == 0)
        return false;
    if (type != OS_LOG_TYPE_INFO && type != OS_LOG_TYPE_DEBUG)
        return true;
    return strcmp(mode, "debug") == 0 || (type == OS_LOG_TYPE_INFO && strcmp(mode, "info") == 0);
}

// Takes out the braces of `%{public}s` and its kin. Bytes, as in `%.*P`, are shown as an address.
static NSString *plain_format(const char *format) {
    NSMutableData *plain = [NSMutableData data];
    for (const char *next = format; *next;) {
        size_t length = strcspn(next, "%");
        length += next[length] == '%';
        [plain appendBytes:next length:length];
        next += length;
        if (*next == '{' && strchr(next, '}'))
            next = strchr(next, '}') + 1;
        if (*next == '%') {
            [plain appendBytes:next++ length:1];
        } else if (strncmp(next, ".*P", 3) == 0) {
            [plain appendBytes:".*p" length:3];
            next += 3;
        }
    }
    return [[[NSString alloc] initWithData:plain encoding:NSUTF8StringEncoding] autorelease];
}

void os_log_with_type(os_log_t log, os_log_type_t type, const char *format, ...) {
    if (!os_log_type_enabled(log, type))
        return;
    @autoreleasepool {
        va_list arguments;
        va_start(arguments, format);
        NSString *message = [[NSString alloc] initWithFormat:plain_format(format)
                                                   arguments:arguments];
        va_end(arguments);
        NSLog(@"%@%@", ((OS_os_log *)log)->prefix, [message autorelease]);
    }
}
