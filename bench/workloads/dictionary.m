// The smallest real use of Foundation: it fills a dictionary and logs one line. It keeps to what
// GCC compiles too.
#import <Foundation/Foundation.h>

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSMutableDictionary *squares = [NSMutableDictionary dictionary];
    for (int i = 0; i < 100; i++)
        [squares setObject:[NSNumber numberWithInt:i * i]
                    forKey:[NSString stringWithFormat:@"square of %d", i]];
    NSLog(@"%lu squares, and that of 12 is %@", (unsigned long)[squares count],
          [squares objectForKey:@"square of 12"]);
    [pool drain];
    return 0;
}
