// Performance tests: a block is run several times, and each metric is read before and after.
#import "frameworks/xctest/classes/test_log.h"
#import "frameworks/xctest/classes/xctest_internal.h"

#include <malloc.h>
#include <time.h>

XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime =
    @"com.apple.XCTPerformanceMetric_WallClockTime";

enum { MEASURE_BLOCK_ITERATIONS = 10, DEFAULT_ITERATIONS = 5 };

@protocol XCTReadableMetric <XCTMetric>
- (NSString *)xct_title; // With its unit.
- (NSString *)xct_identifier;
- (double)xct_read;
@end

@interface XCTClockMetric () <XCTReadableMetric>
@end

@implementation XCTClockMetric

- (NSString *)xct_title {
    return @"Time, seconds";
}

- (NSString *)xct_identifier {
    return XCTPerformanceMetric_WallClockTime;
}

- (double)xct_read {
    return xct_monotonic_seconds();
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

@interface XCTCPUMetric () <XCTReadableMetric>
@end

@implementation XCTCPUMetric {
    BOOL _isForThread;
}

- (instancetype)initLimitingToCurrentThread:(BOOL)limitToCurrentThread {
    if ((self = [super init]))
        _isForThread = limitToCurrentThread;
    return self;
}

- (NSString *)xct_title {
    return @"CPU Time, s";
}

- (NSString *)xct_identifier {
    return @"com.apple.dt.XCTMetric_CPU.time";
}

- (double)xct_read {
    struct timespec used;
    clock_gettime(_isForThread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

@interface XCTMemoryMetric () <XCTReadableMetric>
@end

@implementation XCTMemoryMetric

- (NSString *)xct_title {
    return @"Memory Physical, kB";
}

- (NSString *)xct_identifier {
    return @"com.apple.dt.XCTMetric_Memory.physical";
}

- (double)xct_read {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1000;
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

@implementation XCTMeasureOptions

+ (XCTMeasureOptions *)defaultOptions {
    return [self new];
}

- (instancetype)init {
    if ((self = [super init]))
        _iterationCount = DEFAULT_ITERATIONS;
    return self;
}

- (id)copyWithZone:(NSZone *)zone {
    XCTMeasureOptions *copy = [[self class] new];
    copy.invocationOptions = self.invocationOptions;
    copy.iterationCount = self.iterationCount;
    return copy;
}

@end

// One run of the block. Each reading has a number for each metric.
@interface XCTMeasurement : NSObject
@property(copy) NSArray<id<XCTReadableMetric>> *metrics;
@property(copy) NSArray<NSNumber *> *before, *after;
@end

@implementation XCTMeasurement

- (NSArray<NSNumber *> *)reading {
    NSMutableArray *values = [NSMutableArray array];
    for (id<XCTReadableMetric> metric in self.metrics)
        [values addObject:@([metric xct_read])];
    return values;
}

@end

static NSString *summary_of(NSArray<XCTMeasurement *> *measurements, NSUInteger index) {
    double sum = 0, squares = 0, count = (double)measurements.count;
    NSMutableArray *values = [NSMutableArray array];
    for (XCTMeasurement *each in measurements) {
        double value = each.after[index].doubleValue - each.before[index].doubleValue;
        sum += value;
        squares += value * value;
        [values addObject:[NSString stringWithFormat:@"%.6f", value]];
    }
    double average = sum / count, deviation = sqrt(fmax(squares / count - average * average, 0));
    id<XCTReadableMetric> metric = measurements[0].metrics[index];
    return [NSString stringWithFormat:@"measured [%@] average: %.3f, relative standard deviation: "
                                      @"%.3f%%, values: [%@], performanceMetricID:%@",
                                      [metric xct_title], average,
                                      average != 0 ? 100 * deviation / fabs(average) : 0,
                                      [values componentsJoinedByString:@", "],
                                      [metric xct_identifier]];
}

@implementation XCTestCase (Performance)

+ (NSArray<XCTPerformanceMetric> *)defaultPerformanceMetrics {
    return @[ XCTPerformanceMetric_WallClockTime ];
}

+ (NSArray<id<XCTMetric>> *)defaultMetrics {
    return @[ [XCTClockMetric new] ];
}

+ (XCTMeasureOptions *)defaultMeasureOptions {
    return XCTMeasureOptions.defaultOptions;
}

- (void)startMeasuring {
    XCTMeasurement *measurement = self.xct_measurement;
    if (!measurement || measurement.before)
        xct_raise_misuse(@"-startMeasuring must be called once in a block that is measured, and "
                         @"only if measuring does not start by itself.");
    measurement.before = [measurement reading];
}

- (void)stopMeasuring {
    XCTMeasurement *measurement = self.xct_measurement;
    if (!measurement.before || measurement.after)
        xct_raise_misuse(@"-stopMeasuring may be called once, after measuring has started.");
    measurement.after = [measurement reading];
}

- (XCTMeasurement *)xct_measureOnce:(XCT_NOESCAPE void (^)(void))block
                            metrics:(NSArray *)metrics
                     startsManually:(BOOL)startsManually {
    XCTMeasurement *measurement = self.xct_measurement = [XCTMeasurement new];
    measurement.metrics = metrics;
    @try {
        if (!startsManually)
            [self startMeasuring];
        @autoreleasepool {
            block();
        }
        if (!measurement.before)
            xct_raise_misuse(@"-startMeasuring must be called in the block that is measured.");
        if (!measurement.after)
            [self stopMeasuring];
    } @finally {
        self.xct_measurement = nil;
    }
    return measurement;
}

- (void)xct_measure:(XCT_NOESCAPE void (^)(void))block
            metrics:(NSArray *)metrics
            options:(XCTMeasureOptions *)options
            warmUps:(NSUInteger)warmUps {
    if (self.xct_measurement)
        xct_raise_misuse(@"a block that is measured cannot measure another.");
    for (id metric in metrics)
        if (![metric conformsToProtocol:@protocol(XCTReadableMetric)])
            xct_raise_misuse(@"there is no metric %@.", metric);
    BOOL startsManually = (options.invocationOptions & XCTMeasurementInvocationManuallyStart) != 0;
    NSMutableArray<XCTMeasurement *> *measurements = [NSMutableArray array];
    for (NSUInteger i = 0; i < warmUps + options.iterationCount; i++) {
        XCTMeasurement *one = [self xct_measureOnce:block
                                            metrics:metrics
                                     startsManually:startsManually];
        if (i >= warmUps)
            [measurements addObject:one];
    }
    for (NSUInteger i = 0; i < metrics.count && measurements.count > 0; i++)
        log_measurement(self, xct_location_of_caller(), summary_of(measurements, i));
}

- (void)measureBlock:(XCT_NOESCAPE void (^)(void))block {
    [self measureMetrics:[[self class] defaultPerformanceMetrics]
        automaticallyStartMeasuring:YES
                           forBlock:block];
}

- (void)measureMetrics:(NSArray<XCTPerformanceMetric> *)names
    automaticallyStartMeasuring:(BOOL)automaticallyStartMeasuring
                       forBlock:(XCT_NOESCAPE void (^)(void))block {
    NSMutableArray *metrics = [NSMutableArray array];
    for (XCTPerformanceMetric name in names)
        [metrics addObject:[name isEqual:XCTPerformanceMetric_WallClockTime] ? [XCTClockMetric new]
                                                                             : name];
    XCTMeasureOptions *options = [XCTMeasureOptions new];
    options.iterationCount = MEASURE_BLOCK_ITERATIONS;
    if (!automaticallyStartMeasuring)
        options.invocationOptions = XCTMeasurementInvocationManuallyStart;
    [self xct_measure:block metrics:metrics options:options warmUps:0];
}

- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics
                     block:(XCT_NOESCAPE void (^)(void))block {
    [self measureWithMetrics:metrics options:[[self class] defaultMeasureOptions] block:block];
}

- (void)measureWithOptions:(XCTMeasureOptions *)options block:(XCT_NOESCAPE void (^)(void))block {
    [self measureWithMetrics:[[self class] defaultMetrics] options:options block:block];
}

- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics
                   options:(XCTMeasureOptions *)options
                     block:(XCT_NOESCAPE void (^)(void))block {
    [self xct_measure:block metrics:metrics options:options warmUps:1];
}

@end
