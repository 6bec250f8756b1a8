// Numbers and booleans.
#include "bridge.h"

Boolean CFBooleanGetValue(CFBooleanRef boolean) {
    return [(NSNumber *)boolean boolValue];
}

// The type of the same size and kind among the first six.
static CFNumberType sized(CFNumberType type) {
    switch (type) {
    case kCFNumberCharType:
        return kCFNumberSInt8Type;
    case kCFNumberShortType:
        return kCFNumberSInt16Type;
    case kCFNumberIntType:
        return kCFNumberSInt32Type;
    case kCFNumberFloatType:
        return kCFNumberFloat32Type;
    case kCFNumberDoubleType:
    case kCFNumberCGFloatType:
        return kCFNumberFloat64Type;
    default:
        return type <= kCFNumberFloat64Type ? type : kCFNumberSInt64Type;
    }
}

#define EACH_SIZED_TYPE(X)        \
    X(SInt8, Char, char)          \
    X(SInt16, Short, short)       \
    X(SInt32, Int, int)           \
    X(SInt64, LongLong, longLong) \
    X(Float32, Float, float)      \
    X(Float64, Double, double)

#define CREATE(type, Name, name) \
    case kCFNumber##type##Type:  \
        return (CFNumberRef)[[NSNumber alloc] initWith##Name:*(const type *)value];

CFNumberRef CFNumberCreate(CFAllocatorRef allocator, CFNumberType type, const void *value) {
    switch (sized(type)) {
        EACH_SIZED_TYPE(CREATE)
    default:
        return NULL;
    }
}

// A long double holds every value of every type.
static long double exact_value(NSNumber *number) {
    if (CFNumberIsFloatType((CFNumberRef)number))
        return number.doubleValue;
    return number.doubleValue < 0 ? (long double)number.longLongValue
                                  : number.unsignedLongLongValue;
}

#define GET(type, Name, name)   \
    case kCFNumber##type##Type: \
        return (*(type *)value = [(NSNumber *)number name##Value]) == exact || isnan(exact);

Boolean CFNumberGetValue(CFNumberRef number, CFNumberType type, void *value) {
    long double exact = exact_value((NSNumber *)number);
    switch (sized(type)) {
        EACH_SIZED_TYPE(GET)
    default:
        return false;
    }
}

// An unsigned type needs the next larger signed one.
CFNumberType CFNumberGetType(CFNumberRef number) {
    if (CFGetTypeID(number) == CFBooleanGetTypeID())
        return kCFNumberCharType;
    switch (*[(NSNumber *)number objCType]) {
    case 'c':
        return kCFNumberSInt8Type;
    case 'C':
    case 's':
        return kCFNumberSInt16Type;
    case 'S':
    case 'i':
        return kCFNumberSInt32Type;
    case 'f':
        return kCFNumberFloat32Type;
    case 'd':
        return kCFNumberFloat64Type;
    default:
        return kCFNumberSInt64Type;
    }
}

#define SIZE(type, Name, name) [kCFNumber##type##Type] = sizeof(type),

CFIndex CFNumberGetByteSize(CFNumberRef number) {
    static const char sizes[] = {EACH_SIZED_TYPE(SIZE)};
    return sizes[sized(CFNumberGetType(number))];
}

Boolean CFNumberIsFloatType(CFNumberRef number) {
    char type = *[(NSNumber *)number objCType];
    return type == 'f' || type == 'd';
}

CFComparisonResult CFNumberCompare(CFNumberRef a, CFNumberRef b, void *context) {
    return (CFComparisonResult)[(NSNumber *)a compare:(NSNumber *)b];
}
