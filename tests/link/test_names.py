"""The index of class names gives the answers that reading every class would give."""

import re

from support import LINKERS, LinkTest

MAIN = """
int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        Class cls = objc_getClass(argv[i]);
        printf("%s ", cls ? (const char *)[cls performSelector:@selector(home)] : "none");
    }
    printf("%d", objc_allocateClassPair([NSObject class], argv[1], 0) == Nil);
}
"""


def define(name, home, superclass="NSObject", attribute=""):
    return (f"{attribute} @interface {name} : {superclass} @end\n"
            f'@implementation {name} + (const char *)home {{ return "{home}"; }} @end\n')


def classes(prefix, count=20):
    return "".join(define(f"{prefix}{n}", f"{prefix}{n}") for n in range(count))


class Names(LinkTest):
    def index_size(self, file):
        sections = self.output("readelf", "--wide", "--sections", file)
        found = re.search(r"objc_prepared +\w+ +\w+ \w+ (\w+)", sections)
        return int(found[1], 16) if found else 0

    def test_every_class_is_found_however_the_linker_lists_them(self):
        objects = [self.compile(prefix, classes(prefix)) for prefix in "ABCD"]
        main = self.compile("main", MAIN)
        names = [f"{prefix}{n}" for prefix in "ABCD" for n in range(20)]
        for flags in [
            *([linker, "-Wl,--gc-sections"] for linker in [*LINKERS, "-fuse-ld=mold"]),
            ["-fuse-ld=lld", "-Wl,--shuffle-sections=objc_classlist=-1"],
        ]:
            with self.subTest(flags=flags):
                self.cc(*objects, main, *flags, "-o", "program")
                self.assertGreater(self.index_size("program"), 80 * 8)
                self.assertEqual(self.output("./program", *names, "A20", "").split(),
                                 [*names, "none", "none", "1"])

    def test_the_first_class_keeps_a_name(self):
        """R81, between images with an index and without, and none for an orphan (R23)."""
        hidden = '__attribute__((visibility("hidden")))'
        absent = "__attribute__((weak_import)) @interface Absent : NSObject @end\n"
        twin = define("Twin", "program", attribute=hidden)
        main = self.compile("main", MAIN + classes("M") + twin)
        for count in 0, 20:
            self.cc("-shared", "-o", "libfirst.so", self.write(
                "first.m", classes("F", count) + define("Twin", "first", attribute=hidden) + absent
                + define("Lost", "first", "Absent")))
            self.assertEqual(self.index_size("libfirst.so") > 0, count > 0)
            for mode in "safe", "off":
                self.cc(main, f"--merge={mode}", "-Wl,--no-as-needed", self.folder / "libfirst.so",
                        "-o", "program")
                result = self.attempt("./program", "Twin", "Lost", "M3")
                self.assertEqual(result.stdout, "first none M3 1")
                self.assertRegex(result.stderr, "Twin is implemented in both .*libfirst.*program")

    def test_so_it_does_within_one_image(self):
        alias = '__attribute__((objc_runtime_name("A3"), visibility("hidden")))'
        self.compile("second", define("Second", "second", attribute=alias))
        self.output("objcopy", "--localize-hidden", "second.o")
        self.cc(self.compile("main", MAIN + classes("A")), "second.o", "-o", "program")
        result = self.attempt("./program", "A3")
        self.assertEqual(result.stdout, "A3 1")
        self.assertIn("Class A3 is implemented in both", result.stderr)
