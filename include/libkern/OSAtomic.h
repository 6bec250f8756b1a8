// The atomic operations from before <stdatomic.h>. Each is a full barrier, with or without the word
// in its name, as on an Intel Mac.
#ifndef QUINCE_LIBKERN_OSATOMIC_H
#define QUINCE_LIBKERN_OSATOMIC_H

#include <os/base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// clang-format off
#define QUINCE_ATOMIC(result, name, parameters, ...)           \
    OS_INLINE result OSAtomic##name parameters { __VA_ARGS__ } \
    OS_INLINE result OSAtomic##name##Barrier parameters { __VA_ARGS__ }

// These give the new value, or with Orig in the name the old one.
#define QUINCE_ATOMIC_ARITHMETIC(bits, type)                                                     \
    QUINCE_ATOMIC(type, Add##bits, (type amount, volatile type *place),                          \
                  return __sync_add_and_fetch(place, amount);)                                   \
    QUINCE_ATOMIC(type, Increment##bits, (volatile type *place), return __sync_add_and_fetch(place, 1);) \
    QUINCE_ATOMIC(type, Decrement##bits, (volatile type *place), return __sync_sub_and_fetch(place, 1);)
#define QUINCE_ATOMIC_LOGIC(name, operation)                                     \
    QUINCE_ATOMIC(int32_t, name##32, (uint32_t mask, volatile uint32_t *place),  \
                  return (int32_t)__sync_##operation##_and_fetch(place, mask);)  \
    QUINCE_ATOMIC(int32_t, name##32Orig, (uint32_t mask, volatile uint32_t *place), \
                  return (int32_t)__sync_fetch_and_##operation(place, mask);)
#define QUINCE_ATOMIC_SWAP(name, type)                                                 \
    QUINCE_ATOMIC(bool, CompareAndSwap##name, (type from, type to, type volatile *place), \
                  return __sync_bool_compare_and_swap(place, from, to);)

QUINCE_ATOMIC_ARITHMETIC(32, int32_t)
QUINCE_ATOMIC_ARITHMETIC(64, int64_t)
QUINCE_ATOMIC_LOGIC(And, and)
QUINCE_ATOMIC_LOGIC(Or, or)
QUINCE_ATOMIC_LOGIC(Xor, xor)
QUINCE_ATOMIC_SWAP(32, int32_t)
QUINCE_ATOMIC_SWAP(64, int64_t)
QUINCE_ATOMIC_SWAP(Int, int)
QUINCE_ATOMIC_SWAP(Long, long)
QUINCE_ATOMIC_SWAP(Ptr, void *)

// Bit 0 is the highest of the first byte. These give the bit's old value.
QUINCE_ATOMIC(bool, TestAndSet, (uint32_t bit, volatile void *bytes),
              uint8_t mask = (uint8_t)(0x80 >> bit % 8);
              return __sync_fetch_and_or((volatile uint8_t *)bytes + bit / 8, mask) & mask;)
QUINCE_ATOMIC(bool, TestAndClear, (uint32_t bit, volatile void *bytes),
              uint8_t mask = (uint8_t)(0x80 >> bit % 8);
              return __sync_fetch_and_and((volatile uint8_t *)bytes + bit / 8, (uint8_t)~mask) & mask;)
// clang-format on

OS_INLINE void OSMemoryBarrier(void) {
    __sync_synchronize();
}

// Any thread may unlock one. A waiter sleeps.
typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0
OS_EXPORT void OSSpinLockLock(volatile OSSpinLock *lock);
OS_EXPORT bool OSSpinLockTry(volatile OSSpinLock *lock);
OS_EXPORT void OSSpinLockUnlock(volatile OSSpinLock *lock);

// A stack whose items have a link at `offset`.
typedef volatile struct {
    void *top;
    OSSpinLock lock;
} OSQueueHead;
#define OS_ATOMIC_QUEUE_INIT \
    { NULL, 0 }
OS_EXPORT void OSAtomicEnqueue(OSQueueHead *stack, void *item, size_t offset);
OS_EXPORT void *OSAtomicDequeue(OSQueueHead *stack, size_t offset);

#endif
