// The driver and the link step stop at the first fault.
#pragma once

// Prints "quince: error: ..." and exits with 1, as a compiler does.
_Noreturn void die(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
