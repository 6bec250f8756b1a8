"""Builds and runs each example of examples/builds against an installed Quince."""

import os
import shutil

from support import HELLO, SOURCE, ScratchTest, run

EXPECTED = "library loaded\nprogram loaded\nhello from the category\n"


class Builds(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.install_and_move("prefix")
        cls.examples = shutil.copytree(SOURCE / "examples/builds", cls.scratch / "builds")
        cls.environment = {
            "PATH": f"{cls.prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{cls.prefix}/lib/pkgconfig",
            "CC": "clang",
            "OBJC": "clang",
        }

    def build(self, example, script):
        """Returns what the script's last command, the program, prints."""
        build, _, program = script.rpartition(" && ")
        run("sh", "-c", build, cwd=self.examples / example, **self.environment)
        return run(program, cwd=self.examples / example)

    def test_makefile(self):
        self.assertEqual(self.build("make", "make CC='quince cc' && ./hello"), EXPECTED)

    def test_pkg_config(self):
        self.assertEqual(self.build("pkg-config", "./build.sh && ./hello"), EXPECTED)

    def test_pkg_config_keeps_classes_under_lld_gc_sections_and_bears_repeating(self):
        flags = "$(pkg-config --cflags --libs quince)"
        script = f"clang greeter.m main.m -fuse-ld=lld -Wl,--gc-sections {flags} {flags} && ./a.out"
        self.assertEqual(self.build(".", script), EXPECTED)

    def test_pkg_config_serves_c_and_cxx_files_under_gcc(self):
        (self.examples / "plain.c").write_text(
            "#include <objc/runtime.h>\n#include <stdio.h>\n"
            'int main(void) { puts(class_getName(objc_getClass("NSObject"))); }\n')
        for compiler in "gcc", "g++":
            flags = "-Wall -Werror $(pkg-config --cflags --libs quince)"
            script = f"{compiler} plain.c {flags} && ./a.out"
            self.assertEqual(self.build(".", script), "NSObject\n")

    def test_pkg_config_foundation(self):
        (self.examples / "hello.m").write_text(HELLO)
        script = "clang hello.m $(pkg-config --cflags --libs quince-foundation) && ./a.out"
        self.assertEqual(self.build(".", script), "Hello\n")

    def test_meson(self):
        script = "meson setup build && ninja -C build && build/hello"
        self.assertEqual(self.build("meson", script), EXPECTED)

    def test_meson_with_the_driver(self):
        script = "OBJC='quince cc' meson setup driver && ninja -C driver && driver/hello"
        self.assertEqual(self.build("meson", script), EXPECTED)

    def cmake(self, example, folder, *options, compiler="clang"):
        return self.build(example, f"OBJC='{compiler}' cmake -B {folder} {' '.join(options)} && "
                                   f"cmake --build {folder} && {folder}/hello")

    def test_find_package(self):
        self.assertEqual(self.cmake("cmake", "build"), EXPECTED)

    def test_find_package_foundation(self):
        folder = self.examples / "foundation"
        folder.mkdir()
        (folder / "hello.m").write_text(HELLO)
        (folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(Hello OBJC)\n"
            "find_package(Quince REQUIRED)\nadd_executable(hello hello.m)\n"
            "target_link_libraries(hello Quince::foundation)\n")
        self.assertEqual(self.cmake("foundation", "build"), "Hello\n")

    def test_find_package_with_the_driver(self):
        self.assertEqual(self.cmake("cmake", "driver", compiler="quince cc"), EXPECTED)

    def test_find_package_with_a_sanitizer(self):
        options = "-DQUINCE_VARIANT=x86_64-asan", "-DCMAKE_OBJC_FLAGS=-fsanitize=address"
        self.assertEqual(self.cmake("cmake", "asan", *options), EXPECTED)

    def test_fetchcontent(self):
        source = self.scratch / "source"
        shutil.copytree(SOURCE, source, ignore=lambda folder, names: [
            name for name in names
            if name == ".git" or os.path.exists(f"{folder}/{name}/CMakeCache.txt")])
        options = "-G Ninja", f"-DQUINCE_SOURCE={source}"
        self.assertEqual(self.cmake("fetchcontent", "build", *options), EXPECTED)
