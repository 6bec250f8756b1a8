// Changing the order of bytes. Both of Quince's processors are little-endian.
#ifndef QUINCE_LIBKERN_OSBYTEORDER_H
#define QUINCE_LIBKERN_OSBYTEORDER_H

#include <os/base.h>
#include <stdint.h>

enum { OSUnknownByteOrder, OSLittleEndian, OSBigEndian };
#define OSHostByteOrder() OSLittleEndian

#define OSSwapInt16(value) __builtin_bswap16(value)
#define OSSwapConstInt16 OSSwapInt16
#define OSSwapHostToBigInt16 OSSwapInt16
#define OSSwapBigToHostInt16 OSSwapInt16
#define OSSwapHostToLittleInt16(value) ((uint16_t)(value))
#define OSSwapLittleToHostInt16(value) ((uint16_t)(value))

#define OSSwapInt32(value) __builtin_bswap32(value)
#define OSSwapConstInt32 OSSwapInt32
#define OSSwapHostToBigInt32 OSSwapInt32
#define OSSwapBigToHostInt32 OSSwapInt32
#define OSSwapHostToLittleInt32(value) ((uint32_t)(value))
#define OSSwapLittleToHostInt32(value) ((uint32_t)(value))

#define OSSwapInt64(value) __builtin_bswap64(value)
#define OSSwapConstInt64 OSSwapInt64
#define OSSwapHostToBigInt64 OSSwapInt64
#define OSSwapBigToHostInt64 OSSwapInt64
#define OSSwapHostToLittleInt64(value) ((uint64_t)(value))
#define OSSwapLittleToHostInt64(value) ((uint64_t)(value))

// OSReadBigInt32(base, offset), OSWriteLittleInt16(base, offset, value) and so on.
// clang-format off
#define QUINCE_BYTE_ACCESS(order, bits)                                                            \
    OS_INLINE uint##bits##_t OSRead##order##Int##bits(const void *base, uintptr_t offset) {        \
        uint##bits##_t value;                                                                      \
        __builtin_memcpy(&value, (const char *)base + offset, sizeof value);                       \
        return OSSwap##order##ToHostInt##bits(value);                                              \
    }                                                                                              \
    OS_INLINE void OSWrite##order##Int##bits(void *base, uintptr_t offset, uint##bits##_t value) { \
        value = OSSwapHostTo##order##Int##bits(value);                                             \
        __builtin_memcpy((char *)base + offset, &value, sizeof value);                             \
    }
QUINCE_BYTE_ACCESS(Big, 16)
QUINCE_BYTE_ACCESS(Big, 32)
QUINCE_BYTE_ACCESS(Big, 64)
QUINCE_BYTE_ACCESS(Little, 16)
QUINCE_BYTE_ACCESS(Little, 32)
QUINCE_BYTE_ACCESS(Little, 64)
// clang-format on

#endif
