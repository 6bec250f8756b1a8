// Where GNUstep would go wrong on this runtime, or answer otherwise than a Mac.
#include "raises.h"

static bool is_loaded(const char *name) {
    NSString *maps = [NSString string];
    FILE *file = fopen("/proc/self/maps", "r");
    for (char line[1024]; file && fgets(line, sizeof line, file);)
        maps = [maps stringByAppendingString:@(line)];
    CHECK(file && fclose(file) == 0);
    return strstr(maps.UTF8String, name) != NULL;
}

static NSData *bytes_of(NSString *text) {
    return [text dataUsingEncoding:NSUTF8StringEncoding];
}

static id parse(NSString *json) {
    return [NSJSONSerialization JSONObjectWithData:bytes_of(json) options:0 error:NULL];
}

static NSString *write_json(id object, NSUInteger options) {
    NSData *data = [NSJSONSerialization dataWithJSONObject:object options:options error:NULL];
    return [[[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding] autorelease];
}

CASE(libraries_load_at_their_first_use, "") {
    CHECK([parse(@"[2, 1]") sortedArrayUsingSelector:@selector(compare:)].description.length);
    CHECK(!is_loaded("libicu") && !is_loaded("libxml2"));
    CHECK_STRING([@"a1" stringByReplacingOccurrencesOfString:@"[0-9]"
                                                  withString:@"<$0>"
                                                     options:NSRegularExpressionSearch
                                                       range:NSMakeRange(0, 2)],
                 "a<1>");
    CHECK(is_loaded("libicu") && !is_loaded("libxml2"));
    NSXMLElement *root =
        [[NSXMLDocument alloc] initWithXMLString:@"<a>b</a>" options:0 error:NULL].rootElement;
    root.URI = @"urn:x";
    CHECK_STRING(root.stringValue, "b");
    CHECK_EQUAL([@"é" dataUsingEncoding:NSMacOSRomanStringEncoding].length, 1);
}

CASE(only_a_changed_default_writes_to_the_home, "") {
    char home[] = "/tmp/quince-home-XXXXXX";
    CHECK(mkdtemp(home) && setenv("HOME", home, 1) == 0);
    CHECK_STRING(NSHomeDirectory(), home);
    NSUserDefaults *defaults = NSUserDefaults.standardUserDefaults;
    CHECK([NSDate date].description && NSLocale.currentLocale && NSBundle.mainBundle &&
          [defaults synchronize]);
    NSFileManager *files = NSFileManager.defaultManager;
    CHECK_EQUAL([files subpathsAtPath:@(home)].count, 0);
    [defaults setObject:@"value" forKey:@"key"];
    CHECK([defaults synchronize] &&
          [[files subpathsAtPath:@(home)] containsObject:@"Library/Preferences/seam.plist"]);
    CHECK([files removeItemAtPath:@(home) error:NULL]);
}

CASE(a_retain_in_a_loop_is_no_mutation, "") {
    NSArray *array = @[ @1, @2 ];
    for (id collection in @[
             array, [NSSet setWithArray:array],
             @{@1 : @1,
               @2 : @2},
             array.objectEnumerator, [NSOrderedSet orderedSetWithArray:array]
         ]) {
        int sum = 0;
        for (NSNumber *number in collection)
            sum += [collection retain] ? number.intValue : 0;
        CHECK_EQUAL(sum, 3);
    }
    NSMutableArray *changing = [array mutableCopy];
    CHECK_RAISES(NSGenericException, "mutated", for (id each in changing)[changing addObject:each]);
}

CASE(empty_literals_are_collections, "") {
    CHECK([@[] isEqual:[NSArray array]] && [[NSDictionary dictionary] isEqual:@{}] && !@{}[@1]);
    CHECK([@[] arrayByAddingObject:@1].count == 1 && [[@{} mutableCopy] count] == 0 &&
          !@{}.allKeys.count);
    CHECK_RAISES(NSRangeException, "empty", (void)@[][0]);
}

CASE(weak_collections_let_go_after_they_have_grown, "") {
    NSPointerArray *array = [NSPointerArray weakObjectsPointerArray];
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    NSMapTable *map = [NSMapTable weakToWeakObjectsMapTable];
    id kept = [NSObject new];
    @autoreleasepool {
        for (int i = 0; i < 200; i++) {
            id object = i % 100 ? [[NSObject new] autorelease] : kept;
            [array addPointer:object];
            [table addObject:object];
            [map setObject:object forKey:object];
        }
        [array removePointerAtIndex:1];
        [[array copy] release];
        [[table copy] release];
        [[map copy] release];
    }
    CHECK(array.count == 199 && ![array pointerAtIndex:1] && [array pointerAtIndex:99] == kept);
    [array compact];
    CHECK(array.count == 2 && table.allObjects.count == 1 &&
          map.keyEnumerator.allObjects.count == 1);
}

CASE(a_pool_object_is_one_of_the_runtimes, "") {
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    [[Tracked newNamed:"outer"] autorelease];
    NSAutoreleasePool *inner = [NSAutoreleasePool new];
    [[Tracked newNamed:"inner"] autorelease];
    [inner drain];
    CHECK_NOTES("inner");
    [NSAutoreleasePool new];
    [[Tracked newNamed:"abandoned"] autorelease];
    [outer release];
    CHECK_NOTES("abandoned outer");
}

CASE(an_observers_exception_reaches_the_poster, "") {
    NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
    [center addObserverForName:@"name"
                        object:nil
                         queue:nil
                    usingBlock:^(NSNotification *notification) {
                        [NSException raise:@"Own" format:@"why"];
                    }];
    CHECK_RAISES(@"Own", "why", [center postNotificationName:@"name" object:nil]);
}

CASE(json_keeps_integers_and_is_laid_out_as_on_a_mac, "") {
    NSString *text =
        @"[9007199254740993,-2,18446744073709551615,1.5,true,null,\"é😀\\/\\\"\\n\",{\"a\":[]}]";
    CHECK_STRING(write_json(parse(text), 0), text.UTF8String);
    enum { SORTED_KEYS = 2 };
    CHECK_STRING(write_json(
                     @{@"b" : @[ @1, @2 ],
                       @"a" : @"x y",
                       @"c" : @NO},
                     NSJSONWritingPrettyPrinted | SORTED_KEYS),
                 "{\n  \"a\" : \"x y\",\n  \"b\" : [\n    1,\n    2\n  ],\n  \"c\" : false\n}");
    NSData *wide = [@"[\"é\"]" dataUsingEncoding:NSUTF16StringEncoding];
    CHECK([[NSJSONSerialization JSONObjectWithData:wide options:0 error:NULL] isEqual:@[ @"é" ]]);
    CHECK([parse(@"[]") isEqual:@[]] && ![NSJSONSerialization isValidJSONObject:@[ @(NAN) ]]);
    CHECK_RAISES(NSInvalidArgumentException, "JSON", write_json(@[ [NSDate date] ], 0));
}

CASE(what_is_not_wholly_json_is_refused, "") {
    NSString *deep = [@"" stringByPaddingToLength:100000 withString:@"[" startingAtIndex:0];
    for (NSString *text in @[ @"", @"1", @"[1] x", @"[1]]", @"{\"a\"", @"[\"\\", deep ]) {
        NSError *error = nil;
        CHECK(![NSJSONSerialization JSONObjectWithData:bytes_of(text) options:0 error:&error]);
        CHECK_EQUAL(error.code, 3840);
    }
}

CASE(values_describe_and_compare_as_on_a_mac, "") {
    CHECK_STRING((@[ @"a b",
                     @{@"k" : @1} ]
                      .description),
                 "(\n    \"a b\",\n        {\n        k = 1;\n    }\n)");
    CHECK_STRING((@[ @"é\"\n", @"" ].description), "(\n    \"\\U00e9\\\"\\n\",\n    \"\"\n)");
    CHECK_STRING(NSStringFromRange(NSRangeFromString(@"{1, 2}")), "{1, 2}");
    NSError *error = [NSError errorWithDomain:@"Own" code:2 userInfo:nil];
    CHECK([error isEqual:[NSError errorWithDomain:@"Own" code:2 userInfo:@{}]]);
    CHECK([NSError errorWithDomain:@"Own" code:2 userInfo:nil].code == 2);
    CHECK_STRING(error.description, "Error Domain=Own Code=2 \"(null)\"");
    CHECK(![@"abc" containsString:@""] && [@"😀" substringToIndex:1].length == 1);
    CHECK([[NSUUID UUID].description characterAtIndex:14] == '4');
    CHECK(![[NSObject new] respondsToSelector:@selector(compare:)]);
}

CASE(locales_and_zones_need_no_configuration, "", .environment = "LANG=C LC_ALL=C") {
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.numberStyle = NSNumberFormatterDecimalStyle;
    CHECK_STRING([formatter stringFromNumber:@1234.5], "1,234.5");
    CHECK([@"a" localizedCompare:@"Z"] == NSOrderedAscending);
    CHECK_EQUAL([NSTimeZone timeZoneWithAbbreviation:@"JST"].secondsFromGMT, 9 * 3600);
}

CASE(the_main_run_loop_serves_the_main_queues_and_the_common_modes, "") {
    __block int done = 0;
    NSOperation *first = [NSBlockOperation blockOperationWithBlock:^{
        done += NSThread.isMainThread;
    }];
    NSOperation *second = [NSBlockOperation blockOperationWithBlock:^{
        done += first.isFinished && NSThread.isMainThread;
    }];
    [second addDependency:first];
    [NSOperationQueue.mainQueue addOperations:@[ second, first ] waitUntilFinished:NO];
    [NSRunLoop.mainRunLoop addTimer:[NSTimer timerWithTimeInterval:0.001
                                                           repeats:NO
                                                             block:^(NSTimer *timer) {
                                                                 done++;
                                                             }]
                            forMode:NSRunLoopCommonModes];
    for (int round = 0; done < 3 && round < 1000; round++)
        [NSRunLoop.mainRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
    CHECK(done == 3 && NSOperationQueue.mainQueue.operationCount == 0);
}

@interface Censor : NSObject <NSKeyedArchiverDelegate, NSKeyedUnarchiverDelegate, NSPortDelegate>
@end

@implementation Censor
- (id)archiver:(NSKeyedArchiver *)archiver willEncodeObject:(id)object {
    return [object isEqual:@"secret"] ? @"hidden" : object;
}
@end

CASE(delegates_have_their_protocols, "") {
    NSKeyedArchiver *archiver = [[NSKeyedArchiver alloc] initRequiringSecureCoding:NO];
    archiver.delegate = [Censor new];
    CHECK([archiver.delegate conformsToProtocol:@protocol(NSKeyedArchiverDelegate)]);
    [archiver encodeObject:@"secret" forKey:NSKeyedArchiveRootObjectKey];
    CHECK_STRING([NSKeyedUnarchiver unarchiveObjectWithData:archiver.encodedData], "hidden");
}

CASE(the_process_knows_itself, "") {
    CHECK(setenv("LATER", "caf\xe9", 1) == 0);
    CHECK_STRING(NSProcessInfo.processInfo.environment[@"LATER"], "café");
    CHECK_STRING(NSProcessInfo.processInfo.processName, "seam");
    CHECK_STRING([NSBundle.mainBundle.resourcePath stringByAppendingPathComponent:@"seam"],
                 NSBundle.mainBundle.executablePath.UTF8String);
    CHECK([NSThread.callStackSymbols.firstObject hasSuffix:@"the_process_knows_itself"]);
}
