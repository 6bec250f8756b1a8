"""QUINCE_SHUFFLE_LOADS, and `quince test --shuffle-loads`."""

import re

from support import QUINCE, SuiteTest, case

PRELUDE = "#import <objc/NSObject.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
BASE = PRELUDE + "@interface Base : NSObject\n- (const char *)who;\n@end\n"

PROGRAM = BASE + r"""
#define LOAD(name) + (void)load { printf(#name " "); }
#define WHO(name) - (const char *)who { return #name; }
@implementation Base LOAD(Base) WHO(Base) @end
@interface Sub : Base @end @implementation Sub LOAD(Sub) @end
@interface A : NSObject @end @implementation A LOAD(A) @end
@interface B : NSObject @end @implementation B LOAD(B) @end
@implementation Base (p) WHO(p) @end
@implementation Base (q) WHO(q) - (int)onlyInQ { return 7; } @end
@implementation Base (x) WHO(x) LOAD(x) @end
@implementation Base (r) WHO(r) @end
@implementation Base (s) WHO(s) @end
@implementation Base (y) WHO(y) LOAD(y) @end
int main(void) { printf("%s %d", [[Base new] who], [[Base new] onlyInQ]); }
"""


def loading(name, code=""):
    return (f"{PRELUDE}extern int state;\n@interface {name} : NSObject @end\n"
            f"@implementation {name}\n+ (void)load {{ {code} }}\n@end\n")


class Runtime(SuiteTest):
    def orders(self, mode):
        self.execute(QUINCE, "cc", "-w", f"--merge={mode}", self.write("p.m", PROGRAM), "-o", "p")
        return [self.execute("./p", QUINCE_SHUFFLE_LOADS=str(seed)).out for seed in range(80)]

    def test_orders_are_legal_varied_and_the_same_whether_merged_or_not(self):
        orders = self.orders("safe")
        self.assertEqual(orders[0], self.execute("./p").out)
        self.assertEqual(orders[:2], ["Base Sub A B x y y 7", "B A Base Sub y x p 7"])
        self.assertEqual(orders, self.orders("off"))
        runs = [order.split() for order in orders]
        for run in runs:
            self.assertEqual((sorted(run[:4]), sorted(run[4:6]), run[7]),
                             (["A", "B", "Base", "Sub"], ["x", "y"], "7"))
            self.assertLess(run.index("Base"), run.index("Sub"))
            self.assertNotEqual(run[6], run[4])  # The category that loads first never wins.
        self.assertEqual({run[6] for run in runs}, set("pqrsxy"))
        self.assertEqual(len({tuple(run[:4]) for run in runs}), 12)
        self.assertIn("must be a whole number, not 'x'",
                      self.execute("./p", status=-6, QUINCE_SHUFFLE_LOADS="x").err)


class Runner(SuiteTest):
    def setUp(self):
        super().setUp()
        self.write("Lib/Base.m", BASE + "int state;\n@implementation Base\n"
                   '- (const char *)who { return "Base"; }\n@end\n')
        self.write("Lib/Idle.m", "".join(loading(f"Idle{i}") for i in range(20)))

    def causes(self, run):
        return {name: re.search("it fails when (.*); repeat it with --shuffle-loads=1$", text)[1]
                for _, _, name, text in run.failures if text.startswith("Depends on link order")}

    def test_each_cause_is_narrowed_to_its_pair(self):
        self.write("Lib/Config.m", loading("Config", "state |= 1;"))
        self.write("Lib/User.m", loading("User", "state |= (state & 1) << 1;"))
        for name, code in [("One", "state |= 4;"), ("Two", "state |= (state & 4) << 1;")]:
            self.write(f"Lib/{name}.m", f"{BASE}extern int state;\n@implementation Base ({name})\n"
                       f"+ (void)load {{ {code} }}\n@end\n")
        for name in ("Casual", "Formal"):
            self.write(f"Lib/{name}.m", f"{BASE}@implementation Base ({name})\n"
                       f'- (const char *)who {{ return "{name}"; }}\n@end\n')
        self.write("T.m", BASE + "extern int state;\n" + case("T", """
            - (void)testClasses { XCTAssertTrue(state & 2); }
            - (void)testClassesAgain { if (!(state & 2)) abort(); }
            - (void)testCategories { XCTAssertTrue(state & 8); }
            - (void)testWinner { XCTAssertEqual([[Base new] who][0], 'F'); }
            - (void)testSound {}"""))
        expected = {
            "T/testClasses": "+[User load] runs before +[Config load]",
            "T/testClassesAgain": "+[User load] runs before +[Config load]",
            "T/testCategories": "+[Base(Two) load] runs before +[Base(One) load]",
            "T/testWinner": "Base(Casual) wins over Base(Formal) for -[Base who]"}
        files = ["Lib", "T.m", "-w"]
        self.quince_test(*files)
        run = self.quince_test(*files, "--shuffle-loads", "--junit", "results.xml", status=1)
        self.assertEqual(self.causes(run), expected)
        self.assertIn(expected["T/testWinner"],
                      self.junit().find(".//testcase[@name='testWinner']/failure").text)
        run = self.quince_test(*files, "--shuffle-loads=1", status=1)
        self.assertEqual((self.causes(run), run.having("passed")), (expected, ["T/testSound"]))
        run = self.quince_test(*files, "--shuffle-loads", "--only", "T/testSound")
        self.assertEqual(run.out.count("no new failure"), 8)

    def test_a_crash_at_launch_is_narrowed_too(self):
        self.write("Lib/Config.m", loading("Config", "state = 1;"))
        self.write("Lib/User.m", loading("User", "if (!state) abort();"))
        self.write("T.m", case("T", "- (void)testA {}"))
        for option in ("--shuffle-loads", "--shuffle-loads=1"):
            run = self.quince_test("Lib", "T.m", option, status=1)
            self.assertEqual(run.out.count("when +[User load] runs before +[Config load]"), 1)
            self.assertRegex(run.out, r"Lib/User.m:7: error: .* Crashed with SIGABRT")

    def test_a_failure_in_every_order_is_not_blamed_on_one(self):
        self.write("T.m", case("T", "- (void)testA { XCTFail(); } - (void)testB {}"))
        for option in ("--shuffle-loads", "--shuffle-loads=5"):
            run = self.quince_test("Lib", "T.m", option, status=1)
            self.assertEqual(run.messages("T/testA"), ["failed"])
