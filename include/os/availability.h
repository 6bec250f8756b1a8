// What a declaration says about Apple's releases has no effect here.
#ifndef QUINCE_OS_AVAILABILITY_H
#define QUINCE_OS_AVAILABILITY_H

#include <AvailabilityMacros.h>

#define API_TO_BE_DEPRECATED 100000

#define API_AVAILABLE(...)
#define API_AVAILABLE_BEGIN(...)
#define API_AVAILABLE_END
#define API_DEPRECATED(...)
#define API_DEPRECATED_BEGIN(...)
#define API_DEPRECATED_END
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#define API_DEPRECATED_WITH_REPLACEMENT_BEGIN(...)
#define API_DEPRECATED_WITH_REPLACEMENT_END
#define API_UNAVAILABLE(...)
#define API_UNAVAILABLE_BEGIN(...)
#define API_UNAVAILABLE_END

#endif
