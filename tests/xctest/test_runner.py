"""`quince test`: building, choosing tests, surviving them, and reporting."""

import os
import re
import signal
import subprocess
import time

from support import QUINCE, SuiteTest, case

DEATHS = r"""
static void write_to(volatile int *place) {
    *place = 1; //! Crashed with SIGSEGV
}
static int descend(volatile int depth) { return descend(depth + 1) + 1; } //! Crashed with SIGSEGV
- (void)test1 {}
- (void)test2Crashes { printf("last words"); fflush(stdout); write_to(NULL); }
- (void)test3Exits { exit(0); } //! The test program exited with status 0
- (void)test4Hangs {
    self.executionTimeAllowance = 1; for (;;) pause(); //! Timed out after 1 second
}
- (void)test5Overflows { descend(0); }
- (void)test6IsKilled { raise(SIGKILL); } //! Crashed with SIGKILL
- (void)test7ThrowsOnAQueue {
    dispatch_async(dispatch_get_global_queue(0, 0), ^{ [@[] objectAtIndex:0]; }); //! NSRangeExc
    for (;;) pause();
}
- (void)test8Forks {
    if (fork() == 0) abort();
    if (fork() == 0) for (;;) pause();
}
- (void)test9 {}
"""


def classes(count, tests):
    methods = "".join(f'- (void)test{i} {{ printf("pid %d\\n", getpid()); }}\n'
                      for i in range(tests))
    return "".join(case(f"C{i}", methods) for i in range(count))


class Building(SuiteTest):
    def test_a_project_as_it_lies_is_built_once(self):
        self.write("Sources/Kit/Kit.h", "#import <Foundation/Foundation.h>\n#define N 1\n"
                   "@interface Old : NSObject @end\nint engine(void), plain(void);\n")
        self.write("Sources/Kit/Old.m", '#import "Kit.h"\n@implementation Old\n'
                   "- (void)dealloc { [super dealloc]; }\n@end\n")
        self.write("Sources/Kit/plain.c", "int plain(void) { return 2; }\n")
        self.write("Sources/Kit/engine.cpp", '#include <string>\n'
                   'extern "C" int engine() { return std::stoi("3"); }\n')
        self.write("Sources/App/main.c", "int main(void) { return 9; }\n")
        self.write("Sources/.hidden/broken.m", "?")
        self.write("Tests/Fixtures/json/an answer.json", "42")
        self.write("Tests/T.m", "#import <Kit/Kit.h>\n" + case("T", """- (void)testAll {
            XCTAssertTrue(__has_feature(objc_arc));
            XCTAssertEqual(N + plain() + engine(), SUM);
            NSBundle *bundle = [NSBundle bundleForClass:[self class]];
            NSURL *url = [bundle URLForResource:@"an answer" withExtension:@"json"];
            XCTAssertEqual([[NSData dataWithContentsOfURL:url] length], 2u);
            XCTAssertNotNil([bundle pathForResource:@"an answer" ofType:@"json"
                                        inDirectory:@"Fixtures/json"]);
        }"""))
        arguments = ["Sources", "Tests/", "-D", "SUM=6", "-std=gnu11", "-std=c++14"]
        run = self.quince_test(*arguments)
        self.assertEqual(len(run.compiled), 5)
        self.assertIn("Compiling Sources/Kit/Old.m without ARC", run.err)
        program, = self.folder.glob(".quince-test/*/Tests.xctest/Tests")
        linked = program.stat().st_mtime_ns
        self.assertEqual(self.quince_test(*arguments).err, "")
        self.assertEqual(program.stat().st_mtime_ns, linked)

        header = self.folder / "Sources/Kit/Kit.h"
        before = header.stat()
        header.write_text(header.read_text().replace("N 1", "N 2"))
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        (self.folder / "Tests/Fixtures/json/an answer.json").unlink()
        run = self.quince_test(*arguments, status=1)
        self.assertEqual(run.compiled, ["Sources/Kit/Old.m", "Tests/T.m"])
        self.assertEqual(len(run.failures), 3)

    def test_arc_flags_hold_for_the_files_after_them(self):
        for name in "abc":
            self.write(f"lib/{name}.m", f"int {name} = __has_feature(objc_arc);\n")
        self.write("T.m", "extern int a, b, c;\n" + case(
            "T", '- (void)testArc { printf("arc %d%d%d\\n", a, b, c); }'))
        for arguments, expected in [("T.m lib/a.m -fno-objc-arc lib/b.m -fobjc-arc lib/c.m", "101"),
                                    ("T.m lib -fno-objc-arc lib/c.m", "110"),
                                    ("-fobjc-arc T.m lib/a.m -fno-objc-arc lib/b.m lib/c.m", "100"),
                                    ("T.m lib -fno-objc-arc", "000")]:
            self.assertIn(f"arc {expected}\n", self.quince_test(*arguments.split()).out)

    def test_a_file_goes_without_arc_if_most_of_its_folder_does(self):
        manual = "#import <objc/NSObject.h>\nvoid drop_%s(id object) { [object release]; }\n"
        cast = "void *address(id object) { return (void *)object; }\n"
        self.write("T.m", "extern int quiet, asking;\n" + case(
            "T", "- (void)testA { XCTAssert(!quiet && asking); }"))
        self.write("lib/a.m", manual % "a")
        self.write("lib/cast.m", cast)
        self.write("lib/quiet.m", "int quiet = __has_feature(objc_arc);\n")
        self.write("lib/asking.m", "#if !__has_feature(objc_arc)\n#error It needs ARC\n#endif\n"
                   "int asking = 1;\n")
        self.assertIn("requires a bridged cast", self.quince_test("T.m", "lib", status=2).err)
        for name in "bcd":
            self.write(f"lib/{name}.m", manual % name)
        self.assertIn("quiet.m without ARC, like most", self.quince_test("T.m", "lib").err)
        self.assertNotIn("Compiling", self.quince_test("T.m", "lib").err)

    def test_a_header_is_found_under_any_folder_above_it_and_in_any_case(self):
        self.write("kit/Source/Core/Part.h", "enum { PART = 1 };\n")
        self.write("kit/Source/Größe.h", "enum { SIZE = 2 };\n")
        self.write("kit/Tests/T.m",
                   '#import <Kit/Part.h>\n#import "part.h"\n#import <Kit/Größe.h>\n'
                   "#if __has_include(<Other/Part.h>)\n#error\n#endif\n" + case(
                       "T", "- (void)testA { XCTAssertEqual(PART + SIZE, 3); }"))
        self.quince_test("kit")
        self.assertEqual(self.quince_test("kit").compiled, [])
        self.write("kit/Source/Core/Part.h", "enum { PART = 10 };\n")
        self.quince_test("kit", status=1)

    def test_an_umbrella_header_is_a_module_and_a_named_folder_a_resource(self):
        self.write("Source/Kit.h", '#import "Part.h"\n')
        self.write("Source/Part.h", "enum { PART = 1 };\n")
        self.write("Data/a.txt", "")
        self.write("Tests/T.m", "@import Kit;\n" + case("T", """- (void)testA {
            XCTAssertEqual(PART, 1);
            NSBundle *bundle = [NSBundle bundleForClass:T.class];
            XCTAssertNotNil([bundle pathForResource:@"Data/a" ofType:@"txt"]);
        }"""))
        self.quince_test("Source", "Tests", "Data")
        self.write("Source/Part.h", "enum { PART = 200 };\n")
        self.quince_test("Source", "Tests", "Data", status=1)
        self.write("Tests/T.m", "@import Other;\n")
        self.assertIn("'Other' not found", self.quince_test("Source", "Tests", status=2).err)

    def test_one_file_may_have_a_standard_of_its_own(self):
        self.write("Tests/Old.mm", "#if __cplusplus > 199711\n#error\n#endif\n" + case(
            "Old", "- (void)testA { XCTAssertEqual(1, 1); }"))
        self.write("Tests/new.cpp", "static_assert(__cplusplus == 201703);\n")
        self.quince_test("-std=gnu++17", "Tests", "-std=gnu++98", "Tests/Old.mm")

    def test_objects_and_libraries_hold_tests_too(self):
        for name in ("Object", "Archive", "Shared"):
            self.write(f"{name}.m", case(name, "- (void)testA {}"))
        self.execute(QUINCE, "cc", "-c", "Object.m", "Archive.m")
        self.execute("ar", "rcs", "libArchive.a", "Archive.o")
        (self.folder / "a lib").mkdir()
        self.execute(QUINCE, "cc", "-shared", "Shared.m", "-framework", "XCTest",
                     "-o", "a lib/libShared.so")
        arguments = ["Object.o", "-L.", "-lArchive", "a lib/libShared.so", "--list"]
        self.assertEqual(self.quince_test(*arguments).out.split(),
                         ["Archive/testA", "Object/testA", "Shared/testA"])
        self.execute("ar", "d", "libArchive.a", "Archive.o")
        self.assertEqual(self.quince_test(*arguments).out.split(), ["Object/testA", "Shared/testA"])

    def test_bad_input_is_status_2(self):
        self.write("T.m", case("T", "- (void)testSum {}"))
        self.write("None.m", case("None", "- (void)check {}"))
        self.write("Broken.m", "int x = ;\n")
        self.write("Unlinked.c", "void absent(void); void f(void) { absent(); }\n")
        self.write("Launch.c", "__attribute__((constructor)) void f(void) { __builtin_trap(); }\n")
        for arguments, message in [
                ("", "no source, object or library"),
                ("Absent.m", "Absent.m: No such file"),
                ("T.m Broken.m", "1 file did not compile: Broken.m"),
                ("T.m Unlinked.c", "did not link"),
                ("T.m Launch.c", "ended before it listed its tests"),
                ("None.m", "found no test"),
                ("T.m --only T --only T/testSun", "matches no test; did you mean 'T/testSum'?"),
                ("T.m --only testSum", "did you mean 'T/testSum'?"),
                ("T.m --shard 2/2", "has no test"),
                ("T.m --shard 0/2", "I is from 1 to N"),
                ("T.m --jobs 0", "from 1 to"),
                ("--junit T.m None.m", "not overwritten"),
                ("T.m -c", "takes no -c")]:
            with self.subTest(arguments):
                run = self.quince_test(*arguments.split(), status=2)
                self.assertIn(message, run.err)
                self.assertEqual(run.verdicts, {})


class Running(SuiteTest):
    def test_a_death_costs_one_test(self):
        self.write("T.m", case("T", DEATHS) + case("U", """
            + (void)setUp { abort(); } //! before the first test of its class
            - (void)testA {}""") + case("V", "+ (void)tearDown { abort(); } - (void)testA {}"))
        run = self.quince_test("T.m", "-w", "--junit", "out/results.xml", status=1)
        self.assert_marked_failures(run, "T.m")
        self.assertEqual(run.having("passed"), ["T/test1", "T/test8Forks", "T/test9", "V/testA"])
        self.assertRegex(run.out, r"last words\n.*SIGSEGV.*\n    #0 write_to at T.m:7\n"
                                  r"    #1 -\[T test2Crashes\] at T.m:11\nTest Case")
        self.assertRegex(run.out, r"error: V \(outside any test\) : Crashed with SIGABRT")
        self.assertIn("Executed 11 tests, with 8 failures (8 unexpected)", run.out)
        crash = self.junit("out/results.xml").find(".//testcase[@name='test2Crashes']")
        self.assertIn("-[T test2Crashes] at T.m:11", crash.find("error").text)
        self.assertEqual(crash.find("system-out").text, "last words")

    def test_the_time_limit_and_an_interruption_leave_no_process(self):
        self.write("T.m", case("T", """- (void)testSpins {
            signal(SIGTERM, SIG_IGN);
            printf("pid %d\\n", getpid());
            for (volatile int i = 0;; i = 1) {}
        }"""))
        run = self.quince_test("T.m", "--timeout", "0.5", status=1)
        self.assertEqual(run.messages("T/testSpins"), ["Timed out after 0.5 seconds"])
        with subprocess.Popen([QUINCE, "test", "T.m"], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE) as runner:
            child = next(line for line in runner.stdout if line.startswith("pid")).split()[1]
            runner.terminate()
            self.assertEqual(runner.wait(), -signal.SIGTERM)
        for _ in range(600):
            if not os.path.exists(f"/proc/{child}/exe"):
                return
            time.sleep(0.1)
        self.fail("the test program is still running")

    def test_filters_shards_and_jobs(self):
        self.write("T.m", classes(4, 5))
        everything = self.quince_test("T.m").having("passed")
        self.assertEqual(len(everything), 20)
        self.assertEqual(self.quince_test("T.m", "--only", "C1", "--only", "C3/test2").having(
            "passed"), [f"C1/test{i}" for i in range(5)] + ["C3/test2"])
        parts = [self.quince_test("T.m", "--shard", f"{i}/3").having("passed") for i in (1, 2, 3)]
        self.assertEqual([len(part) for part in parts], [7, 7, 6])
        self.assertEqual(sum(parts, []), everything)
        run = self.quince_test("T.m", "--jobs", "3")
        self.assertEqual(run.having("passed"), everything)
        for block in re.split(r"Test Suite 'C\d' started", run.out)[1:]:
            self.assertEqual(len(set(re.findall(r"-\[(C\d) ", block))), 1)
            self.assertEqual(len(set(re.findall(r"pid \d+", block))), 1)

    def test_classes_run_at_the_same_time(self):
        os.mkfifo(self.folder / "meeting")
        self.write("T.m", case("A", '- (void)testA { fclose(fopen("meeting", "r")); }')
                   + case("B", '- (void)testB { fclose(fopen("meeting", "w")); }'))
        self.assertEqual(len(self.quince_test("T.m", "--jobs", "2").having("passed")), 2)

    def test_junit_keeps_names_and_messages_text(self):
        self.write("a&<b>.m", case("T", r"""
            - (void)testPasses {}
            - (void)testSkips { XCTSkip(@"<not> now"); }
            - (void)testFails {
                printf("\xff\x1b]]>\n");
                XCTFail(@"]]> <a b=\"c\"> &amp; \x01 é\nnext");
                XCTFail(@"%@", [@"" stringByPaddingToLength:200000 withString:@"é"
                                            startingAtIndex:0]);
            }"""))
        self.quince_test("a&<b>.m", "--junit", "results.xml", status=1)
        root = self.junit()
        self.assertEqual([root.get(name) for name in ("tests", "failures", "errors", "skipped")],
                         ["3", "1", "0", "1"])
        failed = root.find("testsuite[@name='T']/testcase[@name='testFails']")
        self.assertEqual((failed.get("classname"), failed.get("file"), failed.get("line")),
                         ("T", "a&<b>.m", "10"))
        self.assertEqual(failed.find("failure").get("message"),
                         'failed - ]]> <a b="c"> &amp; \\x01 é\nnext')
        self.assertIn("[cut short]", failed.find("failure").text)
        self.assertEqual(root.find(".//skipped").get("message"), "Test skipped - <not> now")


class Tools(SuiteTest):
    def test_a_sanitizer_fails_the_test_that_it_catches(self):
        self.write("T.m", "#include <pthread.h>\nstatic int shared;\n"
                   "static void *race(void *unused) { shared++; return NULL; }\n" + case("T", """
            - (void)testClean { XCTAssertEqualObjects([@[ @1 ] firstObject], @1); malloc(8); }
            - (void)testFreed {
                volatile char *bytes = malloc(8);
                free((char *)bytes);
                if (__has_feature(address_sanitizer)) bytes[0] = 1;
            }
            - (void)testRace {
                pthread_t a, b;
                pthread_create(&a, NULL, race, NULL); pthread_create(&b, NULL, race, NULL);
                pthread_join(a, NULL); pthread_join(b, NULL);
            }
            - (void)testZ {
                XCTestExpectation *done = [self expectationWithDescription:@"done"];
                dispatch_async(dispatch_get_global_queue(0, 0), ^{ shared++; [done fulfill]; });
                [self waitForExpectationsWithTimeout:300 handler:nil];
                shared++;
            }"""))
        for name, test, report in [("address", "T/testFreed", "heap-use-after-free"),
                                   ("thread", "T/testRace", "data race")]:
            with self.subTest(name):
                run = self.quince_test("T.m", "-w", f"-fsanitize={name}", "--leaks", status=1)
                self.assertEqual((run.having("failed"), len(run.having("passed"))), ([test], 3))
                self.assertEqual(run.failures[0][0], "T.m")
                self.assertIn(report, run.messages(test)[0])

    def test_coverage_of_all_processes_is_in_one_file(self):
        self.write("T.m", "static void counted(void) {}\n" + "".join(
            case(name, "- (void)test1 { counted(); } - (void)test2 { abort(); } "
                       "- (void)test3 { counted(); }") for name in "AB"))
        self.quince_test("T.m", "-fprofile-instr-generate", "-fcoverage-mapping", "--jobs", "2",
                         status=1)
        self.assertEqual([path.name for path in self.folder.glob("*profraw*")], ["default.profraw"])
        self.execute("llvm-profdata", "merge", "default.profraw", "-o", "all.profdata")
        shown = self.execute("llvm-profdata", "show", "-function=counted", "all.profdata")
        self.assertIn("Function count: 4\n", shown.out)

    def test_ctest_runs_shards_at_once_in_one_folder(self):
        self.write("T.m", case("T", "- (void)test1 {} - (void)test2 { XCTFail(); }"))
        self.write("CTestTestfile.cmake", "".join(
            f'add_test(part{i} "{QUINCE}" test T.m --shard {i}/2)\n' for i in (1, 2)))
        run = self.execute("ctest", "-j2", status=8)
        self.assertRegex(run.out, r"part1 \.+ +Passed")
        self.assertRegex(run.out, r"part2 \.+\*\*\*Failed")

    def test_aarch64_runs_under_qemu(self):
        self.write("T.m", case("T", """
            - (void)test1 { __builtin_trap(); } //! Crashed with SIGTRAP
            - (void)test2 { XCTAssertEqual(1.5L, 2.5L); } //! ("1.5") is not equal to ("2.5")"""))
        self.assert_marked_failures(
            self.quince_test("T.m", "--target=aarch64-linux-gnu", status=1), "T.m")
