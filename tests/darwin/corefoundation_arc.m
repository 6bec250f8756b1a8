// CoreFoundation's objects, from both sides of the bridge.
#include "raises.h"

#include <os/log.h>

static const void *noting_retain(CFAllocatorRef allocator, const void *value) {
    note("+%ld", (long)value);
    return value;
}

static void noting_release(CFAllocatorRef allocator, const void *value) {
    note("-%ld", (long)value);
}

static Boolean same_last_digit(const void *a, const void *b) {
    return (long)a % 10 == (long)b % 10;
}

static CFHashCode last_digit(const void *value) {
    return (long)value % 10;
}

static CFComparisonResult by_value(const void *a, const void *b, void *context) {
    return (long)a - (long)b;
}

static void add_up(const void *key, const void *value, void *sum) {
    *(long *)sum += (long)key * 100 + (long)value;
}

CASE(the_constants_are_foundations_objects, "") {
    id yes = @YES, no = @NO;
    CHECK((id)kCFNull == NSNull.null && (id)kCFBooleanTrue == yes && (id)kCFBooleanFalse == no);
    CHECK_EQUAL(CFGetTypeID((__bridge CFTypeRef) @YES), CFBooleanGetTypeID());
    CHECK_EQUAL(CFGetTypeID((__bridge CFTypeRef) @1), CFNumberGetTypeID());
    CHECK_EQUAL(CFGetTypeID((__bridge CFTypeRef) @{}), CFDictionaryGetTypeID());
    CHECK(CFEqual(CFSTR("né"), (__bridge CFTypeRef) @"né"));
}

CASE(ownership_crosses_the_bridge, "") {
    __weak id weak;
    CFTypeRef held;
    @autoreleasepool {
        id object = [NSObject new];
        weak = object;
        held = CFBridgingRetain(object);
    }
    CHECK_EQUAL(CFGetRetainCount(held), 1);
    CFRelease(held);
    CHECK(weak == nil);
}

CASE(releasing_null_stops_the_program, "", .aborts = true,
     .says = "CFRelease was called with NULL") {
    CFRelease(NULL);
}

CASE(an_array_uses_its_callbacks, "") {
    CFArrayCallBacks callbacks = {0, noting_retain, noting_release, NULL, same_last_digit};
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &callbacks);
    CFArrayAppendValue(array, (void *)7);
    CFArrayAppendValue(array, NULL);
    CFArrayInsertValueAtIndex(array, 0, (void *)9);
    CFArraySetValueAtIndex(array, 1, (void *)5);
    CFArraySortValues(array, CFRangeMake(0, 3), by_value, NULL);
    CHECK_EQUAL(CFArrayGetFirstIndexOfValue(array, CFRangeMake(0, 3), (void *)15), 1);
    CHECK_EQUAL(CFArrayBSearchValues(array, CFRangeMake(0, 3), (void *)6, by_value, NULL), 2);
    CHECK_RAISES(NSRangeException, "beyond", CFArrayGetValueAtIndex(array, 3));
    CFArrayRemoveValueAtIndex(array, 0);
    CFRelease(array);
    CHECK_NOTES("+7 +0 +9 +5 -7 -0 -9 -5");
}

CASE(a_heap_gives_its_least_value_first, "") {
    CFBinaryHeapCallBacks callbacks = {.release = noting_release, .compare = by_value};
    CFBinaryHeapRef heap = CFBinaryHeapCreate(NULL, 0, &callbacks, NULL);
    for (long i = 1; i <= 6; i++)
        CFBinaryHeapAddValue(heap, (void *)(i * 3 % 7));
    while (CFBinaryHeapGetMinimumIfPresent(heap, NULL))
        CFBinaryHeapRemoveMinimumValue(heap);
    NSCAssert(CFBinaryHeapGetCount(heap) == 0, @"ARC allows this cast: %p", (void *)NSNull.null);
    CHECK_NOTES("-1 -2 -3 -4 -5 -6");
}

CASE(a_collection_without_callbacks_does_not_retain, "") {
    NSMutableArray *array = CFBridgingRelease(CFArrayCreateMutable(NULL, 0, NULL));
    NSMutableSet *set = CFBridgingRelease(CFSetCreateMutable(NULL, 0, NULL));
    id object = [NSObject new];
    [array addObject:object];
    [set addObject:object];
    CHECK_EQUAL(CFGetRetainCount((__bridge CFTypeRef)object), 1);
    for (id each in array)
        note("%d", [set containsObject:each]);
    for (id each in set)
        note("%d", [array containsObject:each]);
    [array removeObject:object];
    CHECK_NOTES("1 1");
    CHECK(array.count == 0 && set.allObjects.count == 1);
}

CASE(a_dictionary_holds_any_pointers, "") {
    CFDictionaryKeyCallBacks keys = {.equal = same_last_digit, .hash = last_digit};
    CFDictionaryValueCallBacks values = {.retain = noting_retain, .release = noting_release};
    CFMutableDictionaryRef table = CFDictionaryCreateMutable(NULL, 0, &keys, &values);
    CFDictionarySetValue(table, NULL, NULL);
    CFDictionarySetValue(table, (void *)1, (void *)2);
    CFDictionaryAddValue(table, (void *)11, (void *)3);
    CFDictionaryReplaceValue(table, (void *)21, (void *)4);
    CHECK(CFDictionaryContainsKey(table, (void *)10) && !CFDictionaryContainsKey(table, (void *)2));
    CHECK(CFDictionaryContainsValue(table, (void *)4));
    long sum = 0;
    CFDictionaryApplyFunction(table, add_up, &sum);
    CHECK_EQUAL(sum, 2104);
    CFDictionaryRemoveValue(table, NULL);
    CFRelease(table);
    CHECK_NOTES("+0 +2 +4 -2 -0 -4");
}

CASE(a_dictionary_takes_keys_that_cannot_be_copied, "") {
    CFMutableDictionaryRef table = CFDictionaryCreateMutable(
        NULL, 0, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks);
    NSMutableDictionary *bridged = CFBridgingRelease(table);
    id key = [NSObject new];
    CFDictionarySetValue(table, (__bridge void *)key, CFSTR("a"));
    bridged[@"b"] = @"c";
    CHECK_STRING([bridged.copy objectForKey:key], "a");
    CHECK_RAISES(NSGenericException, "mutated",
                 for (id each in bridged)[bridged removeObjectForKey:each]);
    CHECK(bridged.allValues.count == 1);
    CHECK(CFEqual(CFDictionaryGetValue((__bridge CFDictionaryRef)
                                           @{@1 : @"x"},
                                       (__bridge void *)@1),
                  CFSTR("x")));
}

CASE(a_number_says_when_it_does_not_fit, "") {
    CFNumberRef number = CFNumberCreate(NULL, kCFNumberIntType, &(int){300});
    SInt8 small;
    double wide;
    CHECK(!CFNumberGetValue(number, kCFNumberCharType, &small));
    CHECK(CFNumberGetValue(number, kCFNumberCGFloatType, &wide) && wide == 300);
    CHECK(!CFNumberIsFloatType(number) && CFNumberIsFloatType((__bridge CFNumberRef) @1.5));
    CHECK([CFBridgingRelease(number) isEqual:@300]);
}

CASE(strings_convert_whole_characters, "") {
    CFStringRef string = CFSTR("aé😀");
    char bytes[8];
    CFIndex used;
    CHECK_EQUAL(CFStringGetBytes(string, CFRangeMake(0, 4), kCFStringEncodingUTF8, 0, false,
                                 (UInt8 *)bytes, 6, &used),
                2);
    CHECK_EQUAL(used, 3);
    CHECK_EQUAL(CFStringGetBytes(string, CFRangeMake(0, 2), kCFStringEncodingASCII, '?', false,
                                 (UInt8 *)bytes, 6, &used),
                2);
    CHECK(memcmp(bytes, "a?", 2) == 0);
    CHECK(!CFStringGetCString(string, bytes, 7, kCFStringEncodingUTF8));
    CHECK(CFStringGetCString(string, bytes, 8, kCFStringEncodingUTF8));
    CHECK_TEXT(bytes, "aé😀");

    CFMutableStringRef built = CFStringCreateMutable(NULL, 0);
    CFStringAppendFormat(built, NULL, CFSTR(" %@ %d&"), string, 7);
    CFStringTrimWhitespace(built);
    CFStringUppercase(built, NULL);
    CFStringRef escaped = CFURLCreateStringByAddingPercentEscapes(NULL, built, NULL, CFSTR("&"),
                                                                  kCFStringEncodingUTF8);
    CHECK_STRING((__bridge NSString *)escaped, "A%C3%89%F0%9F%98%80%207%26");
    CHECK_STRING(
        CFBridgingRelease(CFURLCreateStringByReplacingPercentEscapes(NULL, escaped, CFSTR(" "))),
        "AÉ😀%207&");
}

CASE(the_run_loop_runs_the_main_queue_until_another_thread_stops_it, "") {
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    CFRunLoopAddObserver(loop,
                         CFRunLoopObserverCreateWithHandler(
                             NULL, kCFRunLoopBeforeWaiting, false, 0,
                             ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) {
                                 note("waiting");
                             }),
                         kCFRunLoopCommonModes);
    CFRunLoopAddTimer(
        loop,
        CFRunLoopTimerCreateWithHandler(NULL, CFAbsoluteTimeGetCurrent(), 0, 0, 0,
                                        ^(CFRunLoopTimerRef timer) {
                                            note("timer");
                                            dispatch_async(dispatch_get_global_queue(0, 0), ^{
                                                dispatch_sync(dispatch_get_main_queue(), ^{
                                                    note("main queue");
                                                });
                                                CFRunLoopStop(loop);
                                            });
                                        }),
        kCFRunLoopDefaultMode);
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 1000, false), kCFRunLoopRunStopped);
    CHECK_NOTES("timer waiting main queue");
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.01, false), kCFRunLoopRunTimedOut);
    CHECK_EQUAL(CFRunLoopRunInMode(CFSTR("empty"), 1000, false), kCFRunLoopRunFinished);
}

CASE(rectangles_mean_their_standard_form, "") {
    CGRect flipped = CGRectMake(4, 4, -4, -4), apart = CGRectMake(5, 5, 1, 1);
    CHECK(CGRectEqualToRect(CGRectUnion(flipped, apart), NSMakeRect(0, 0, 6, 6)));
    CHECK(CGRectIsNull(CGRectIntersection(flipped, apart)) &&
          CGRectIsNull(CGRectInset(apart, 1, 0)));
    CHECK(CGRectContainsPoint(flipped, CGPointZero) &&
          !CGRectContainsPoint(flipped, CGPointMake(4, 0)));
    CHECK_TEXT(@encode(CGRect), "{CGRect={CGPoint=dd}{CGSize=dd}}");
}

CASE(os_log_takes_objects_and_drops_debugging, "", .says = "\\[app:net\\] got 7 \\{x\\} 100%\\{",
     .never_says = "hidden") {
    os_log_t log = os_log_create("app", "net");
    os_log_debug(log, "hidden");
    os_log_error(OS_LOG_DISABLED, "hidden");
    os_log(log, "got %{public}@ {%{private}s} 100%%{", @7, "x");
}
