// GNUstep's formatter passes a long double to snprintf, but leaves the L out of the conversion.
#include <stdio.h>

int print_long_double(char *buffer, size_t size, const char *conversion, long double value);

#undef snprintf
#define snprintf(buffer, size, format, value) \
    _Generic((value), long double             \
             : print_long_double, default     \
             : snprintf)(buffer, size, format, value)
