"""The command line: help, suggestions, colour, output files, completion and the lean build."""

import json
import os
import pty
import re
import shlex
import subprocess

from fetch import HERE, QUINCE
from support import MAIN, PERSON, ToolTest, define, extend

ROOT = HERE.parents[1]
READING = ["images", "classes", "categories", "loads", "swizzles", "check", "why", "diff",
           "baseline", "report"]
CLASH = define("Person", "+load -greet") + extend("Person(Chat)", "-greet")


class CommandLine(ToolTest):
    def commands(self):
        return self.quince("help", "--words").split()

    def test_help_and_manual_cover_every_command(self):
        self.assertLess(set(READING), set(self.commands()))
        self.assertRegex(self.quince("--version"), r"\Aquince \d+\.\d+\.\d+\n\Z")
        self.write("quince.1", self.quince("help", "--man"))
        manual = self.attempt("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", "quince.1")
        self.assertEqual(manual.stderr, "")
        for command in self.commands():
            self.assertIn(f"\n  {command} ", self.quince("--help"))
            text = self.quince(command, "--help")
            self.assertEqual(text, self.quince("help", command))
            self.assertLessEqual(max(map(len, text.splitlines())), 100, command)
            examples = text.split("Examples:\n")[1].splitlines()
            self.assertTrue(examples)
            for words in examples + self.quince("help", "--words", command).split()[:-1]:
                self.assertIn(words.strip(), manual.stdout)

    def test_reference_names_every_option_and_rule(self):
        reference = (ROOT / "docs/commands.md").read_text()
        words = self.quince("help", "--words", "check", "--ignore").split()
        for command in READING:
            words += [f"quince {command}", *self.quince("help", "--words", command).split()]
        for word in words:
            self.assertIn(f"`{word}", reference)

    def test_commands_in_help_and_docs_run(self):
        person = self.compile("Person.o", define("Person", "+load -greet"))
        chat = self.compile("Chat.o", PERSON + extend("Person(Chat)", "+load -greet"))
        self.archive("libChat.a", chat)
        self.write("Pods/libChat.a", self.read("libChat.a"))
        self.executable("old/MyApp.app/MyApp", "", person, chat)
        main = self.compile("main.o", MAIN, "-g")
        self.link("MyApp.app/MyApp", main, person, chat, "-map", "MyApp.map")
        self.output("dsymutil-19", "MyApp.app/MyApp", "-o", "MyApp.app.dSYM")
        for app in "Payload/MyApp.app", "build/MyApp.app":
            self.write(f"{app}/MyApp", self.read("MyApp.app/MyApp"))
        manual = (ROOT / "docs/commands.md").read_text()
        self.write("accepted.txt", re.search(r"```text\n(.*?)```", manual, re.DOTALL)[1])
        self.output("python3", "-m", "zipfile", "-c", "MyApp.ipa", "Payload")
        self.library("Chat.framework/Chat", CLASH, target="x86_64-apple-macos11")
        self.quince("baseline", "MyApp.app", "-o", "launch-baseline.json")
        texts = [self.quince(command, "--help") for command in READING]
        texts += [page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
        lines = re.findall(rf"^ *(?:run: )?quince ((?:{'|'.join(READING)}) [^\n|]*)",
                           "\n".join(texts), re.MULTILINE)
        self.assertGreater(len(lines), 25)
        for line in lines:
            line = line.replace("$EVIDENCE", "--link-map MyApp.map --dsym MyApp.app.dSYM")
            result = self.attempt(QUINCE, *shlex.split(line, comments=True))
            self.assertEqual(result.stderr, "", line)
            self.assertIn(result.returncode, (0, 1), line)

    def test_every_kind_of_fact_has_a_sentence_and_a_use(self):
        def kinds(*paths):
            return {kind for path in paths for kind in re.findall(r"FACT_\w+", path.read_text())}
        tool = ROOT / "src/tool"
        declared = kinds(tool / "analysis/facts.h") - {"FACT_NONE", "FACT_KIND_COUNT"}
        self.assertEqual(declared - kinds(tool / "report/sentences.c"), set())
        users = [path for path in tool.rglob("*.c") if path.name != "sentences.c"]
        self.assertEqual(declared - kinds(*users), set())

    def test_mistakes_get_a_suggestion(self):
        for arguments, words in [
            (["laods"], "did you mean 'loads'?"), (["zzzzzz"], "see 'quince --help'"),
            (["loads", "--fromat=json", "x"], "did you mean '--format'?"),
            (["loads", "--format", "sarif", "x"], "one of text, json,"),
            (["check", "--ignore", "method-clsh", "x"], "did you mean 'method-clash'?"),
            (["loads", "--max", "-1", "x"], "whole number"), (["loads", "x", "--max"], "needs a"),
            (["check", "--max=1", "x"], "has no option"), (["loads"], "usage: quince loads"),
            (["why", "x"], "usage: quince why"),
            (["loads", "--linker-flag=-dylib", "x"], "needs --linker"),
        ]:
            self.assertIn(words, self.refusal(*arguments))

    def on_terminal(self, *arguments, **env):
        ours, theirs = pty.openpty()
        subprocess.run([QUINCE, *arguments], cwd=self.folder, stdout=theirs, timeout=60,
                       env={"TERM": "xterm", **env})
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            return terminal.read(1 << 16)

    def test_colour_only_on_a_terminal_that_wants_it(self):
        self.executable("app", CLASH)
        self.assertIn(b"\033[", self.on_terminal("check", "app"))
        self.assertNotIn(b"\033", self.on_terminal("check", "app", NO_COLOR="1"))
        text = self.quince("check", "app", status=1)
        self.assertNotIn("\033", text)
        self.assertEqual(text.splitlines()[-1], "1 finding: 1 method-clash")

    def test_names_stay_text(self):
        self.executable("app", CLASH.replace("Person", "PersonPerson"))
        name = b"\033[2J\n\xff\xe2\x80\xaeabc"
        self.write("app", self.read("app").replace(b"PersonPerson", name))
        for command in "classes", "categories", "loads", "check":
            text = self.attempt(QUINCE, command, "app").stdout
            self.assertIn(r"\x1b[2J\x0a\xff\xe2\x80\xaeabc", text)
            self.assertNotIn("\033", text)
        self.assertEqual(self.listed("classes", "app")[0]["name"], "\033[2J\n\\xff\u202eabc")
        self.quince("baseline", "app", "-o", "base.json")
        self.quince("diff", "base.json", "app")

    def test_output_file_is_whole_or_untouched(self):
        self.executable("app", CLASH)
        self.write("out/answer", "earlier")
        self.refusal("loads", "absent", "-o", "out/answer")
        self.assertEqual(self.read("out/answer"), b"earlier")
        self.assertEqual(self.quince("loads", "--format=json", "app", "-o", "out/answer"), "")
        self.assertEqual(json.loads(self.read("out/answer")), self.answer("loads", "app"))
        self.assertEqual(os.listdir(self.folder / "out"), ["answer"])
        self.assertIn("is an input", self.refusal("baseline", "app", "-o", "./app"))
        self.assertIn("No such file", self.refusal("loads", "app", "-o", "absent/answer"))
        self.assertIn("No space", self.refusal("loads", "app", "-o", "/dev/full"))

    def test_output_to_a_standard_stream_that_leads_to_a_log(self):
        self.executable("app", CLASH)
        for stream in "stdout", "stderr":
            script = f'(echo before; "$0" loads app -o /dev/{stream}; echo after) > log 2>&1'
            self.output("sh", "-c", script, QUINCE)
            self.assertEqual(self.read("log").decode(),
                             f"before\n{self.quince('loads', 'app')}after\n")

    def test_output_never_replaces_a_file_that_was_read(self):
        library = self.library("My.app/libkit.dylib", "", install_name="@loader_path/libkit.dylib")
        self.executable("My.app/My", CLASH, library)
        self.plist("My.app/Info.plist", {"CFBundleExecutable": "My"})
        for name in "My.app/My", library, "My.app/Info.plist":
            before = self.read(name)
            self.assertIn("not overwritten", self.refusal("loads", "My.app", "-o", name))
            self.assertEqual(self.read(name), before)

    COMPLETIONS = [(["c"], {"cc", "c++", "classes", "categories", "check"}),
                   (["loads", "--li"], {"--link-map", "--linker", "--linker-flag"}),
                   (["check", "--format", ""], {"text", "json", "sarif", "markdown"})]

    def test_bash_completion(self):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _quince; '
                  'echo "${COMPREPLY[@]}"')
        for words, expected in self.COMPLETIONS + [(["loads", ""], set())]:
            offered = self.output("bash", "-c", script, "bash",
                                  ROOT / "src/tool/cli/completion/quince.bash", QUINCE, *words)
            self.assertEqual(set(offered.split()), expected)

    def test_zsh_completion(self):
        # compadd works only in the line editor, which also does the matching.
        script = ('file=$1; shift; words=("$@"); CURRENT=$#; compadd() { print -- ${(P)2} }; '
                  '_files() { print FILES }; run() { source $file }; run')
        for words, expected in self.COMPLETIONS + [(["loads", ""], {"FILES"})]:
            offered = self.output("zsh", "-fc", script, "zsh",
                                  ROOT / "src/tool/cli/completion/_quince", QUINCE, *words)
            self.assertEqual({word for word in offered.split() if word.startswith(words[-1])},
                             expected)

    def test_reading_commands_build_alone(self):
        self.output("cmake", "-S", ROOT, "-B", "lean", "-G", "Ninja", "-DCMAKE_C_COMPILER=clang",
                    "-DQUINCE_READER_ONLY=ON", "-DQUINCE_WERROR=ON", "-DCMAKE_BUILD_TYPE=Debug")
        self.output("cmake", "--build", "lean", "-j2")
        self.output("cmake", "--install", "lean", "--prefix", "prefix")
        self.assertEqual(sorted(path.name for path in (self.folder / "prefix").rglob("*")
                                if path.is_file()),
                         ["_quince", "_quince", "quince", "quince", "quince.1"])
        lean = "prefix/bin/quince"
        self.assertEqual(self.output(lean, "help", "--words").split(), READING)
        self.executable("app", CLASH)
        self.assertEqual(self.output(lean, "loads", "app"), self.quince("loads", "app"))
        self.assertIn("QUINCE_ELF", self.attempt(lean, "loads", self.cc("elf", MAIN)).stderr)
        self.assertIn("only the reading commands", self.attempt(lean, "cc").stderr)
