// Mach's clocks. A tick is a nanosecond.
#ifndef QUINCE_MACH_MACH_TIME_H
#define QUINCE_MACH_MACH_TIME_H

#include <mach/port.h>
#include <os/base.h>

typedef struct mach_timebase_info {
    uint32_t numer, denom;
} mach_timebase_info_data_t, *mach_timebase_info_t;

OS_EXPORT kern_return_t mach_timebase_info(mach_timebase_info_t info);

// Only the continuous clock runs while the machine sleeps.
OS_EXPORT uint64_t mach_absolute_time(void);
OS_EXPORT uint64_t mach_approximate_time(void);
OS_EXPORT uint64_t mach_continuous_time(void);
OS_EXPORT kern_return_t mach_wait_until(uint64_t absolute_time);

#endif
