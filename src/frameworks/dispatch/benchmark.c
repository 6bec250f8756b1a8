// dispatch_benchmark. As on a Mac no header declares it, and performance tests do so themselves.
#include "deadline.h"

DISPATCH_EXPORT uint64_t dispatch_benchmark(size_t count, dispatch_block_t block);
DISPATCH_EXPORT uint64_t dispatch_benchmark_f(size_t count, void *context,
                                              dispatch_function_t function);

// The mean of the calls, in nanoseconds.
uint64_t dispatch_benchmark(size_t count, dispatch_block_t block) {
    uint64_t start = clock_now(CLOCK_MONOTONIC);
    for (size_t i = 0; i < count; i++)
        block();
    return count > 0 ? (clock_now(CLOCK_MONOTONIC) - start) / count : 0;
}

uint64_t dispatch_benchmark_f(size_t count, void *context, dispatch_function_t function) {
    return dispatch_benchmark(count, ^{
        function(context);
    });
}
