// A shopping cart: the small library that the manual's page on testing uses.
#import <Foundation/Foundation.h>

extern NSString *const CartDidChangeNotification;

@interface Cart : NSObject
// The file holds a JSON object, from the name of each item to its price in cents.
- (instancetype)initWithPriceList:(NSURL *)file;

// Raises for an item that has no price.
- (void)add:(NSString *)item;
@property(readonly) NSInteger total;

// Works on another thread, and calls back on the main one.
- (void)checkOut:(void (^)(NSString *receipt))completion;
@end
