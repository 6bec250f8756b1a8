// Frames of plain C++, which use the C++ library's personality routine.
#include "cxx_frames.h"

#include <stdexcept>

void throw_from_cxx() {
    Noisy local("thrower");
    throw std::out_of_range("range");
}

void call_and_rethrow(void (*body)()) {
    Noisy local("cxx-frame");
    try {
        body();
    } catch (const std::exception &exception) {
        note("cxx-saw-%s", exception.what());
        throw;
    } catch (...) {
        note("cxx-saw-other");
        throw;
    }
}

void call_and_swallow(void (*body)()) {
    try {
        body();
    } catch (...) {
        note("swallowed");
    }
}
