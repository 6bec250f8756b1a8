// The constants that are objects of Foundation's. They cannot be known before the library loads, so
// this file defines them as variables, and does not see the headers that call them const.
#import <Foundation/NSNull.h>
#import <Foundation/NSRunLoop.h>
#import <Foundation/NSString.h>
#import <Foundation/NSValue.h>

OBJC_VISIBLE id kCFNull, kCFBooleanTrue, kCFBooleanFalse, kCFNumberPositiveInfinity,
    kCFNumberNegativeInfinity, kCFNumberNaN, kCFRunLoopDefaultMode, kCFRunLoopCommonModes;

OBJC_VISIBLE id kCFBundleExecutableKey, kCFBundleIdentifierKey, kCFBundleNameKey,
    kCFBundleVersionKey;

// The loader runs this before any +load of an image that uses the library.
__attribute__((constructor)) static void set_constants(void) {
    kCFNull = [NSNull null];
    kCFBooleanTrue = [[NSNumber alloc] initWithBool:YES];
    kCFBooleanFalse = [[NSNumber alloc] initWithBool:NO];
    kCFNumberPositiveInfinity = [[NSNumber alloc] initWithDouble:INFINITY];
    kCFNumberNegativeInfinity = [[NSNumber alloc] initWithDouble:-INFINITY];
    kCFNumberNaN = [[NSNumber alloc] initWithDouble:NAN];
    kCFRunLoopDefaultMode = NSDefaultRunLoopMode;
    kCFRunLoopCommonModes = NSRunLoopCommonModes;
    kCFBundleExecutableKey = @"CFBundleExecutable";
    kCFBundleIdentifierKey = @"CFBundleIdentifier";
    kCFBundleNameKey = @"CFBundleName";
    kCFBundleVersionKey = @"CFBundleVersion";
}
