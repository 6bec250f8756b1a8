// The basic types of the Mac's C interfaces.
#ifndef __MACTYPES__
#define __MACTYPES__

#include <stdbool.h>

typedef unsigned char UInt8, Byte, Boolean, UTF8Char;
typedef signed char SInt8, SignedByte;
typedef unsigned short UInt16, UniChar, UTF16Char;
typedef short SInt16, OSErr;
typedef unsigned int UInt32, UTF32Char, UnicodeScalarValue, FourCharCode, OSType, OptionBits;
typedef int SInt32, OSStatus;
typedef unsigned long long UInt64;
typedef long long SInt64;
typedef float Float32;
typedef double Float64;
typedef unsigned long ByteCount, ItemCount, UniCharCount;

enum { noErr = 0, kNilOptions = 0 };

#endif
