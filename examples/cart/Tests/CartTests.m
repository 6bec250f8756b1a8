#import <XCTest/XCTest.h>

#import "Cart.h"

@interface CartTests : XCTestCase
@property Cart *cart;
@end

@implementation CartTests

- (void)setUp {
    NSBundle *bundle = [NSBundle bundleForClass:[self class]];
    self.cart = [[Cart alloc] initWithPriceList:[bundle URLForResource:@"prices"
                                                         withExtension:@"json"]];
}

- (void)testTotal {
    [self.cart add:@"quince"];
    [self.cart add:@"pear"];
    XCTAssertEqual(self.cart.total, 200);
}

- (void)testUnknownItem {
    XCTAssertThrowsSpecificNamed([self.cart add:@"apple"], NSException, NSInvalidArgumentException);
}

- (void)testCheckOut {
    [self expectationForNotification:CartDidChangeNotification object:self.cart handler:nil];
    XCTestExpectation *paid = [self expectationWithDescription:@"a receipt"];
    [self.cart add:@"quince"];
    [self.cart checkOut:^(NSString *receipt) {
        XCTAssertEqualObjects(receipt, @"quince: 120");
        [paid fulfill];
    }];
    [self waitForExpectationsWithTimeout:30 handler:nil];
}

@end
