// Categories as people write them, under ARC.
#include "raises.h"

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, Mood) { MoodCalm, MoodCheerful };
typedef NS_OPTIONS(NSUInteger, Skills) { SkillReading = 1 << 0, SkillWriting = 1 << 1 };

@interface Person : NSObject <NSCopying>
@property(nonatomic, copy) NSString *name;
@property(nonatomic) Mood mood;
@property(nonatomic) Skills skills;
- (instancetype)initWithName:(NSString *)name NS_DESIGNATED_INITIALIZER;
- (instancetype)init NS_UNAVAILABLE;
@end

@interface Person (Nickname)
@property(nonatomic, copy, nullable) NSString *nickname;
@end

NS_ASSUME_NONNULL_END

@implementation Person
- (instancetype)initWithName:(NSString *)name {
    if ((self = [super init]))
        _name = [name copy];
    return self;
}
- (id)copyWithZone:(NSZone *)zone {
    return [[[self class] allocWithZone:zone] initWithName:self.name];
}
- (NSString *)description {
    return [NSString stringWithFormat:@"%@ %@", NSStringFromClass([self class]), self.name];
}
@end

@implementation Person (Nickname)
+ (void)load {
    static dispatch_once_t onceToken;
    dispatch_once(&onceToken, ^{
        method_exchangeImplementations(class_getInstanceMethod(self, @selector(description)),
                                       class_getInstanceMethod(self, @selector(nick_description)));
    });
}
- (NSString *)nick_description {
    return [[self nick_description] stringByAppendingFormat:@" (%@)", self.nickname];
}
- (NSString *)nickname {
    return objc_getAssociatedObject(self, _cmd);
}
- (void)setNickname:(NSString *)nickname {
    objc_setAssociatedObject(self, @selector(nickname), nickname, OBJC_ASSOCIATION_COPY_NONATOMIC);
}
@end

@implementation NSString (Reversing)
- (NSString *)reversed {
    NSString *result = @"";
    for (NSUInteger i = self.length; i > 0; i--)
        result = [result stringByAppendingFormat:@"%C", [self characterAtIndex:i - 1]];
    return result;
}
@end

CASE(a_category_swizzles_and_keeps_a_property, "") {
    Person *person = [[Person alloc] initWithName:@"Zoë"];
    person.nickname = [NSString stringWithFormat:@"Z%d", MAX(1, MIN(2, 3))];
    CHECK_STRING(person.description, "Person Zoë (Z2)");
    CHECK_STRING([[person copy] description], "Person Zoë ((null))");
}

CASE(a_category_on_nsstring_reaches_every_string, "") {
    CHECK_STRING([[@"größe" reversed] stringByAppendingString:[[@"ab" reversed] reversed]],
                 "eßörgab");
}

CASE(a_c_string_can_be_boxed, "") {
    const char *bytes = class_getName([Person class]);
    CHECK([@(bytes) isEqualToString:@"Person"]);
}
