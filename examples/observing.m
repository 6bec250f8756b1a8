// Key-value observing gives an object a subclass for as long as it is observed.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Account : NSObject
@property int balance;
@end
@implementation Account
@end

@interface Auditor : NSObject
@end
@implementation Auditor
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    printf("%s is now %d\n", path.UTF8String, [change[NSKeyValueChangeNewKey] intValue]);
}
@end

static void show_classes(id object) {
    printf("it says %s, and is %s\n", class_getName([object class]), object_getClassName(object));
}

int main(void) {
    @autoreleasepool {
        Account *account = [Account new];
        Auditor *auditor = [Auditor new];
        [account addObserver:auditor
                  forKeyPath:@"balance"
                     options:NSKeyValueObservingOptionNew
                     context:NULL];
        show_classes(account);
        account.balance = 40;
        [account removeObserver:auditor forKeyPath:@"balance"];
        show_classes(account);
    }
}

// $ quince run -fobjc-arc observing.m
// it says Account, and is NSKVONotifying_Account
// balance is now 40
// it says Account, and is Account
