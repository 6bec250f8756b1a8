#pragma once

#include "harness.h"

// Notes "~name" when it is destroyed.
struct Noisy {
    const char *name;
    explicit Noisy(const char *text) : name(text) {}
    ~Noisy() {
        note("~%s", name);
    }
};

void throw_from_cxx();
void call_and_rethrow(void (*body)());
extern "C" void call_and_swallow(void (*body)());
