"""gdb, lldb and clangd, used as docs/debugging.md says."""

import json
import os
import re

from tools import HERE, PREFIX, QUINCE, LinkTest

SOURCE = HERE / "shop_arc.m"


def line(comment):
    lines = SOURCE.read_text().splitlines()
    number = next(i for i, text in enumerate(lines, 1) if text.endswith(f"// {comment}"))
    return f"{SOURCE.name}:{number}"


class Debuggers(LinkTest):
    def setUp(self):
        super().setUp()
        self.cc("-g", "-fobjc-arc", SOURCE, "-o", "program")

    def gdb(self, stop, *commands):
        """What each command prints, once the program has stopped at the line with that comment."""
        words = ["gdb", "-nx", "-batch", "-iex", f"add-auto-load-safe-path {PREFIX}",
                 "-ex", f"tbreak {line(stop)}", "-ex", "run"]
        for command in commands:
            words += ["-ex", r"echo ----\n", "-ex", command]
        result = self.attempt(*words, "./program")
        self.assertNotRegex(result.stderr, "Python|Traceback")
        answers = result.stdout.split("----\n")[1:]
        return [re.sub(r"0x[0-9a-f]+", "ADDRESS", answer.strip()) for answer in answers]

    def test_gdb_prints_ivars(self):
        shop = ("{isa = Shop, floors = 3, is_open = 1, tills = 17, first_hour = 8, last_hour = 16, "
                "_title = ADDRESS, _price = 2.5}")
        answers = {
            "*self": shop,
            "*(id)self": shop,
            "_price": "2.5",
            "self->last_hour": "<one of first_hour = 8, last_hour = 16>",
            '$ivar(self, "last_hour") + 1': "17",
        }
        self.assertEqual(self.gdb("opened", *(f"output {text}" for text in answers)),
                         list(answers.values()))

    def test_gdb_describes_objects(self):
        answers = {
            "self": "the shop Quince",
            "_title": "Quince",
            "self->last_hour": "16",
            "self.title.length": "6",
            "self.price": "2.5",
            '[[self title] stringByAppendingString:@"!"]': "Quince!",
            "[NSNumber numberWithInt:hour]": "8",
            "[Shop superclass]": "Building",
            "(id)0": "nil",
        }
        self.assertEqual(self.gdb("opened", *(f"po {text}" for text in answers)),
                         list(answers.values()))

    def test_gdb_steps_into_methods(self):
        init, _, _, miss, _, hit, _, _, _, _, over = self.gdb(
            "begins", "s", f"break {line('sends')}", "continue", "step", "continue", "step",
            "delete", f"break {line('sends to Foundation')}", "continue", "step", "step")
        self.assertRegex(init, r"^-\[Building init\] .*\n.*// in init$")
        self.assertRegex(miss, r"^-\[Shop openAt:\] \(.*hour=8\).*\n.*// in openAt:$")
        self.assertRegex(hit, r"^-\[Shop openAt:\] \(.*hour=9\).*\n.*// in openAt:$")
        self.assertRegex(over, r"main \(\) .*\n.*// goes on$")

    def test_lldb_describes_objects(self):
        report = self.attempt(
            "lldb", "--no-lldbinit", "-b", "-s", PREFIX / "lib/quince/quince.lldb",
            "-o", f"b {line('ends')}", "-o", "run", "-o", "po any", "-o", "po shop.title",
            "./program").stdout
        self.assertRegex(report, r'po any\n.* "the shop Quince"\n.*po shop.title\n.* "Quince"\n')


class Editors(LinkTest):
    def check_with_clangd(self):
        (self.folder / "shop.m").write_text(SOURCE.read_text())
        result = self.attempt("clangd", "--check=shop.m", "--check-lines=1")
        self.assertIn("All checks completed, 0 errors", result.stderr)

    def test_clangd_with_the_printed_flags(self):
        self.write("compile_flags.txt", self.output(QUINCE, "cc", "--print-flags", "-fobjc-arc"))
        self.check_with_clangd()

    def test_clangd_with_a_database_of_quince_commands(self):
        command = f"{QUINCE} cc -fobjc-arc -c shop.m -o shop.o"
        entry = {"directory": str(self.folder), "file": "shop.m", "command": command}
        self.write("compile_commands.json", json.dumps([entry]))
        manual = (HERE.parents[1] / "docs/debugging.md").read_text()
        recipe = re.search(r"^.* > \.clangd$", manual, re.MULTILINE)[0]
        self.output("sh", "-c", recipe, PATH=f"{PREFIX}/bin:{os.environ['PATH']}")
        self.check_with_clangd()
