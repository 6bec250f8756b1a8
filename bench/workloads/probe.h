// What the probes of the large app share with the generated files.
#pragma once

#import "root.h"

@interface ROOT (Probe)
+ (void)ping;
@end

extern const int class_count;
void ping_every_class(void);
