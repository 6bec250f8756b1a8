// On a Mac, Foundation's values adopt NSSecureCoding, and libraries ask before they archive one.
#include "frameworks/foundation/seam.h"

#pragma clang diagnostic ignored "-Wprotocol" // NSCoding's methods are GNUstep's.

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): it is a category.
#define ADOPT(name)                                  \
    @implementation name (QuinceSecureCoding)        \
    + (BOOL)supportsSecureCoding { return YES; }     \
    @end
// NOLINTEND(bugprone-macro-parentheses)

QUINCE_EACH_SECURE_CLASS(ADOPT)
// clang-format on
