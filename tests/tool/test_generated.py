"""Random programs are run on Quince's runtime, and must do what the tool predicted.

QUINCE_SEEDS=100 runs more of them, and QUINCE_CC_FLAGS adds flags to every `quince cc`.
"""

import os
import random
import shlex

from support import ToolTest, names

SELECTORS = ["-a", "-b", "-c", "+a", "+b"]
LINKERS = ["bfd", "gold", "lld", "mold"]
SEEDS = range(int(os.environ.get("QUINCE_SEEDS", 12)))
FLAGS = shlex.split(os.environ.get("QUINCE_CC_FLAGS", ""))
# How a library's users name it: by -l, with or without a soname; by a symbolic link, which is
# another name for each user; or by a path whose last part all such libraries share.
SHAPES = ["soname", "no soname", "link", "same base name"]
PRELUDE = "#import <objc/NSObject.h>\n#import <objc/runtime.h>\n#include <stdio.h>\n"
MAIN = """
static void ask(const char *name, char sign, const char *selector) {
    Class cls = objc_getClass(name);
    Method method = (sign == '+' ? class_getClassMethod : class_getInstanceMethod)(
        cls, sel_registerName(selector));
    printf("%c[%s %s] %s\\n", sign, name, selector,
           method ? ((const char *(*)(void))method_getImplementation(method))() : "none");
}
int main(void) {
    puts("main");
"""


class Program:
    """Libraries that each link to some earlier ones, in random order, and last an executable."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.header = PRELUDE
        self.classes = []
        self.needs = []  # For each image, the libraries on its link line.
        self.files = []  # For each image, its sources in link order.
        self.shapes = []  # For each image, one of SHAPES.
        self.in_archive = []  # For each image, whether its later sources are members of one name.
        count = self.random.randint(3, 6)
        homes = {}
        for image in range(count):
            needs = [other for other in range(image) if self.random.random() < 0.4]
            if image == count - 1:  # The others are then indirect dependencies.
                needed = {other for others in self.needs for other in others}
                needs = list({*needs, *(set(range(image)) - needed)})
            self.random.shuffle(needs)
            self.needs.append(needs)
            visible = ["NSObject", *(name for name in homes if homes[name] in needs)]
            parts = []
            for _ in range(self.random.randint(0 if image else 2, 4)):
                name = f"K{len(self.classes)}"
                self.header += f"@interface {name} : {self.random.choice(visible)} @end\n"
                self.classes.append(name)
                visible.append(name)
                homes[name] = image
                parts.append(self.implementation(name))
            parts += [self.implementation(f"{self.random.choice(visible)}(X{image}_{index})")
                      for index in range(self.random.randint(1, 7))]
            self.random.shuffle(parts)
            first, second = sorted(self.random.choices(range(len(parts) + 1), k=2))
            self.files.append([self.source(image, index, some) for index, some in
                               enumerate([parts[:first], parts[first:second], parts[second:]])])
            self.shapes.append(self.random.choice(SHAPES))
            self.in_archive.append(self.random.random() < 0.4)
        self.files[-1][0] += MAIN + "".join(
            f"ask(\"{name}\", '{selector[0]}', \"{selector[1:]}\");\n"
            for name in self.classes for selector in SELECTORS) + "}\n"

    def source(self, image, index, parts):
        if parts and self.random.random() < 0.5:
            name = f"start{image}_{index}"
            parts.append(f'__attribute__((constructor)) void {name}(void) {{ puts("{name}"); }}\n')
        return "".join(parts)

    def implementation(self, label):
        text = "".join(f'{selector[0]} (const char *){selector[1:]} {{ return "{label}"; }}\n'
                       for selector in self.random.sample(SELECTORS, self.random.randint(1, 3)))
        if self.random.random() < 0.4:
            text += f'+ (void)load {{ puts("{label}"); }}\n'
        return f"@implementation {label}\n{text}@end\n"


class Generated(ToolTest):
    def compile_all(self, program, lto):
        """With LTO, the objects of even images are bitcode."""
        sources = [[self.write(f"i{image}_{index}.m", program.header + text)
                    for index, text in enumerate(texts)]
                   for image, texts in enumerate(program.files)]
        self.quince("cc", "-w", "-fPIC", "-c", *FLAGS, *lto, *sum(sources[::2], []))
        self.quince("cc", "-w", "-fPIC", "-c", *FLAGS, *sum(sources[1::2], []))

    def inputs(self, program, image):
        objects = [f"i{image}_{index}.o" for index in range(len(program.files[image]))]
        if not program.in_archive[image]:
            return objects
        members = [self.write(f"{name}.d/part.o", self.read(name)) for name in objects[1:]]
        (self.folder / f"parts{image}.a").unlink(missing_ok=True)
        return [objects[0], "-ObjC", self.archive(f"parts{image}.a", *members, kind="gnu")]

    def library_path(self, program, image):
        if program.shapes[image] != "same base name":
            return f"lib{image}.so"
        (self.folder / f"home{image}").mkdir(exist_ok=True)
        return f"home{image}/libsame.so"

    def named_by(self, program, user, library):
        if program.shapes[library] == "same base name":
            return self.folder / self.library_path(program, library)
        if program.shapes[library] != "link":
            return f"-l{library}"
        link = self.folder / f"lib{library}for{user}.so"
        link.unlink(missing_ok=True)
        link.symlink_to(f"lib{library}.so")
        return f"-l{library}for{user}"

    def link_all(self, program, flags):
        for image, needs in enumerate(program.needs):
            kind = ["-shared", "-o", self.library_path(program, image)]
            if image == len(program.needs) - 1:
                kind = ["-o", "app"]
            elif program.shapes[image] == "soname":
                kind.append(f"-Wl,-soname,lib{image}.so")
            self.quince("cc", *self.inputs(program, image), "-L.", f"-Wl,-rpath,{self.folder}",
                        *(self.named_by(program, image, other) for other in needs), *kind, *flags,
                        *FLAGS)

    def check(self, program, is_stripped):
        """Returns what the program printed."""
        output = self.output("./app")
        launch, _, sends = output.partition("main\n")
        starts = [name for name in launch.split() if name.startswith("start")]
        answer = self.answer("loads", "app")
        self.assertEqual([load["origin"] for load in answer["loads"]],
                         [name for name in launch.split() if name not in starts])
        self.assertEqual(len(answer["initializers"]), len(starts))
        if not is_stripped:
            self.assertEqual(names(answer["initializers"]), starts)
        actual = dict(line.rsplit(" ", 1) for line in sends.splitlines())
        self.assertEqual(len(actual), len(program.classes) * len(SELECTORS))
        for method, winner in actual.items():
            (answer,) = self.answer("why", "app", method)["answers"]
            self.assertEqual(answer.get("winner", "none"), winner, method)
        for finding in self.findings("app", rule="method-clash"):
            self.assertTrue(finding["settled"])
            if "[NSObject " not in finding["name"]:
                self.assertEqual(finding["winner"], actual[finding["name"]])
        return output

    def test_programs_do_what_was_predicted(self):
        """Any twelve seeds in a row take each linker with each kind of LTO."""
        for seed in SEEDS:
            program = Program(seed)
            lto = [[], ["-flto=full"], ["-flto=thin"]][seed % 3]
            self.compile_all(program, lto)
            is_stripped = seed % 5 in (1, 3)
            flags = [f"-fuse-ld={LINKERS[seed % 4]}", *lto, *["-s"] * is_stripped]
            with self.subTest(seed=seed, flags=flags, shapes=program.shapes):
                self.link_all(program, ["--merge=off", *flags])
                unmerged = self.check(program, is_stripped)
                self.link_all(program, ["--merge=safe", *flags])
                self.assertEqual(self.check(program, is_stripped), unmerged)
                if not lto:
                    self.link_all(program, ["--merge=ld64", *flags])
                    self.check(program, is_stripped)

    def test_the_duplicate_that_keeps_the_name(self):
        def twin(name):
            return ("@interface Twin : NSObject @end\n@implementation Twin\n"
                    f'+ (const char *)home {{ return "{name}"; }}\n@end\n')
        for name in "libA.so", "libB.so":
            self.cc(name, twin(name), "-shared", "-fPIC")
        main = 'int main(void) { puts((const char *)[objc_getClass("Twin") home]); }\n'
        for source in ("@interface NSObject (Home) + (const char *)home; @end\n", twin("app")):
            self.cc("app", source + main, "-L.", "-lA", "-lB", "-Wl,-rpath,$ORIGIN")
            (finding,) = self.findings("app", rule="duplicate-class")
            self.assertEqual(finding["winner"], self.output("./app").strip())
