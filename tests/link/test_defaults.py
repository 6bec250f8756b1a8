"""`quince cc` compiles what clang compiles for a Mac, with the same meaning."""

import fnmatch
import itertools
import shlex

from support import AARCH64, QUINCE, LinkTest

TARGETS = {"x86_64-linux-gnu": "x86_64-apple-macos11", "aarch64-linux-gnu": "arm64-apple-macos11"}

# The options of the compiler proper that may differ, and why. A value is joined on with "=".
DIFFERENCES = {
    "They name the platform, its ABI or its processors; -march= chooses a processor": [
        "-triple=*", "-target-abi=*", "-target-cpu=*", "-target-feature=*"],
    "They say where headers are": ["-isystem=*", "-internal-*"],
    "Quince has all that clang uses of any later runtime": ["-fobjc-runtime=*"],
    "They are about ELF's code and sections, and do not change what a program means": [
        "-pic-is-pie", "-fno-plt", "-fdata-sections", "-faddrsig", "-mconstructor-aliases"],
    "Linux's debuggers and profilers go by unwind tables, and take each type from any file": [
        "-mframe-pointer=*", "-funwind-tables=*", "-debugger-tuning=*", "-debug-info-kind=*"],
    "They only refuse programs, some of which Quince has always compiled": [
        "-Wundef-prefix=TARGET_OS_", "-Werror=undef-prefix", "-Wdeprecated-objc-isa-usage",
        "-Werror=deprecated-objc-isa-usage"],
    "They are for the headers of Apple's SDK; TargetConditionals.h has the macros": [
        "-fbuiltin-headers-in-system-modules", "-fdefine-target-os-macros"],
    "The link step moves literals one by one, so none may be reached from another": [
        "-aarch64-enable-global-merge=false"],
    "It names the C++ library, which is the system's": ["-fobjc-arc-cxxlib=*"],
}


class Defaults(LinkTest):
    def options(self, *command, **env):
        result = self.attempt(*command, "-###", "-c", **env)
        self.assertEqual(result.returncode, 0, result.stderr)
        options = []
        for word in shlex.split(result.stderr.splitlines()[-1])[1:]:
            if word.startswith("-"):
                options.append(word)
            else:
                options[-1] += "=" + word
        # The values of these can begin with a dash too.
        return set(options) - {"-target-feature", "-fmv", "-mllvm"}

    def test_each_difference_from_an_apple_target_has_a_reason(self):
        patterns, used = [each for group in DIFFERENCES.values() for each in group], set()
        builds = [["a.c"], ["a.m"], ["a.m", "-fobjc-arc", "-O2"], ["a.mm", "-fobjc-arc", "-g"]]
        for compiler, (ours, apples), build in itertools.product(
                ("clang", "clang-19"), TARGETS.items(), builds):
            self.write(build[0], "")
            different = (self.options(compiler, "-target", apples, *build) ^
                         self.options(QUINCE, "cc", "-target", ours, *build, QUINCE_CLANG=compiler))
            for pattern in patterns:
                if matched := fnmatch.filter(different, pattern):
                    different -= set(matched)
                    used.add(pattern)
            self.assertEqual(different, set(), (compiler, ours, build))
        self.assertEqual(used, set(patterns), "a listed difference is gone")

    def test_what_they_mean(self):
        self.write("main.m", """
            #import <objc/objc-internal.h>
            #include <math.h>
            #include <stdlib.h>
            @protocol Result
            @end
            @protocol Printable
            @end
            @interface Reply : NSObject <Result, Printable> {
                float __attribute__((vector_size(32))) lanes;
            }
            @end
            struct pair { long first, second; };
            _Atomic(struct pair) both;
            static void early(void) { puts("early"); }
            __attribute__((constructor(200))) static void start(void) { atexit(early); }
            __attribute__((destructor)) static void finish(void) { puts("destructor"); }
            int main(int count, char **words) {
                void (^done)(id<Result>) = ^(Reply *reply) {};
                struct pair pair = both;
                printf("%s %d %.0f %ld\\n", _Block_signature(done), (char)-count,
                       pow(2, count + .5), pair.first);
            }""")
        for flags in [], [AARCH64]:
            self.assertEqual(self.build_and_run("main.m", "-Werror", *flags),
                             'v16@?0@"Reply"8 -1 3 0\ndestructor\nearly\n')
        self.write("wide.c", """
            typedef float lanes __attribute__((vector_size(32)));
            void twice(lanes *values) { *values += *values; }""")
        self.assertNotIn("vmovaps", self.cc("-O2", "-mavx", "-S", "-o", "-", "wide.c"))

    def test_the_old_spellings_of_nullability_beside_glibc_s(self):
        body = """
            char *__nullable find(char *__nonnull text, int *__null_unspecified count);
            void each(char *__nonnull (^__nonnull make)(int, int),
                      int *_Nonnull (*_Nonnull f)(void));
            struct owner { __unsafe_unretained void *__nullable object; };"""
        ours, glibc = "#include <quince/predefined.h>\n", "#include <string.h>\n"
        for text in ours + glibc, glibc + ours + "#include <stdlib.h>\n":
            self.cc("-Wall", "-Werror", "-fsyntax-only", self.write("a.c", text + body))
