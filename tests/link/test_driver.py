"""`quince cc` stands in for clang, and `quince run` builds and runs."""

import shutil
import signal
import subprocess

from support import AARCH64, PREFIX, QUINCE, LinkTest

HELLO = """
@interface Greeter : NSObject
@end
@implementation Greeter
+ (const char *)greeting { return "hello"; }
@end
int main(void) { puts([Greeter greeting]); }
"""


class Compiling(LinkTest):
    def test_compiling_alone_warns_of_no_flag_of_ours(self):
        self.write("plain.c", "int answer(void) { return 42; }\n")
        self.write("empty.s", "")
        self.write("hello.m", HELLO)
        for compiler in "clang", "clang-19":
            self.cc("-Werror", "-c", "plain.c", "empty.s", "hello.m", "-ObjC", "--merge=off",
                    "-framework", "Foundation", QUINCE_CLANG=compiler)
            self.assertEqual(self.build_and_run("hello.o", "plain.o", QUINCE_CLANG=compiler),
                             "hello\n")

    def test_preprocessing_and_dependencies(self):
        self.write("hello.m", HELLO)
        self.assertIn("@interface NSObject", self.cc("-E", "hello.m"))
        self.assertIn("objc/NSObject.h", self.cc("-M", "hello.m"))
        self.assertEqual(self.cc("-MM", "hello.m"), "hello.o: hello.m\n")
        self.cc("-c", "-MD", "-MT", "-bundle", "-MF", "hello.d", "hello.m")
        self.assertTrue((self.folder / "hello.d").read_text().startswith("-bundle: hello.m"))

    def test_queries_link_nothing(self):
        self.assertEqual(self.cc("--version"), self.output("clang", "--version"))
        self.assertEqual(self.attempt(QUINCE, "cc", "-v").returncode, 0)
        self.assertIn("no input files", self.cc_error())

    def test_c_stays_c_under_objc_flag(self):
        source = "#ifdef __OBJC__\n#error\n#endif\nint main(void) { return ^{ return 0; }(); }\n"
        self.assertEqual(self.build_and_run("-ObjC", self.write("main.c", source)), "")

    def test_source_on_standard_input(self):
        source = (self.folder / self.write("hello.m", HELLO)).read_text()
        self.assertEqual(self.build_and_run("-x", "objective-c", "-", stdin=source), "hello\n")

    def test_diagnostics_pass_through(self):
        self.write("bad.c", "int main(void) { return missing; }\n")
        self.assertEqual(self.cc_error("-c", "bad.c"), self.attempt("clang", "-c", "bad.c").stderr)

    def test_each_spelling_of_a_partial_link(self):
        self.compile("hello", HELLO)
        for option in "-r", "-i", "-Ur", "--relocatable":
            self.cc(f"-Wl,{option}", "-nostdlib", "-no-pie", "hello.o", "-o", "part.o")
            self.assertEqual(self.build_and_run("part.o"), "hello\n")

    def test_each_pass_is_timed_under_v(self):
        report = self.attempt(QUINCE, "cc", "-v", self.write("hello.m", HELLO)).stderr
        for name in "read the line", "merge categories", "run the linker":
            self.assertRegex(report, rf"(?m)^quince: +\d+\.\d ms  {name}$")

    def test_lobjc_is_ours(self):
        self.assertEqual(self.build_and_run(self.write("hello.m", HELLO), "-lobjc",
                                            "-weak_framework", "UIKit"), "hello\n")
        needed = self.output("readelf", "-d", "program")
        self.assertIn("libobjc-quince.so.1", needed)
        self.assertNotIn("libobjc.so", needed)

    def test_foundation_is_linked_only_when_used_or_asked_for(self):
        self.write("hello.m", HELLO)
        self.write("string.m", 'int main(void) { puts(object_getClassName(@"text") + 2); }')
        for arguments, linked in ((["hello.m"], False), (["string.m"], True),
                                  (["hello.m", "-framework", "Foundation"], True)):
            self.build_and_run(*arguments)
            self.assertEqual("libfoundation" in self.output("readelf", "-d", "program"), linked)

    def test_cxx_links_the_cxx_library(self):
        self.write("main.mm", """#include <string>
            int main() { puts((std::string(class_getName([NSObject class])) + '!').data()); }""")
        self.output(QUINCE, "c++", "main.mm", "-o", "program")
        self.assertEqual(self.output("./program"), "NSObject!\n")

    def test_it_finds_its_files_through_a_link_and_after_a_move(self):
        moved = self.folder / "moved here"
        shutil.copytree(PREFIX / "lib/quince/x86_64", moved / "lib/quince/x86_64")
        shutil.copytree(PREFIX / "include", moved / "include")
        shutil.copy(PREFIX / "lib/quince/quince-ld", moved / "lib/quince")
        (moved / "bin").mkdir()
        (self.folder / "link").symlink_to(shutil.copy(QUINCE, moved / "bin"))
        self.output("./link", "cc", self.write("hello.m", HELLO), "-o", "program")
        self.assertIn(str(moved), self.output("readelf", "-d", "program"))
        self.assertEqual(self.output("./program"), "hello\n")
        missing = self.attempt("./link", "cc", AARCH64, "hello.m").stderr
        self.assertIn("not installed for 'aarch64'", missing)

    def test_plain_clang_still_links(self):
        runtime = PREFIX / "lib/quince/x86_64"
        flags = [runtime / "start.o", f"-L{runtime}", "-lobjc-quince", f"-Wl,-rpath,{runtime}"]
        self.output("clang", "-fobjc-runtime=macosx-10.15", f"-I{PREFIX}/include/quince",
                    self.write("hello.m", HELLO), *flags, "-o", "plain")
        self.assertEqual(self.output("./plain"), "hello\n")
        self.assertEqual(self.build_and_run("hello.m", *flags), "hello\n")

    def test_cmake_accepts_it_as_a_compiler(self):
        self.write("project/hello.m", HELLO)
        self.write("project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\n"
                   "project(hello OBJC)\nadd_executable(hello hello.m)\n")
        self.output("cmake", "-S", "project", "-B", "out", "-G", "Ninja", OBJC=f"{QUINCE} cc")
        self.output("cmake", "--build", "out")
        self.assertEqual(self.output("out/hello"), "hello\n")


class ResponseFiles(LinkTest):
    def test_as_people_save_them(self):
        self.write("my source.m", 'int main(void) { puts(WORD); }')
        self.write("inner", "--merge=off -ObjC\n")
        text = "'my source.m'\n-DWORD=\\\"café\\\"\t@inner\n\n"
        for encoding, newline in ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"):
            (self.folder / "outer").write_bytes(text.replace("\n", newline).encode(encoding))
            self.assertEqual(self.build_and_run("@outer"), "café\n")

    def test_longer_than_a_command_line(self):
        self.write("long", f"-L/{'x' * 200}\n" * 12000 + self.write("hello.m", HELLO))
        self.assertEqual(self.build_and_run("@long"), "hello\n")

    def test_one_that_includes_itself(self):
        self.assertIn("loop: response files include each other",
                      self.cc_error("@" + self.write("loop", "@loop")))


class Mistakes(LinkTest):
    def test_a_missing_compiler_says_what_to_install(self):
        self.assertIn("apt install clang", self.cc_error("a.m", PATH=str(self.folder)))
        self.assertIn("'clang-3' that QUINCE_CLANG", self.cc_error("a.m", QUINCE_CLANG="clang-3"))

    def test_each_is_named(self):
        self.compile("hello", HELLO)
        for flags, message in [
            (["--merge=fast"], "choose safe, ld64 or off"),
            (["-fuse-ld=none"], "cannot find the linker 'ld.none'"),
            (["-framework", "UIKit"], "no framework 'UIKit'; Quince has CoreFoundation, "),
            (["-static"], "the runtime is a shared library"),
            (["--target=riscv64-linux-gnu"], "no runtime for the target 'riscv64-linux-gnu'"),
            (["-force_load"], "argument to '-force_load' is missing"),
            (["-force_load", "absent.a"], "absent.a: cannot read it"),
            (["-force_load", "hello.o"], "hello.o: not an archive"),
        ]:
            self.assertIn(message, self.cc_error("hello.o", *flags))

    def test_a_missing_runtime_says_how_to_build_it(self):
        for name in "bin/quince", "lib/quince/quince-ld":
            (self.folder / name).parent.mkdir(parents=True)
            shutil.copy(PREFIX / name, self.folder / name)
        result = self.attempt("bin/quince", "cc", AARCH64, self.write("empty.c", ""))
        self.assertIn("-DQUINCE_AARCH64=ON", result.stderr)


class Running(LinkTest):
    def test_arguments_input_and_status(self):
        self.write("echo.m", """int main(int count, char **words) {
            printf("%s|%s|%c", words[1], words[2], getchar());
            return count;
        }""")
        result = self.attempt(QUINCE, "run", "-O1", "echo.m", "--", "a b", "--help", stdin="x")
        self.assertEqual((result.returncode, result.stdout), (3, "a b|--help|x"))
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_failures(self):
        self.assertEqual(self.attempt(QUINCE, "run").returncode, 2)
        self.assertEqual(self.attempt(QUINCE, "run", self.write("bad.m", "?")).returncode, 1)
        self.write("abort.m", "int main(void) { __builtin_abort(); }")
        self.assertEqual(self.attempt(QUINCE, "run", "abort.m").returncode, 128 + signal.SIGABRT)

    def test_other_languages_and_targets(self):
        self.write("main.mm", "#include <iostream>\nint main() { std::cout << 7; }")
        self.assertEqual(self.output(QUINCE, "run", "main.mm"), "7")
        self.assertEqual(self.output(QUINCE, "run", AARCH64, self.write("hello.m", HELLO)),
                         "hello\n")

    def test_termination_reaches_the_program_and_cleans_up(self):
        self.write("wait.m", '#include <unistd.h>\nint main(void) { write(1, "\\n", 1); pause(); }')
        with subprocess.Popen([QUINCE, "run", "wait.m"], cwd=self.folder, env=self.env,
                              stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.terminate()
            process.communicate(timeout=60)
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(list(self.scratch.iterdir()), [])
