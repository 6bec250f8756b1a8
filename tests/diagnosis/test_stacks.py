"""The stacks that the runtime prints, in programs as users build them."""

from tools import LinkTest

THROWER = """
#import <Foundation/Foundation.h>
@interface Shop : NSObject @end
@implementation Shop
- (void)sell { [@[] objectAtIndex:3]; }
+ (void)open { [[self new] sell]; }
@end
int main(void) {
    @try { [Shop open]; } @catch (NSException *exception) { @throw; }
}"""


class Stacks(LinkTest):
    def test_an_uncaught_exception_names_methods_even_in_a_stripped_program(self):
        source = self.write("main.m", THROWER)
        for flags in [], ["-s"]:
            with self.subTest(flags=flags):
                self.cc("-fobjc-arc", source, *flags, "-o", "program")
                self.assertRegex(
                    self.attempt("./program").stderr,
                    r"(?s)NSRangeException.*thrown from:\n.*"
                    r"#\d+ -\[Shop sell\] \(program\+0x\w+\)\n +#\d+ \+\[Shop open\] ")

    def test_a_zombie_of_foundation(self):
        self.cc("-o", "program", self.write("main.m", """
            #import <Foundation/Foundation.h>
            int main(void) {
                NSMutableArray *array = [NSMutableArray new];
                [array release];
                return (int)[array count];
            }"""))
        self.assertRegex(
            self.attempt("./program", NSZombieEnabled="YES").stderr,
            r"\*\*\* -\[\w+Array count\]: message sent to deallocated instance 0x\w+\n +#0 main ")
