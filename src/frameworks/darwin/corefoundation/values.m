// Data, dates and unique identifiers.
#include "bridge.h"

CFDataRef CFDataCreate(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length) {
    return (CFDataRef)[[NSData alloc] initWithBytes:bytes length:length];
}

CFDataRef CFDataCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                      CFAllocatorRef deallocator) {
    return (CFDataRef)[[NSData alloc] initWithBytesNoCopy:(void *)bytes
                                                   length:length
                                             freeWhenDone:deallocator != kCFAllocatorNull];
}

CFDataRef CFDataCreateCopy(CFAllocatorRef allocator, CFDataRef data) {
    return CFDataCreate(allocator, CFDataGetBytePtr(data), CFDataGetLength(data));
}

CFMutableDataRef CFDataCreateMutable(CFAllocatorRef allocator, CFIndex capacity) {
    return (CFMutableDataRef)[NSMutableData new];
}

CFMutableDataRef CFDataCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                         CFDataRef data) {
    return (CFMutableDataRef)[(id)data mutableCopy];
}

CFIndex CFDataGetLength(CFDataRef data) {
    return [(NSData *)data length];
}

const UInt8 *CFDataGetBytePtr(CFDataRef data) {
    return [(NSData *)data bytes];
}

UInt8 *CFDataGetMutableBytePtr(CFMutableDataRef data) {
    return [(NSMutableData *)data mutableBytes];
}

void CFDataGetBytes(CFDataRef data, CFRange range, UInt8 *buffer) {
    [(NSData *)data getBytes:buffer range:range_of(range)];
}

void CFDataSetLength(CFMutableDataRef data, CFIndex length) {
    [(NSMutableData *)data setLength:length];
}

void CFDataIncreaseLength(CFMutableDataRef data, CFIndex extra) {
    CFDataSetLength(data, CFDataGetLength(data) + extra);
}

void CFDataAppendBytes(CFMutableDataRef data, const UInt8 *bytes, CFIndex length) {
    [(NSMutableData *)data appendBytes:bytes length:length];
}

void CFDataDeleteBytes(CFMutableDataRef data, CFRange range) {
    [(NSMutableData *)data replaceBytesInRange:range_of(range) withBytes:NULL length:0];
}

const CFTimeInterval kCFAbsoluteTimeIntervalSince1970 = 978307200;

CFAbsoluteTime CFAbsoluteTimeGetCurrent(void) {
    return [NSDate timeIntervalSinceReferenceDate];
}

CFDateRef CFDateCreate(CFAllocatorRef allocator, CFAbsoluteTime time) {
    return (CFDateRef)[[NSDate alloc] initWithTimeIntervalSinceReferenceDate:time];
}

CFAbsoluteTime CFDateGetAbsoluteTime(CFDateRef date) {
    return [(NSDate *)date timeIntervalSinceReferenceDate];
}

CFTimeInterval CFDateGetTimeIntervalSinceDate(CFDateRef date, CFDateRef other) {
    return CFDateGetAbsoluteTime(date) - CFDateGetAbsoluteTime(other);
}

CFComparisonResult CFDateCompare(CFDateRef a, CFDateRef b, void *context) {
    return (CFComparisonResult)[(NSDate *)a compare:(NSDate *)b];
}

CFUUIDRef CFUUIDCreate(CFAllocatorRef allocator) {
    return (CFUUIDRef)[NSUUID new];
}

CFUUIDRef CFUUIDCreateFromString(CFAllocatorRef allocator, CFStringRef string) {
    return (CFUUIDRef)[[NSUUID alloc] initWithUUIDString:(NSString *)string];
}

CFUUIDRef CFUUIDCreateFromUUIDBytes(CFAllocatorRef allocator, CFUUIDBytes bytes) {
    return (CFUUIDRef)[[NSUUID alloc] initWithUUIDBytes:(unsigned char *)&bytes];
}

CFStringRef CFUUIDCreateString(CFAllocatorRef allocator, CFUUIDRef uuid) {
    @autoreleasepool {
        return (CFStringRef)[[(NSUUID *)uuid UUIDString] copy];
    }
}

CFUUIDBytes CFUUIDGetUUIDBytes(CFUUIDRef uuid) {
    CFUUIDBytes bytes;
    [(NSUUID *)uuid getUUIDBytes:(unsigned char *)&bytes];
    return bytes;
}
