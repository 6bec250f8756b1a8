// Names as their authors wrote them.
#pragma once

// A C++ symbol's function, or a Swift class's "Module.Outer.Inner". Anything else is returned as
// is.
const char *demangled(const char *name);

// The text with each Swift class name in it demangled, as in "-[Shop.Cart total]".
const char *with_swift_names(const char *text);
