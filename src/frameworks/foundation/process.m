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

@implementation NSProcessInfo (Arguments)

+ (void)initialize {
    if (self != CLASS(NSProcessInfo))
        return;
    REPLACED(METACLASS(NSProcessInfo), void)(self, _cmd);
    [self initializeWithArguments:arguments count:argument_count environment:environ];
}

@end

int skip_clean_up(void (*clean_up)(void));

// GNUstep's atexit. It would free its caches and locks while other threads may still use them.
int skip_clean_up(void (*clean_up)(void)) {
    return 0;
}
