// Changing the order of bytes.
#ifndef QUINCE_COREFOUNDATION_CFBYTEORDER_H
#define QUINCE_COREFOUNDATION_CFBYTEORDER_H

#include <CoreFoundation/CFBase.h>
#include <libkern/OSByteOrder.h>

typedef CFIndex CFByteOrder;
enum { CFByteOrderUnknown, CFByteOrderLittleEndian, CFByteOrderBigEndian };
#define CFByteOrderGetCurrent() CFByteOrderLittleEndian

#define CFSwapInt16 OSSwapInt16
#define CFSwapInt16HostToBig OSSwapHostToBigInt16
#define CFSwapInt16BigToHost OSSwapBigToHostInt16
#define CFSwapInt16HostToLittle OSSwapHostToLittleInt16
#define CFSwapInt16LittleToHost OSSwapLittleToHostInt16

#define CFSwapInt32 OSSwapInt32
#define CFSwapInt32HostToBig OSSwapHostToBigInt32
#define CFSwapInt32BigToHost OSSwapBigToHostInt32
#define CFSwapInt32HostToLittle OSSwapHostToLittleInt32
#define CFSwapInt32LittleToHost OSSwapLittleToHostInt32

#define CFSwapInt64 OSSwapInt64
#define CFSwapInt64HostToBig OSSwapHostToBigInt64
#define CFSwapInt64BigToHost OSSwapBigToHostInt64
#define CFSwapInt64HostToLittle OSSwapHostToLittleInt64
#define CFSwapInt64LittleToHost OSSwapLittleToHostInt64

#endif
