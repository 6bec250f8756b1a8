"""Random programs are run on Quince's runtime, and must do what the tool predicted.

QUINCE_SEEDS=100 runs more of them, and QUINCE_CC_FLAGS adds flags to every `quince cc`.
"""

import os
import random
import shlex

from support import ToolTest

SELECTORS = ["-a", "-b", "-c", "+a", "+b"]
SEEDS = range(int(os.environ.get("QUINCE_SEEDS", 6)))
FLAGS = shlex.split(os.environ.get("QUINCE_CC_FLAGS", ""))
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
        count = self.random.randint(3, 6)
        homes = {}
        for image in range(count):
            needs = [other for other in range(image) if self.random.random() < 0.4]
            if image == count - 1:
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
            cut = self.random.randint(0, len(parts))
            self.files.append(["".join(parts[:cut]), "".join(parts[cut:])])
        self.files[-1][0] += MAIN + "".join(
            f"ask(\"{name}\", '{selector[0]}', \"{selector[1:]}\");\n"
            for name in self.classes for selector in SELECTORS) + "}\n"

    def implementation(self, label):
        text = "".join(f'{selector[0]} (const char *){selector[1:]} {{ return "{label}"; }}\n'
                       for selector in self.random.sample(SELECTORS, self.random.randint(1, 3)))
        if self.random.random() < 0.4:
            text += f'+ (void)load {{ puts("{label}"); }}\n'
        return f"@implementation {label}\n{text}@end\n"


class Generated(ToolTest):
    def compile_all(self, program):
        sources = [self.write(f"i{image}_{index}.m", program.header + text)
                   for image, texts in enumerate(program.files) for index, text in enumerate(texts)]
        self.quince("cc", "-w", "-fPIC", "-c", *FLAGS, *sources)

    def link_all(self, program, flags):
        for image, needs in enumerate(program.needs):
            kind = ["-o", "app"] if image == len(program.needs) - 1 else [
                "-shared", "-o", f"lib{image}.so"]
            self.quince("cc", f"i{image}_0.o", f"i{image}_1.o", "-L.", "-Wl,-rpath,$ORIGIN",
                        *(f"-l{other}" for other in needs), *kind, *flags, *FLAGS)

    def check(self, program):
        loads, _, sends = self.output("./app").partition("main\n")
        self.assertEqual([load["origin"] for load in self.listed("loads", "app")], loads.split())
        actual = dict(line.rsplit(" ", 1) for line in sends.splitlines())
        self.assertEqual(len(actual), len(program.classes) * len(SELECTORS))
        for method, winner in actual.items():
            (answer,) = self.answer("why", "app", method)["answers"]
            self.assertEqual(answer.get("winner", "none"), winner, method)
        for finding in self.findings("app", rule="method-clash"):
            self.assertTrue(finding["settled"])
            if "[NSObject " not in finding["name"]:
                self.assertEqual(finding["winner"], actual[finding["name"]])

    def test_programs_do_what_was_predicted(self):
        for seed in SEEDS:
            program = Program(seed)
            self.compile_all(program)
            extra = [f"-fuse-ld={['bfd', 'gold', 'lld'][seed % 3]}", *["-s"] * (seed % 2)]
            for mode in "off", "safe", "ld64":
                with self.subTest(seed=seed, mode=mode):
                    self.link_all(program, [f"--merge={mode}", *extra])
                    self.check(program)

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
