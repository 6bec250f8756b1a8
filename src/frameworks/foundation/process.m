// The start and the end of a process. NSProcessInfo gets the program's arguments when it is first
// used, where GNUstep would read them from /proc in a +load.
#include "frameworks/foundation/seam.h"

static int argument_count;
static char **arguments;

// glibc passes these to every constructor, in a library that dlopen loads too.
__attribute__((constructor)) static void note_arguments(int count, char **values) {
    argument_count = count;
    arguments = values;
}

static NSString *string_of(const char *bytes) {
    return @(bytes) ?: [NSString stringWithCString:bytes encoding:NSISOLatin1StringEncoding];
}

@implementation NSProcessInfo (Arguments)

+ (void)initialize {
    if (self != CLASS(NSProcessInfo))
        return;
    REPLACED(METACLASS(NSProcessInfo), void)(self, _cmd);
    // GNUstep would raise for an argument that is not UTF-8.
    @autoreleasepool {
        int count = MAX(argument_count, 1);
        char **readable =
            [NSMutableData dataWithLength:(size_t)count * sizeof(char *)].mutableBytes;
        for (int i = 0; i < count; i++)
            readable[i] = (char *)string_of(i < argument_count ? arguments[i] : "").UTF8String;
        [self initializeWithArguments:readable count:count environment:(char *[]){NULL}];
    }
}

// As on a Mac, it shows what setenv has done since the launch.
- (NSDictionary *)environment {
    NSMutableDictionary *variables = [NSMutableDictionary dictionary];
    for (char **entry = environ; entry && *entry; entry++) {
        char *name = require_memory(strdup(*entry)), *value = name;
        strsep(&value, "=");
        if (value)
            variables[string_of(name)] = string_of(value);
        free(name);
    }
    return variables;
}

@end

int skip_clean_up(void (*clean_up)(void));

// GNUstep's atexit. It would free its caches and locks while other threads may still use them.
int skip_clean_up(void (*clean_up)(void)) {
    return 0;
}
