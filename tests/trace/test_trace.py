"""Traces real programs. Times are checked only against sleeps, which they cannot undercut."""

import json
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

QUINCE = os.environ["QUINCE"]
HERE = Path(__file__).resolve().parent
LOADS = ["+[Sleeper load]", "+[Analytics load]", "+[Sleeper(Last) load]"]
BUILDS = {
    "app": ["--merge=safe"],
    "unmerged": ["--merge=off"],
    "asan": ["-fsanitize=address"],
    "tsan": ["-fsanitize=thread"],
}


def setUpModule():
    os.chdir(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    for name, flags in BUILDS.items():
        subprocess.run([QUINCE, "cc", *flags, HERE / "app.m", "-o", name], check=True)
    subprocess.run([QUINCE, "cc", "-bundle", HERE / "plugin.m", "-o", "plugin.so"], check=True)


def quince(*arguments, do=""):
    return subprocess.run([QUINCE, *arguments], env=os.environ | {"DO": do}, text=True,
                          capture_output=True, timeout=120)


def trace(*command, do="", form="json"):
    return json.loads(quince("trace", "--format", form, "--", *command or ["./app"], do=do).stderr)


def names(events):
    return [event["name"] for event in events]


def named(events, name):
    (event,) = (event for event in events if event["name"] == name)
    return event


class Events(unittest.TestCase):
    def test_a_sleep_shows_on_its_own_line(self):
        result = trace()
        self.assertEqual((result["schema"], result["complete"], result["notes"]), (1, True, []))
        self.assertEqual(names(result["loads"]), LOADS)
        sleeper, analytics, _ = result["loads"]
        self.assertEqual(Path(sleeper["image"]).name, "app")
        self.assertGreaterEqual(sleeper["microseconds"], 50000)
        self.assertEqual(sleeper["own_microseconds"], sleeper["microseconds"])
        settings = named(analytics["initializes"], "+[Settings initialize]")
        self.assertGreaterEqual(settings["microseconds"], 20000)
        self.assertLessEqual(analytics["own_microseconds"],
                             analytics["microseconds"] - settings["microseconds"])

    def test_sums_agree(self):
        result = trace()
        (image,) = (image for image in result["images"] if image["image"].endswith("/app"))
        loads = sum(load["microseconds"] for load in result["loads"])
        self.assertAlmostEqual(image["loads_microseconds"], loads, places=2)
        self.assertEqual(image["load_count"], 3)
        self.assertGreater(image["mapping_microseconds"], 0)
        self.assertGreater(result["loading_microseconds"], loads + image["mapping_microseconds"])
        self.assertGreaterEqual(
            result["launch_microseconds"],
            result["runtime_start_microseconds"] + result["loading_microseconds"])

    def test_what_a_load_causes_and_what_categories_replace_in_every_build(self):
        for program in BUILDS:
            with self.subTest(program):
                result = trace(f"./{program}")
                analytics = named(result["loads"], "+[Analytics load]")
                self.assertEqual(names(analytics["swizzles"]),
                                 ["-[View draw]", "-[Button loggedDraw]"])
                self.assertEqual(names(analytics["realizations"]),
                                 ["Settings", "Button", "View", "Thrower"])
                thrower = named(analytics["initializes"], "+[Thrower initialize]")
                self.assertTrue(thrower["finished"])
                self.assertCountEqual(
                    [(event["name"], event["category"]) for event in result["replaced"]],
                    [("-[View layOut]", "Older"), ("-[View decorate]", "Newer"),
                     ("+[View warmUp]", "Newer")])

    def test_what_foundation_replaces_in_itself_is_left_out(self):
        Path("shout.m").write_text("""
            #import <Foundation/Foundation.h>
            @implementation NSString (Shout)
            - (NSString *)uppercaseString { return @"HEY"; }
            @end
            int main(void) { NSLog(@"%@", @[ @1, [@"a" uppercaseString] ]); }""")
        subprocess.run([QUINCE, "cc", "-w", "shout.m", "-o", "shout"], check=True)
        quince("trace", "--format", "json", "-o", "shout.json", "--", "./shout")
        replaced = json.loads(Path("shout.json").read_text())["replaced"]
        self.assertEqual(names(replaced), ["-[NSString uppercaseString]"])

    def test_dlopen_on_another_thread(self):
        result = trace(do="open on a thread")
        plugin = named(result["loads"], "+[View(Plugin) load]")
        self.assertEqual(plugin["image"], "./plugin.so")
        self.assertGreaterEqual(plugin["microseconds"], 10000)
        self.assertGreater(plugin["start_microseconds"], result["launch_microseconds"])
        self.assertNotEqual(plugin["thread"], result["loads"][0]["thread"])
        self.assertEqual(result["replaced"][-1]["category"], "Plugin")

    def test_dlopen_in_a_load_is_counted_once(self):
        result = trace(do="open in +load")
        self.assertEqual(names(result["loads"]), [*LOADS, "+[View(Plugin) load]"])
        self.assertLess(result["loading_microseconds"], result["launch_microseconds"])

    def test_threads_lose_nothing(self):
        for program in "./app", "./tsan":
            swizzles = trace(program, do="swizzle on threads")["swizzles"]
            self.assertEqual(len(swizzles), 4000)
            self.assertEqual(len({event["thread"] for event in swizzles}), 4)

    def test_only_the_first_process_is_traced(self):
        self.assertNotIn("Late", names(trace(do="fork")["realizations"]))
        result = trace("sh", "-c", "./app; ./app")
        self.assertEqual(names(result["loads"]), LOADS)
        self.assertEqual(result["notes"],
                         ["only the first process was traced, and not 1 later one"])


class Initializers(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        sleep = "#include <unistd.h>\n__attribute__((constructor)) static void"
        Path("deep.c").write_text(f"{sleep} start_deep(void) {{}}\nvoid deep(void) {{}}")
        Path("plain.c").write_text(f"{sleep} start_plain(void) {{ usleep(30000); }}\n"
                                   "void deep(void); void plain(void) { deep(); }")
        Path("starter.mm").write_text("""#import <objc/NSObject.h>
            #include <unistd.h>
            @interface Clock : NSObject @end
            @implementation Clock + (void)load {} @end
            @interface Lazy : NSObject @end
            @implementation Lazy + (void)initialize { usleep(20000); } @end
            namespace chat { __attribute__((constructor)) void start() { [Lazy class]; } }
            extern "C" void plain(void);
            int main(int argc, char **argv) { plain(); if (argc > 1) execv(argv[1], argv + 1); }""")
        for name, more in ("deep", []), ("plain", ["./libdeep.so"]):
            subprocess.run(["clang", "-shared", "-fPIC", f"{name}.c", *more, "-o", f"lib{name}.so"],
                           check=True)
        for name, flags in ("starter", []), ("starter-asan", ["-fsanitize=address"]):
            subprocess.run([QUINCE, "c++", *flags, "starter.mm", "./libplain.so", "-o", name,
                            "-Wl,--allow-shlib-undefined"],
                           check=True)

    def test_they_are_those_that_loads_lists_and_are_timed(self):
        listed = json.loads(quince("loads", "--format", "json", "starter").stdout)["initializers"]
        self.assertEqual(names(listed), ["start_deep", "start_plain", "chat::start()"])
        for program in "./starter", "./starter-asan":
            result = trace(program)
            self.assertEqual([name for name in names(result["initializers"]) if "san" not in name],
                             names(listed))
            self.assertGreaterEqual(named(result["initializers"], "start_plain")["microseconds"],
                                    30000)
            start = named(result["initializers"], "chat::start()")
            self.assertEqual(names(start["initializes"])[-1], "+[Lazy initialize]")
            self.assertGreaterEqual(result["before_main_microseconds"], 50000)
            self.assertGreaterEqual(result["main_microseconds"],
                                    start["start_microseconds"] + start["microseconds"])

    def test_one_that_ran_before_the_runtime_is_named_without_a_time(self):
        result = trace("./starter")
        self.assertIsNone(named(result["initializers"], "start_deep")["microseconds"])
        self.assertEqual(result["notes"],
                         ["1 initializer of libdeep.so ran before the runtime could time it"])

    def test_they_count_against_the_budget(self):
        self.assertEqual(quince("trace", "--max-ms", "45", "--", "./starter").returncode, 1)

    def test_an_exec_is_followed(self):
        result = trace("./starter", "./app")
        self.assertEqual([Path(path).name for path in result["executables"]], ["starter", "app"])
        self.assertEqual(names(result["loads"]), ["+[Clock load]", *LOADS])
        self.assertEqual([load["after_main"] for load in result["loads"]], [False] * 4)
        self.assertEqual(quince("trace", "--max-ms", "110", "./starter", "./app").returncode, 1)

    def test_a_plugin_is_no_part_of_launch(self):
        result = trace(do="open on a thread")
        self.assertEqual([load["after_main"] for load in result["loads"]],
                         [False] * len(LOADS) + [True])


class Endings(unittest.TestCase):
    def test_the_program_keeps_its_arguments_output_and_status(self):
        done = quince("trace", "./app", "--max-ms", "-v", do="fail")
        self.assertEqual((done.returncode, done.stdout), (7, "--max-ms\n-v\n"))

    def test_a_crash_in_a_load_is_named(self):
        done = quince("trace", "--format=json", "-o", "crash.json", "./app", do="crash")
        self.assertEqual(done.returncode, 128 + signal.SIGKILL)
        self.assertIn("signal 9 (Killed) inside +[Sleeper(Last) load]", done.stderr)
        result = json.loads(Path("crash.json").read_text())
        self.assertEqual([load["finished"] for load in result["loads"]], [True, True, False])
        self.assertEqual((result["signal"], result["launch_microseconds"]), (9, None))

    def test_an_exit_in_a_load_is_named(self):
        self.assertIn("exited inside +[Sleeper(Last) load]",
                      quince("trace", "./app", do="exit").stderr)

    def test_stopping_the_tool_stops_the_program_and_still_reports(self):
        with subprocess.Popen([QUINCE, "trace", "./app", "ready"], env=os.environ | {"DO": "wait"},
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as tool:
            self.assertEqual(tool.stdout.readline(), "ready\n")
            tool.terminate()
            self.assertIn("+[Sleeper load]", tool.communicate(timeout=60)[1])
        self.assertEqual(tool.returncode, 128 + signal.SIGTERM)

    def test_budget(self):
        over = quince("trace", "--max-ms", "69.5", "./app")
        self.assertEqual(over.returncode, 1)
        self.assertIn("over the budget of 69.5", over.stderr)
        self.assertEqual(quince("trace", "--max-ms", "100000", "./app").returncode, 0)
        self.assertEqual(quince("trace", "--max-ms", "1", "./app", do="fail").returncode, 7)

    def test_a_budget_never_passes_on_a_partial_record(self):
        self.assertEqual(quince("trace", "true").returncode, 0)
        for program, do, reason in ("true", "", "did not start"), ("./app", "overflow", "filled"):
            done = quince("trace", "--max-ms", "100000", program, do=do)
            self.assertEqual(done.returncode, 2)
            self.assertRegex(done.stderr, f"cannot check --max-ms: .*{reason}")

    def test_bad_usage_runs_nothing(self):
        for arguments, message in (
            (["--"], "needs a program"),
            (["./missing"], "cannot run ./missing"),
            (["--max-ms", "soon", "./app", "ran"], "not 'soon'"),
            (["--max-ms"], "needs a value"),
            (["--format", "xml", "./app", "ran"], "not 'xml'"),
            (["--colour", "./app", "ran"], "no option '--colour'"),
            (["-o", "missing/out", "./app", "ran"], "missing/out"),
            (["-o", "app", "./app", "ran"], "not overwritten"),
        ):
            with self.subTest(arguments):
                done = quince("trace", *arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(message, done.stderr)

    def test_the_runtime_writes_into_no_other_file(self):
        Path("precious").write_text("precious\n" * 100)
        done = subprocess.run(["./app"], env={"QUINCE_TRACE": "precious"}, capture_output=True)
        self.assertEqual((done.returncode, Path("precious").read_text()), (0, "precious\n" * 100))
        self.assertIn(b"not tracing", done.stderr)


class Formats(unittest.TestCase):
    def test_text_is_sorted_slowest_first(self):
        text = quince("trace", "./app").stderr
        totals = [float(line.split()[0]) for line in text.splitlines() if " load] " in line]
        self.assertEqual((len(totals), totals), (3, sorted(totals, reverse=True)))
        self.assertIn("swizzled -[View draw], -[Button loggedDraw]", text)
        self.assertRegex(text, r"-\[View layOut\] +Older")

    def test_names_stay_text(self):
        odd = os.fsdecode(b"\x1b[31m\xff")
        os.link("app", odd)
        self.assertNotIn("\x1b", quince("trace", f"./{odd}").stderr)
        self.assertTrue(trace(f"./{odd}")["loads"][0]["image"].endswith("\x1b[31m\\xff"))

    def test_chrome_spans_nest(self):
        events = trace(do="open in +load", form="chrome")["traceEvents"]
        self.assertGreaterEqual(named(events, "+[Sleeper load]")["dur"], 50000)
        self.assertEqual(named(events, "swizzle -[View draw]")["ph"], "i")
        ends = []
        for span in (event for event in events if event["ph"] == "X"):
            start, end = round(span["ts"] * 1000), round((span["ts"] + span["dur"]) * 1000)
            ends = [outer for outer in ends if outer > start]
            self.assertTrue(all(end <= outer for outer in ends), span)
            ends.append(end)

    def test_the_report_page_takes_the_json(self):
        quince("trace", "--format", "json", "-o", "trace.json", "./app")
        done = quince("report", "app", "--trace", "trace.json")
        self.assertEqual(done.returncode, 0)
        self.assertIn('"microseconds"', done.stdout)
