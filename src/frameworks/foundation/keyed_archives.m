// Apple's newer interface to keyed archives. GNUstep declares part of it, but refuses to write
// an archive securely, and reads one without looking at the classes that were allowed.
#include "frameworks/foundation/seam.h"

#include <objc/runtime.h>

NSString *const NSKeyedArchiveRootObjectKey = @"root";

static char data_key, policy_key, allowed_key;
static NSString *const given_error_key = @"NSCoderError";

// Gives what `work` gives, or nil and an error if it raises.
static id catching(NSError **error, NSInteger code, NS_NOESCAPE id (^work)(void)) {
    @try {
        return work();
    } @catch (NSException *exception) {
        NSDictionary *details = @{NSDebugDescriptionErrorKey : exception.description};
        NSError *given = exception.userInfo[given_error_key];
        if (error)
            *error = given
                         ? given
                         : [NSError errorWithDomain:NSCocoaErrorDomain code:code userInfo:details];
        return nil;
    }
}

@implementation NSCoder (QuinceAdded)

- (id)decodeTopLevelObjectForKey:(NSString *)key error:(NSError **)error {
    return [self decodeTopLevelObjectOfClasses:nil forKey:key error:error];
}

- (id)decodeTopLevelObjectOfClass:(Class)cls forKey:(NSString *)key error:(NSError **)error {
    return [self decodeTopLevelObjectOfClasses:[NSSet setWithObject:cls] forKey:key error:error];
}

- (id)decodeTopLevelObjectOfClasses:(NSSet *)classes
                             forKey:(NSString *)key
                              error:(NSError **)error {
    return catching(error, NSCoderReadCorruptError, ^{
        return classes ? [self decodeObjectOfClasses:classes forKey:key]
                       : [self decodeObjectForKey:key];
    });
}

- (id)decodePropertyListForKey:(NSString *)key {
    NSSet *classes = [NSSet setWithObjects:[NSArray class], [NSDictionary class], [NSString class],
                                           [NSNumber class], [NSData class], [NSDate class], nil];
    return [self decodeObjectOfClasses:classes forKey:key];
}

- (void)decodeValueOfObjCType:(const char *)type at:(void *)value size:(NSUInteger)size {
    [self decodeValueOfObjCType:type at:value];
}

- (void)failWithError:(NSError *)error {
    @throw [NSException exceptionWithName:NSInvalidUnarchiveOperationException
                                   reason:error.description
                                 userInfo:@{given_error_key : error}];
}

@end

@implementation NSKeyedArchiver (QuinceAdded)

- (instancetype)initRequiringSecureCoding:(BOOL)isSecure {
    NSMutableData *data = [NSMutableData data];
    if ((self = [self initForWritingWithMutableData:data])) {
        objc_setAssociatedObject(self, &data_key, data, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        self.requiresSecureCoding = isSecure;
    }
    return self;
}

- (instancetype)init {
    return [self initRequiringSecureCoding:NO];
}

- (NSData *)encodedData {
    NSData *data = objc_getAssociatedObject(self, &data_key);
    if (data && data.length == 0)
        [self finishEncoding];
    return [[data retain] autorelease];
}

static NSData *archive(id root, BOOL is_secure) {
    NSKeyedArchiver *archiver =
        [[[NSKeyedArchiver alloc] initRequiringSecureCoding:is_secure] autorelease];
    [archiver encodeObject:root forKey:NSKeyedArchiveRootObjectKey];
    return archiver.encodedData;
}

+ (NSData *)archivedDataWithRootObject:(id)root {
    return archive(root, NO);
}

+ (NSData *)archivedDataWithRootObject:(id)root
                 requiringSecureCoding:(BOOL)isSecure
                                 error:(NSError **)error {
    return catching(error, NSCoderInvalidValueError, ^{
        return archive(root, isSecure);
    });
}

@end

// As on a Mac, strings, numbers and data need not be named.
static bool is_allowed(Class cls, NSSet *allowed) {
    for (Class each in allowed)
        if (descends_from(cls, each))
            return true;
    return descends_from(cls, CLASS(NSString)) || descends_from(cls, CLASS(NSNumber)) ||
           descends_from(cls, CLASS(NSData));
}

@implementation NSKeyedUnarchiver (QuinceAdded)

- (instancetype)initForReadingFromData:(NSData *)data error:(NSError **)error {
    // GNUstep raises for some data that is no archive, and gives nil for other.
    self = catching(error, NSCoderReadCorruptError, ^{
        id reader = [self initForReadingWithData:data];
        if (!reader)
            raise_formatted(NSInvalidUnarchiveOperationException, @"the data is no keyed archive");
        return reader;
    });
    self.requiresSecureCoding = YES;
    return self;
}

+ (id)unarchiveTopLevelObjectWithData:(NSData *)data error:(NSError **)error {
    NSKeyedUnarchiver *reader = [[[self alloc] initForReadingFromData:data
                                                                error:error] autorelease];
    reader.requiresSecureCoding = NO;
    return [reader decodeTopLevelObjectForKey:NSKeyedArchiveRootObjectKey error:error];
}

+ (id)unarchivedObjectOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error {
    NSKeyedUnarchiver *reader = [[[self alloc] initForReadingFromData:data
                                                                error:error] autorelease];
    return [reader decodeTopLevelObjectOfClasses:classes
                                          forKey:NSKeyedArchiveRootObjectKey
                                           error:error];
}

- (NSDecodingFailurePolicy)decodingFailurePolicy {
    return [objc_getAssociatedObject(self, &policy_key) integerValue];
}

- (void)setDecodingFailurePolicy:(NSDecodingFailurePolicy)policy {
    objc_setAssociatedObject(self, &policy_key, @(policy), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

// The classes stay allowed for whatever the object holds, until that names others.
- (id)decodeObjectOfClasses:(NSSet *)classes forKey:(NSString *)key {
    if (!self.requiresSecureCoding)
        return [self decodeObjectForKey:key];
    NSSet *outer = objc_getAssociatedObject(self, &allowed_key);
    objc_setAssociatedObject(self, &allowed_key, classes, OBJC_ASSOCIATION_ASSIGN);
    @try {
        return [self decodeObjectForKey:key];
    } @finally {
        objc_setAssociatedObject(self, &allowed_key, outer, OBJC_ASSOCIATION_ASSIGN);
    }
}

// GNUstep asks this for each object, before it makes one.
- (Class)classForClassName:(NSString *)name {
    Class own = REPLACED(CLASS(NSKeyedUnarchiver), Class, NSString *)(self, _cmd, name);
    NSSet *allowed = objc_getAssociatedObject(self, &allowed_key);
    if (!allowed)
        return own;
    Class cls = own ? own : [self.class classForClassName:name];
    cls = cls ? cls : NSClassFromString(name);
    if (cls && !is_allowed(cls, allowed))
        raise_formatted(NSInvalidUnarchiveOperationException,
                        @"the archive has a %@ where only %@ are allowed", name,
                        allowed.allObjects);
    return own;
}

@end
