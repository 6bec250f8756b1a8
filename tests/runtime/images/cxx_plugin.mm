// Brings the C++ library into a process that began without it.
#include "support.h"

#include <stdexcept>

extern "C" void throw_and_catch_in_plugin(void (*pass_through)(void (*)())) {
    try {
        pass_through([] { throw std::out_of_range("range"); });
    } catch (const std::logic_error &exception) {
        note("%s", exception.what());
    }
}
