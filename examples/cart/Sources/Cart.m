#import "Cart.h"

NSString *const CartDidChangeNotification = @"CartDidChange";

@implementation Cart {
    NSDictionary<NSString *, NSNumber *> *_prices;
    NSMutableArray<NSString *> *_items;
}

- (instancetype)initWithPriceList:(NSURL *)file {
    if ((self = [super init])) {
        NSData *text = [NSData dataWithContentsOfURL:file];
        _prices = [NSJSONSerialization JSONObjectWithData:text options:0 error:NULL];
        _items = [NSMutableArray array];
    }
    return self;
}

- (void)add:(NSString *)item {
    if (!_prices[item])
        [NSException raise:NSInvalidArgumentException format:@"%@ is not for sale", item];
    [_items addObject:item];
    _total += _prices[item].integerValue;
    [NSNotificationCenter.defaultCenter postNotificationName:CartDidChangeNotification object:self];
}

- (void)checkOut:(void (^)(NSString *))completion {
    NSArray<NSString *> *items = [_items copy];
    NSInteger total = _total;
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0), ^{
        NSString *receipt = [NSString
            stringWithFormat:@"%@: %ld", [items componentsJoinedByString:@" + "], (long)total];
        dispatch_async(dispatch_get_main_queue(), ^{
            completion(receipt);
        });
    });
}

@end
