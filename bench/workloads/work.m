// usage: work WORKLOAD COUNT    prints the microseconds that one round took, and what it computed
// GCC compiles this too, so it has no ARC, blocks or collection literals.
#import <Foundation/Foundation.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { PEOPLE = 100 };

@interface Person : NSObject {
    NSString *name;
    NSArray *tags;
    NSInteger age;
    double score;
}
@property(nonatomic, copy) NSString *name;
@property(nonatomic, retain) NSArray *tags;
@property(nonatomic) NSInteger age;
@property(nonatomic) double score;
@end

@implementation Person
@synthesize name, tags, age, score;

- (void)dealloc {
    [name release];
    [tags release];
    [super dealloc];
}
@end

@interface Listener : NSObject {
  @public
    long sum;
}
@end

@implementation Listener
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    sum += [[change objectForKey:NSKeyValueChangeNewKey] integerValue];
}

- (void)hear:(NSNotification *)notification {
    sum += [[[notification userInfo] objectForKey:@"index"] integerValue];
}
@end

@interface Relay : NSProxy {
  @public
    id target;
}
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:target];
}
@end

static NSData *people_as_json(void) {
    NSMutableString *text = [NSMutableString stringWithString:@"["];
    for (int i = 0; i < PEOPLE; i++)
        [text appendFormat:@"%s{\"name\": \"Person number %d\", \"age\": %d, \"score\": %d.5, "
                           @"\"tags\": [\"red\", \"tag%d\"]}",
                           i ? ", " : "", i, 20 + i, i, i % 7];
    [text appendString:@"]"];
    return [[text dataUsingEncoding:NSUTF8StringEncoding] retain];
}

static long json(void) {
    static NSData *data;
    if (!data)
        data = people_as_json();
    long sum = 0;
    for (NSDictionary *fields in [NSJSONSerialization JSONObjectWithData:data
                                                                 options:0
                                                                   error:NULL]) {
        Person *person = [[Person new] autorelease];
        [person setName:[fields objectForKey:@"name"]];
        [person setAge:[[fields objectForKey:@"age"] integerValue]];
        [person setScore:[[fields objectForKey:@"score"] doubleValue]];
        [person setTags:[fields objectForKey:@"tags"]];
        sum += [[person name] length] + [person age] + (long)[person score] + [[person tags] count];
    }
    return sum;
}

static long numbers(void) {
    NSMutableArray *list = [NSMutableArray array];
    NSMutableDictionary *squares = [NSMutableDictionary dictionary];
    for (long i = 0; i < 500; i++) {
        NSNumber *number = [NSNumber numberWithLong:i * 7919 % 1009];
        [list addObject:number];
        [squares setObject:[NSNumber numberWithLong:i * i] forKey:number];
    }
    long sum = 0;
    for (NSNumber *number in [list sortedArrayUsingSelector:@selector(compare:)])
        sum = sum / 2 + [[squares objectForKey:number] longValue];
    return sum;
}

static long strings(void) {
    NSString *line =
        @"the quick brown fox jumps over the lazy dog and runs into an impenetrable forest";
    NSMutableSet *seen = [NSMutableSet set];
    long sum = 0;
    for (int i = 0; i < 20; i++) {
        NSArray *words = [line componentsSeparatedByString:@" "];
        for (NSString *word in words) {
            [seen addObject:[word stringByAppendingString:i % 2 ? @"s" : @"ed"]];
            sum += [word isEqualToString:@"the"] + [word hasPrefix:@"f"];
        }
        sum += [[words componentsJoinedByString:@","] length];
    }
    return sum + [seen count];
}

static long formatting(void) {
    long sum = 0;
    for (int i = 0; i < 100; i++)
        sum += [[NSString stringWithFormat:@"%@ has %d items (%s), worth %.2f", @"Basket", i, "new",
                                           i * 1.5] length];
    return sum;
}

static long coding(void) {
    Person *person = [[Person new] autorelease];
    long sum = 0;
    for (long i = 0; i < 100; i++) {
        [person setValue:[NSNumber numberWithLong:i] forKey:@"age"];
        [person setValue:@"Ada" forKey:@"name"];
        sum += [[person valueForKey:@"age"] longValue] +
               [[person valueForKeyPath:@"name.length"] longValue];
    }
    return sum;
}

static long observing(void) {
    Person *person = [[Person new] autorelease];
    Listener *listener = [[Listener new] autorelease];
    [person addObserver:listener
             forKeyPath:@"age"
                options:NSKeyValueObservingOptionNew
                context:NULL];
    for (long i = 0; i < 100; i++)
        [person setAge:i];
    [person removeObserver:listener forKeyPath:@"age"];
    return listener->sum;
}

static long forwarding(void) {
    Relay *relay = [[Relay alloc] autorelease];
    relay->target = [[Person new] autorelease];
    long sum = 0;
    for (long i = 0; i < 50; i++) {
        [(Person *)relay setAge:i];
        sum += [(Person *)relay age];
    }
    return sum;
}

static long notifications(void) {
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    Listener *listener = [[Listener new] autorelease];
    [center addObserver:listener selector:@selector(hear:) name:@"Counted" object:nil];
    for (long i = 0; i < 100; i++)
        [center postNotificationName:@"Counted"
                              object:nil
                            userInfo:[NSDictionary dictionaryWithObject:[NSNumber numberWithLong:i]
                                                                 forKey:@"index"]];
    [center removeObserver:listener];
    return listener->sum;
}

static const struct {
    const char *name;
    long (*round)(void);
} workloads[] = {
    {"json", json},
    {"numbers", numbers},
    {"strings", strings},
    {"formatting", formatting},
    {"coding", coding},
    {"observing", observing},
    {"forwarding", forwarding},
    {"notifications", notifications},
};

// The thread's own time, which others' use of the machine disturbs least.
static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static long repeat(long (*round)(void), long count) {
    long answer = 0;
    for (long i = 0; i < count; i++) {
        NSAutoreleasePool *pool = [NSAutoreleasePool new];
        answer += round();
        [pool drain];
    }
    return answer;
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) != 0)
            continue;
        long count = atol(argv[2]);
        repeat(workloads[i].round, 1); // Launch is measured elsewhere.
        double start = microseconds();
        long answer = repeat(workloads[i].round, count);
        printf("%f %ld\n", (microseconds() - start) / (double)count, answer);
        return 0;
    }
    return 2;
}
