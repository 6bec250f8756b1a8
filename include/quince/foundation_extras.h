// What Apple's Foundation.h has and GNUstep's lacks: macros, the bridge to CoreFoundation, and the
// methods that Quince adds.
#ifndef QUINCE_FOUNDATION_EXTRAS_H
#define QUINCE_FOUNDATION_EXTRAS_H

#include <CoreGraphics/CGGeometry.h>
#include <quince/foundation_macros.h>

#if __has_feature(objc_arc)
NS_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
    return (__bridge_retained CFTypeRef)object;
}

NS_INLINE id CFBridgingRelease(CF_CONSUMED CFTypeRef object) {
    return (__bridge_transfer id)object;
}
#else
NS_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
    return [object retain];
}

NS_INLINE id CFBridgingRelease(CF_CONSUMED CFTypeRef object) {
    return [(id)object autorelease];
}
#endif

#define NSLocalizedStringWithDefaultValue(key, tableName, bundle, fallback, comment) \
    [(bundle) localizedStringForKey:(key) value:(fallback)table:(tableName)]

typedef NSString *NSCalendarIdentifier, *NSErrorUserInfoKey, *NSFileAttributeKey,
    *NSFileAttributeType, *NSFileProtectionType, *NSKeyValueOperator, *NSLocaleKey,
    *NSStreamPropertyKey, *NSURLResourceKey, *NSValueTransformerName;

FOUNDATION_EXPORT const NSErrorUserInfoKey NSDebugDescriptionErrorKey, NSLocalizedFailureErrorKey,
    NSMultipleUnderlyingErrorsKey, NSHelpAnchorErrorKey;
FOUNDATION_EXPORT const NSErrorDomain NSMachErrorDomain;
FOUNDATION_EXPORT NSString *const NSKeyedArchiveRootObjectKey;

// Apple's assertions are messages, to which ARC lets code pass `(void *)self`. This allows it too.
CF_IMPLICIT_BRIDGING_ENABLED
FOUNDATION_EXPORT void quince_reportAssertion(const char *function, const char *file, int line,
                                              NSString *format, ...);
CF_IMPLICIT_BRIDGING_DISABLED

enum {
    NSJSONReadingFragmentsAllowed = 1 << 2,
    NSJSONWritingSortedKeys = 1 << 1,
    NSJSONWritingFragmentsAllowed = 1 << 2,
    NSJSONWritingWithoutEscapingSlashes = 1 << 3,
};

// That of macOS 10.15, and the ones that code most often compares it with.
FOUNDATION_EXPORT double NSFoundationVersionNumber;
#define NSFoundationVersionNumber10_5 677.00
#define NSFoundationVersionNumber10_6 751.00
#define NSFoundationVersionNumber10_7 833.10
#define NSFoundationVersionNumber10_8 945.00
#define NSFoundationVersionNumber10_9 1056
#define NSFoundationVersionNumber10_10 1151.16
#define NSFoundationVersionNumber10_11 1252
#define NSFoundationVersionNumber10_11_Max 1299

// ---- Strings and collections

typedef NSString *NSStringEncodingDetectionOptionsKey;
FOUNDATION_EXPORT const NSStringEncodingDetectionOptionsKey
    NSStringEncodingDetectionSuggestedEncodingsKey,
    NSStringEncodingDetectionDisallowedEncodingsKey,
    NSStringEncodingDetectionUseOnlySuggestedEncodingsKey, NSStringEncodingDetectionAllowLossyKey;

@interface NSString (QuinceAdded)
// The first in which the data is valid: that of a byte order mark, those suggested, UTF-8, Windows
// 1252 and Latin 1. No conversion is lossy.
+ (NSStringEncoding)stringEncodingForData:(NSData *)data
                          encodingOptions:(NSDictionary *)options
                          convertedString:(NSString **)string
                      usedLossyConversion:(BOOL *)wasLossy;
- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale;
@property(readonly, copy) NSString *localizedUppercaseString, *localizedLowercaseString,
    *localizedCapitalizedString;
- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale;
- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)part;
- (BOOL)localizedStandardContainsString:(NSString *)part;
- (NSRange)localizedStandardRangeOfString:(NSString *)part;
- (NSComparisonResult)localizedStandardCompare:(NSString *)other;
- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)size
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRange *)remaining;
@end

@interface NSScanner (QuinceAdded)
- (BOOL)scanUnsignedLongLong:(unsigned long long *)value;
@end

@interface NSRegularExpression (QuinceAdded)
+ (NSString *)escapedTemplateForString:(NSString *)string;
@end

@interface NSAttributedString (QuinceAdded)
- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSUInteger)options
                        usingBlock:(NS_NOESCAPE void (^)(NSDictionary *attributes, NSRange range,
                                                         BOOL *stop))block;
- (void)enumerateAttribute:(NSString *)name
                   inRange:(NSRange)range
                   options:(NSUInteger)options
                usingBlock:(NS_NOESCAPE void (^)(id value, NSRange range, BOOL *stop))block;
@end

typedef NS_OPTIONS(NSUInteger, NSAttributedStringEnumerationOptions) {
    NSAttributedStringEnumerationReverse = 1 << 1,
    NSAttributedStringEnumerationLongestEffectiveRangeNotRequired = 1 << 20,
};

@interface NSDictionary (QuinceAdded)
- (void)getObjects:(__unsafe_unretained id[])objects
           andKeys:(__unsafe_unretained id[])keys
             count:(NSUInteger)count;
+ (id)sharedKeySetForKeys:(NSArray *)keys;
@end

@interface NSMutableDictionary (QuinceAdded)
+ (NSMutableDictionary *)dictionaryWithSharedKeySet:(id)keys;
@end

@interface NSOrderedSet (QuinceAdded)
+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)set
                                   range:(NSRange)range
                               copyItems:(BOOL)copies;
@end

typedef BOOL (^QuinceIndexTest)(NSUInteger index, BOOL *stop);
@interface NSIndexSet (QuinceAdded)
- (NSUInteger)indexPassingTest:(NS_NOESCAPE QuinceIndexTest)test;
- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options
                   passingTest:(NS_NOESCAPE QuinceIndexTest)test;
- (NSIndexSet *)indexesPassingTest:(NS_NOESCAPE QuinceIndexTest)test;
- (NSIndexSet *)indexesWithOptions:(NSEnumerationOptions)options
                       passingTest:(NS_NOESCAPE QuinceIndexTest)test;
@end

@interface NSValue (QuinceAdded)
- (void)getValue:(void *)value size:(NSUInteger)size;
@end

@interface NSError (QuinceAdded)
@property(readonly, copy) NSArray<NSError *> *underlyingErrors;
@end

@interface NSError (QuinceHelp)
@property(readonly, copy) NSString *helpAnchor;
@end

@interface NSSortDescriptor (QuinceAdded)
@property(readonly) NSComparator comparator;
@end

@interface NSIndexPath (QuinceAdded)
- (void)getIndexes:(NSUInteger *)indexes range:(NSRange)range;
@end

@interface NSUUID (QuinceAdded)
- (NSComparisonResult)compare:(NSUUID *)other;
@end

@interface NSLocale (QuinceAdded)
@property(readonly, copy) NSString *currencyCode, *currencySymbol, *decimalSeparator,
    *groupingSeparator;
@property(readonly) BOOL usesMetricSystem;
- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier;
- (NSString *)localizedStringForLanguageCode:(NSString *)code;
- (NSString *)localizedStringForCountryCode:(NSString *)code;
@end

@interface NSNotification (QuinceAdded)
- (instancetype)initWithName:(NSNotificationName)name
                      object:(id)object
                    userInfo:(NSDictionary *)userInfo;
@end

// ---- Files

typedef NS_OPTIONS(NSUInteger, NSDataReadingOptions) {
    NSDataReadingMappedIfSafe = 1 << 0,
    NSDataReadingUncached = 1 << 1,
    NSDataReadingMappedAlways = 1 << 3,
};
typedef NSUInteger NSDataWritingOptions;
enum { NSDataWritingWithoutOverwriting = 1 << 1 };

@interface NSData (QuinceAdded)
+ (instancetype)dataWithContentsOfFile:(NSString *)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError **)error;
+ (instancetype)dataWithContentsOfURL:(NSURL *)url
                              options:(NSDataReadingOptions)options
                                error:(NSError **)error;
- (instancetype)initWithContentsOfFile:(NSString *)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError **)error;
- (instancetype)initWithContentsOfURL:(NSURL *)url
                              options:(NSDataReadingOptions)options
                                error:(NSError **)error;
- (instancetype)initWithBase64Encoding:(NSString *)text;
- (NSString *)base64Encoding;
- (void)enumerateByteRangesUsingBlock:(NS_NOESCAPE void (^)(const void *bytes, NSRange range,
                                                            BOOL *stop))block;
@end

@interface NSArray (QuinceFiles)
- (instancetype)initWithContentsOfURL:(NSURL *)url error:(NSError **)error;
+ (NSArray *)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
@end

@interface NSDictionary (QuinceFiles)
- (instancetype)initWithContentsOfURL:(NSURL *)url error:(NSError **)error;
+ (NSDictionary *)dictionaryWithContentsOfURL:(NSURL *)url error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
@end

// The keys that are known are those for a file's name, path, kind, sizes, dates and permissions.
@interface NSURL (QuinceAdded)
@property(readonly) const char *fileSystemRepresentation NS_RETURNS_INNER_POINTER;
@property(readonly) BOOL hasDirectoryPath;
- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)size;
- (NSDictionary<NSURLResourceKey, id> *)resourceValuesForKeys:(NSArray<NSURLResourceKey> *)keys
                                                        error:(NSError **)error;
- (BOOL)setResourceValue:(id)value forKey:(NSURLResourceKey)key error:(NSError **)error;
- (BOOL)setResourceValues:(NSDictionary<NSURLResourceKey, id> *)values error:(NSError **)error;
- (void)removeAllCachedResourceValues;
- (void)removeCachedResourceValueForKey:(NSURLResourceKey)key;
+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)path
                                   isDirectory:(BOOL)isDirectory
                                 relativeToURL:(NSURL *)base;
@end

@interface NSHTTPURLResponse (QuinceAdded)
- (NSString *)valueForHTTPHeaderField:(NSString *)field;
@end

typedef NS_OPTIONS(NSUInteger, NSFileManagerItemReplacementOptions) {
    NSFileManagerItemReplacementUsingNewMetadataOnly = 1 << 0,
    NSFileManagerItemReplacementWithoutDeletingBackupItem = 1 << 1,
};

@interface NSFileManager (QuinceAdded)
@property(readonly, copy) NSURL *temporaryDirectory, *homeDirectoryForCurrentUser;
- (NSArray<NSString *> *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)linkItemAtPath:(NSString *)from toPath:(NSString *)to error:(NSError **)error;
- (BOOL)linkItemAtURL:(NSURL *)from toURL:(NSURL *)to error:(NSError **)error;
- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)to error:(NSError **)error;
- (BOOL)replaceItemAtURL:(NSURL *)original
           withItemAtURL:(NSURL *)replacement
          backupItemName:(NSString *)backupName
                 options:(NSFileManagerItemReplacementOptions)options
        resultingItemURL:(NSURL **)result
                   error:(NSError **)error;
@end

@interface NSDirectoryEnumerator (QuinceAdded)
- (void)skipDescendants;
@end

@interface NSOutputStream (QuinceAdded)
+ (instancetype)outputStreamWithURL:(NSURL *)url append:(BOOL)appends;
- (instancetype)initWithURL:(NSURL *)url append:(BOOL)appends;
@end

@interface NSBundle (QuinceAdded)
- (NSArray<NSURL *> *)URLsForResourcesWithExtension:(NSString *)extension
                                       subdirectory:(NSString *)folder;
@end

@interface NSFileHandle (QuinceAdded)
- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error;
- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error;
- (BOOL)writeData:(NSData *)data error:(NSError **)error;
- (BOOL)synchronizeAndReturnError:(NSError **)error;
- (BOOL)closeAndReturnError:(NSError **)error;
@end

@interface NSUserDefaults (QuinceAdded)
- (NSURL *)URLForKey:(NSString *)key;
- (void)setURL:(NSURL *)url forKey:(NSString *)key;
@end

@interface NSUserDefaults (QuinceSuites)
- (instancetype)initWithSuiteName:(NSString *)name;
@end

// ---- Archives

// clang-format off
#define QUINCE_EACH_SECURE_CLASS(X)                                                              \
    X(NSString) X(NSValue) X(NSData) X(NSDate) X(NSArray) X(NSDictionary) X(NSSet)               \
    X(NSOrderedSet) X(NSIndexSet) X(NSIndexPath) X(NSNull) X(NSURL) X(NSUUID) X(NSError)         \
    X(NSLocale) X(NSTimeZone) X(NSAttributedString)
#define QUINCE_DECLARE_SECURE(name) @interface name (QuinceSecureCoding) <NSSecureCoding> @end
QUINCE_EACH_SECURE_CLASS(QUINCE_DECLARE_SECURE)
// clang-format on

typedef NS_ENUM(NSInteger, NSDecodingFailurePolicy) {
    NSDecodingFailurePolicyRaiseException,
    NSDecodingFailurePolicySetErrorAndReturn,
};

@interface NSCoder (QuinceAdded)
- (id)decodeTopLevelObjectForKey:(NSString *)key error:(NSError **)error;
- (id)decodeTopLevelObjectOfClass:(Class)cls forKey:(NSString *)key error:(NSError **)error;
- (id)decodeTopLevelObjectOfClasses:(NSSet *)classes forKey:(NSString *)key error:(NSError **)error;
- (id)decodePropertyListForKey:(NSString *)key;
- (void)decodeValueOfObjCType:(const char *)type at:(void *)value size:(NSUInteger)size;
- (void)failWithError:(NSError *)error;
@end

// GNUstep has the methods of these delegates only as categories on NSObject.
@protocol NSKeyedArchiverDelegate <NSObject>
@optional
- (id)archiver:(NSKeyedArchiver *)archiver willEncodeObject:(id)object;
- (void)archiver:(NSKeyedArchiver *)archiver didEncodeObject:(id)object;
- (void)archiver:(NSKeyedArchiver *)archiver willReplaceObject:(id)object withObject:(id)other;
- (void)archiverWillFinish:(NSKeyedArchiver *)archiver;
- (void)archiverDidFinish:(NSKeyedArchiver *)archiver;
@end

@protocol NSKeyedUnarchiverDelegate <NSObject>
@optional
- (Class)unarchiver:(NSKeyedUnarchiver *)reader
    cannotDecodeObjectOfClassName:(NSString *)name
                  originalClasses:(NSArray<NSString *> *)names;
- (id)unarchiver:(NSKeyedUnarchiver *)reader didDecodeObject:(id)object;
- (void)unarchiver:(NSKeyedUnarchiver *)reader willReplaceObject:(id)object withObject:(id)other;
- (void)unarchiverWillFinish:(NSKeyedUnarchiver *)reader;
- (void)unarchiverDidFinish:(NSKeyedUnarchiver *)reader;
@end

@interface NSKeyedArchiver (QuinceAdded)
- (instancetype)initRequiringSecureCoding:(BOOL)isSecure;
@property(readonly, strong) NSData *encodedData;
@end

// A failure always raises. The methods that take an NSError catch it.
@interface NSKeyedUnarchiver (QuinceAdded)
- (instancetype)initForReadingFromData:(NSData *)data error:(NSError **)error;
+ (id)unarchiveTopLevelObjectWithData:(NSData *)data error:(NSError **)error;
@property NSDecodingFailurePolicy decodingFailurePolicy;
@end

// ---- Dates

@interface NSCalendar (QuinceAdded)
@property(readonly, copy) NSArray<NSString *> *monthSymbols, *shortMonthSymbols, *weekdaySymbols,
    *shortWeekdaySymbols;
- (NSRange)minimumRangeOfUnit:(NSCalendarUnit)unit;
- (NSDate *)dateWithEra:(NSInteger)era
                   year:(NSInteger)year
                  month:(NSInteger)month
                    day:(NSInteger)day
                   hour:(NSInteger)hour
                 minute:(NSInteger)minute
                 second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond;
- (NSDateComponents *)componentsInTimeZone:(NSTimeZone *)zone fromDate:(NSDate *)date;
- (NSDateComponents *)components:(NSCalendarUnit)units
              fromDateComponents:(NSDateComponents *)from
                toDateComponents:(NSDateComponents *)to
                         options:(NSUInteger)options;
- (BOOL)date:(NSDate *)date matchesComponents:(NSDateComponents *)wanted;
- (NSComparisonResult)compareDate:(NSDate *)date
                           toDate:(NSDate *)other
                toUnitGranularity:(NSCalendarUnit)unit;
- (BOOL)isDate:(NSDate *)date equalToDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit;
- (BOOL)isDateInWeekend:(NSDate *)date;
- (NSDate *)startOfDayForDate:(NSDate *)date;
- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit
                       value:(NSInteger)value
                      toDate:(NSDate *)date
                     options:(NSUInteger)options;
- (NSDate *)dateBySettingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                       ofDate:(NSDate *)date
                      options:(NSUInteger)options;
- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other;
- (BOOL)isDateInToday:(NSDate *)date;
- (BOOL)isDateInYesterday:(NSDate *)date;
- (BOOL)isDateInTomorrow:(NSDate *)date;
@end

@interface NSDateFormatter (QuinceAdded)
- (void)setLocalizedDateFormatFromTemplate:(NSString *)fields;
@end

// ---- Threads. A class of service and a tolerance are hints, which are kept and not acted on.

@interface NSThread (QuinceAdded)
@property NSQualityOfService qualityOfService;
@end

@interface NSOperation (QuinceAdded)
@property NSQualityOfService qualityOfService;
@property(copy) NSString *name;
@property(readonly, getter=isAsynchronous) BOOL asynchronous;
@end

@interface NSOperationQueue (QuinceAdded)
@property NSQualityOfService qualityOfService;
@end

@protocol NSPortDelegate <NSObject>
@optional
- (void)handlePortMessage:(NSPortMessage *)message;
@end

@interface NSTimer (QuinceAdded)
@property NSTimeInterval tolerance;
@end

@interface NSRunLoop (QuinceAdded)
- (CFRunLoopRef)getCFRunLoop CF_RETURNS_NOT_RETAINED;
- (void)performBlock:(void (^)(void))block;
- (void)performInModes:(NSArray<NSRunLoopMode> *)modes block:(void (^)(void))block;
@end

@interface NSURLConnection (QuinceAdded)
+ (void)sendAsynchronousRequest:(NSURLRequest *)request
                          queue:(NSOperationQueue *)queue
              completionHandler:
                  (void (^)(NSURLResponse *response, NSData *data, NSError *error))handler;
@end

typedef struct {
    NSInteger majorVersion, minorVersion, patchVersion;
} NSOperatingSystemVersion;

// The release of macOS that Quince counts as.
@interface NSProcessInfo (QuinceAdded)
@property(readonly, copy) NSString *userName;
@property(readonly) NSOperatingSystemVersion operatingSystemVersion;
- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version;
@end

#endif
