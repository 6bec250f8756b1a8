#include "support.h"

#include <stdio.h>

@implementation Tracked {
    char text[64];
}

+ (instancetype)newNamed:(const char *)name {
    Tracked *object = [self new];
    snprintf(object->text, sizeof object->text, "%s", name);
    return object;
}

- (const char *)name {
    return text;
}

- (id)copyWithZone:(struct _NSZone *)zone {
    Tracked *copy = [[self class] new];
    snprintf(copy->text, sizeof copy->text, "copy-of-%.50s", text);
    return copy;
}

- (id)mutableCopyWithZone:(struct _NSZone *)zone {
    return [[self class] newNamed:"mutable-copy"];
}

- (void)dealloc {
    note("%s", text);
    [super dealloc];
}

@end
