"""LeakSanitizer and valgrind find every leak, and nothing else."""

from tools import HERE, LinkTest

LEAKS = ["plain", "once_weak", "with_weak_ivar", "with_association", "through_association",
         "once_autoreleased"]
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--error-exitcode=9"]


class Checkers(LinkTest):
    def build(self, *flags):
        self.cc("-g", "-fobjc-arc", *flags, HERE / "leaks_arc.m", "-o", "program")

    def check_leaks(self, runner, complaint, leaks):
        self.output(*runner, "./program", "none")
        for case in leaks:
            with self.subTest(case):
                result = self.attempt(*runner, "./program", case)
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(complaint, result.stderr)

    def test_leak_sanitizer_with_address_sanitizer(self):
        self.build("-fsanitize=address")
        self.check_leaks([], "detected memory leaks", LEAKS)

    def test_leak_sanitizer_alone(self):
        self.build("-fsanitize=leak")
        self.check_leaks([], "detected memory leaks", LEAKS)

    def test_valgrind(self):
        self.build()
        self.check_leaks(VALGRIND, "definitely lost", ["once_weak", "through_association"])

    def test_valgrind_sees_a_freed_object_and_an_overrun(self):
        self.cc("-g", "-o", "program", self.write("main.m", """
            int main(void) {
                for (int i = 0; i < 3; i++)
                    [[NSObject new] release];
                long *words = (long *)[NSObject new];
                words[2] = 1;
                [(id)words release];
                return words[1] == 7;
            }"""))
        report = self.attempt(*VALGRIND, "./program").stderr
        self.assertRegex(report, r"Invalid write of size 8\n.*main \(main.m:\d+\)")
        self.assertRegex(report, r"(?s)Invalid read of size 8.*free'd")

    def test_a_program_with_foundation_leaks_nothing(self):
        source = self.write("main.m", """
            #import <Foundation/Foundation.h>
            int main(void) {
                @autoreleasepool {
                    NSDictionary *found = @{@"list" : @[ @1, @2.5, [@"a" uppercaseString] ]};
                    return [NSString stringWithFormat:@"%@", found].length == 0;
                }
            }""")
        self.cc("-g", "-fobjc-arc", source, "-o", "program")
        self.output(*VALGRIND, "./program")
        self.cc("-fsanitize=address", "-fobjc-arc", source, "-o", "program")
        self.output("./program")
