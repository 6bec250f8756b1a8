// The defaults of a suite, which GNUstep lacks. They are a persistent domain of the standard ones.
#include "frameworks/foundation/seam.h"

// GNUstep's accessors for numbers, strings and so on all lead to these methods.
@interface QuinceSuiteDefaults : NSUserDefaults {
  @public
    NSString *suite;
}
@end

#define STANDARD NSUserDefaults.standardUserDefaults

@implementation QuinceSuiteDefaults

- (void)dealloc {
    [suite release];
    [super dealloc];
}

- (NSDictionary *)dictionaryRepresentation {
    NSMutableDictionary *all = [NSMutableDictionary dictionary];
    [all addEntriesFromDictionary:[STANDARD volatileDomainForName:NSRegistrationDomain]];
    [all addEntriesFromDictionary:[STANDARD persistentDomainForName:suite]];
    return all;
}

- (id)objectForKey:(NSString *)key {
    return [STANDARD persistentDomainForName:suite][key]
               ?: [STANDARD volatileDomainForName:NSRegistrationDomain][key];
}

- (void)setObject:(id)value forKey:(NSString *)key {
    if (value && ![NSPropertyListSerialization propertyList:value
                                           isValidForFormat:NSPropertyListBinaryFormat_v1_0])
        raise_formatted(NSInvalidArgumentException,
                        @"attempt to set non property list object (%@) for key (%@)", value, key);
    @synchronized(CLASS(QuinceSuiteDefaults)) {
        NSMutableDictionary *domain =
            [NSMutableDictionary dictionaryWithDictionary:[STANDARD persistentDomainForName:suite]];
        domain[key] = [[value copy] autorelease];
        [STANDARD setPersistentDomain:domain forName:suite];
    }
}

- (void)removeObjectForKey:(NSString *)key {
    [self setObject:nil forKey:key];
}

- (void)registerDefaults:(NSDictionary *)defaults {
    [STANDARD registerDefaults:defaults];
}

- (NSDictionary *)persistentDomainForName:(NSString *)name {
    return [STANDARD persistentDomainForName:name];
}

- (void)setPersistentDomain:(NSDictionary *)domain forName:(NSString *)name {
    [STANDARD setPersistentDomain:domain forName:name];
}

- (void)removePersistentDomainForName:(NSString *)name {
    [STANDARD removePersistentDomainForName:name];
}

- (BOOL)synchronize {
    return [STANDARD synchronize];
}

@end

@implementation NSUserDefaults (QuinceSuites)

- (instancetype)initWithSuiteName:(NSString *)name {
    [self release];
    if (!name)
        return [STANDARD retain];
    QuinceSuiteDefaults *defaults = [QuinceSuiteDefaults alloc];
    defaults->suite = [name copy];
    return defaults;
}

@end
