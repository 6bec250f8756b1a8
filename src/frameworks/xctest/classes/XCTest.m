#import "frameworks/xctest/classes/xctest_internal.h"

#include <pthread.h>
#include <time.h>

NSString *const XCTestErrorDomain = @"com.apple.XCTestErrorDomain";

void xct_with_state_lock(XCT_NOESCAPE void (^work)(void)) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    @try {
        work();
    } @finally {
        pthread_mutex_unlock(&lock);
    }
}

// Not NSDate, which tests like to replace.
double xct_monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

@implementation XCTest

- (NSUInteger)testCaseCount {
    return 0;
}

- (NSString *)name {
    return NSStringFromClass([self class]);
}

- (NSString *)xct_methodName {
    return self.name;
}

- (Class)testRunClass {
    return [XCTestRun class];
}

- (void)runTest {
    XCTestRun *run = [self.testRunClass testRunWithTest:self];
    self.testRun = run;
    [self performTest:run];
}

- (void)performTest:(XCTestRun *)run {
    [run start];
    [run stop];
}

- (void)xct_runAfterFailedSetUp:(id)thrown {
    XCTestRun *run = self.testRun = [self.testRunClass testRunWithTest:self];
    [run start];
    if ([thrown isKindOfClass:[_XCTSkipFailureException class]])
        xct_report_skip(run, thrown);
    else
        [run recordIssue:xct_issue_for_uncaught(thrown)];
    [run stop];
}

- (void)setUpWithCompletionHandler:(void (^)(NSError *))completion {
    completion(nil);
}

- (BOOL)setUpWithError:(NSError **)error {
    return YES;
}

- (void)setUp {
}

- (void)tearDown {
}

- (BOOL)tearDownWithError:(NSError **)error {
    return YES;
}

- (void)tearDownWithCompletionHandler:(void (^)(NSError *))completion {
    completion(nil);
}

@end
