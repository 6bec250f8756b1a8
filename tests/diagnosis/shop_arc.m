// The program that test_debuggers.py looks into. It finds lines by their comments.
#import <Foundation/Foundation.h>

@interface Building : NSObject
@end

@implementation Building {
    long floors;
}
- (instancetype)init {
    self = [super init]; // in init
    floors = 3;
    return self;
}
@end

@interface Shop : Building
@property(copy) NSString *title;
@property double price;
@end

@implementation Shop {
    unsigned is_open : 1, tills : 5;
    int first_hour, last_hour;
}
- (void)openAt:(int)hour {
    first_hour = hour; // in openAt:
    last_hour = hour + 8;
    is_open = 1;
    tills = 17;
    _price = 2.5;
} // opened
- (NSString *)description {
    return [@"the shop " stringByAppendingString:_title];
}
@end

int main(void) {
    Shop *shop = [Shop new]; // begins
    shop.title = @"Quince";
    for (int hour = 8; hour <= 9; hour++)
        [shop openAt:hour]; // sends
    [shop.title length];    // sends to Foundation
    id any = shop;          // goes on
    return any == nil;      // ends
}
