// The runtime operations that are measured one at a time.
#pragma once

#import "root.h"

// What one thread works on.
struct subject {
    id object, other;
    id values[2]; // To associate with `object`.
    id weak;
};

typedef void operation(struct subject *subject, long count);

void prepare_operations(void);
struct subject new_subject(void);
operation *find_operation(const char *name); // NULL if this runtime lacks it.
