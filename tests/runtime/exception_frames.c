// A C frame with a cleanup, for exceptions to pass through.
#include "harness.h"

static void clean_up(const char **text) {
    note("%s", *text);
}

void call_through_c(void (^body)(void)) {
    __attribute__((cleanup(clean_up), unused)) const char *text = "c-cleanup";
    body();
}
