#include "tool/link/error.h"

#include "tool/support/text.h"

#include <stdio.h>
#include <stdlib.h>

void die(const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    fprintf(stderr, "quince: error: %s\n", printable(format_list(pattern, values)));
    va_end(values);
    exit(EXIT_FAILURE);
}
