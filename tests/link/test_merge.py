"""--merge=safe changes no result, and --merge=ld64 gives Apple's."""

import csv
import json
import os
import re
from collections import defaultdict

from programs import Part, Program, from_notation, generate
from support import AARCH64, HERE, LINKERS, LinkTest

# What ld64 made of generate(0), generate(1) and so on. record_ld64.py writes it.
RECORDED = os.environ.get("QUINCE_LD64_RECORD", HERE / "ld64-generated.jsonl")


def truth_rows():
    lines = [line for line in (HERE / "truth.tsv").read_text().splitlines() if line[0] != "#"]
    return [row for row in csv.DictReader(lines, delimiter="\t") if row["linker"] == "ld64"
            and "-no_objc_category_merging" not in row["flags"]]


class MergeTest(LinkTest):
    def setUp(self):
        super().setUp()
        self.built = {}

    def build_once(self, text, suffix, *flags):
        if (text, flags) not in self.built:
            name = f"part{len(self.built)}"
            (self.folder / (name + suffix)).write_text(text)
            output = self.built[text, flags] = self.folder / (
                name + (".so" if "-shared" in flags else ".o"))
            self.cc("-w", "-fPIC", *flags, name + suffix, "-o", output)
        return self.built[text, flags]

    def objects_of(self, program, *flags):
        return [self.build_once(program.source(parts), ".m", "-c", *flags)
                for parts in program.files]

    def observe(self, program, mode, *flags, objects=None, as_library=False):
        """Maps each thing that observer.c reports on to the names that it printed."""
        target = [flag for flag in flags if flag == AARCH64]
        inputs = [*(objects or self.objects_of(program, *target))]
        if program.external:
            library = Program([], program.external).source(program.external)
            inputs.append(self.build_once(library, ".m", "-shared", *target))
        if as_library:
            self.cc("-shared", f"--merge={mode}", *flags, *inputs, "-o", "image.so")
            inputs = ["./image.so"]
        observer = self.build_once((HERE / "observer.c").read_text(), ".c", "-c", *target)
        self.cc(f"--merge={mode}", *flags, observer, *inputs, "-o", "program")
        seen = defaultdict(list)
        for line in self.run_built(flags, *(cls.name for cls in program.classes())).splitlines():
            key, name = line.split()
            seen[key].append(name)
        self.extended = seen.pop("extended", [])
        for key in [key for key in seen if key.endswith(":winner")]:
            winner, definitions = seen.pop(key), seen.get(key.removesuffix(":winner"))
            self.assertEqual(winner, (definitions or winner)[:1])
        return {key: " ".join(names) for key, names in seen.items()}

    def list_length(self, section):
        found = re.search(rf"^{section} +(\d+)", self.output("size", "-A", "program"), re.M)
        return int(found[1]) // 8 if found else 0


class Modes(MergeTest):
    def test_ld64_matches_the_truth_table(self):
        rows = {row["objects"]: row for row in truth_rows()}
        self.assertGreater(len(rows), 40)
        for objects, row in rows.items():
            with self.subTest(row=row["id"]):
                seen = self.observe(from_notation(objects), "ld64")
                self.assertEqual(seen.get("load", "-"), row["load_order"])
                for key in "-C:who", "+C:who":
                    self.assertEqual(seen[key], re.sub(r"[][]", "", row["definitions"]))
                for section in "catlist", "nlclslist", "nlcatlist":
                    self.assertEqual(self.list_length(f"objc_{section}"),
                                     len(row[section].strip("-").split()))

    def test_generated_programs_in_all_three_modes(self):
        with open(RECORDED) as lines:
            recorded = [json.loads(line) for line in lines]
        changed_by_ld64 = 0
        for seed, apples in enumerate(recorded):
            flags = [LINKERS[seed % 4], *([AARCH64] if seed % 7 == 6 else []),
                     *(["-Wl,--gc-sections"] if seed % 3 else [])]
            with self.subTest(seed=seed, flags=flags):
                off, safe, ld64 = (
                    self.observe(generate(seed), mode, *flags, as_library=seed % 5 == 3)
                    for mode in ("off", "safe", "ld64"))
                self.assertEqual(safe, off)
                self.assertEqual(ld64, apples)
                changed_by_ld64 += ld64 != off
        self.assertGreater(changed_by_ld64, len(recorded) // 2)

    def test_safe_merges_neighbours_and_leaves_loads_alone(self):
        for objects, left, extended in [
            ("C P1 P2", 0, []),
            ("P2 C+ P1", 0, []),
            ("C L1", 1, ["-C", "+C"]),
            ("C P1 L1 P2 P3 N1 P4", 4, ["-C", "+C"]),
            ("P1 P2 P3", 1, ["-C", "+C"]),
        ]:
            with self.subTest(objects=objects):
                off = self.observe(from_notation(objects), "off")
                self.assertEqual(self.extended, ["-C", "+C"])
                self.assertEqual(self.observe(from_notation(objects), "safe"), off)
                self.assertEqual(self.list_length("objc_catlist"), left)
                self.assertEqual(self.extended, extended)

    def test_safe_keeps_the_empty_initialize_of_a_root_class(self):
        self.compile("root", """
            __attribute__((objc_root_class)) @interface Root { Class isa; }
            @end
            @implementation Root
            @end
            @implementation Root (First)
            + (void)first {}
            @end
            @implementation Root (Second)
            + (void)initialize {}
            @end
            int main(void) {
                unsigned count;
                class_copyMethodList(objc_getMetaClass("Root"), &count);
                printf("%u", count);
            }""")
        for mode in "off", "safe":
            self.assertEqual(self.build_and_run("root.o", f"--merge={mode}"), "3")
        self.assertEqual(self.list_length("objc_catlist"), 1)

    def test_safe_allows_for_a_library_that_is_needed_indirectly(self):
        person = "@interface Person : NSObject\n+ (int)who;\n@end\n"
        self.compile("main", person + """
            @implementation Person
            + (int)who { return 0; }
            @end
            @implementation Person (Program)
            + (int)who { return 2; }
            @end
            int main(void) { printf("%d", [Person who]); }""", "-w")
        self.write("far/far.m", person + "@implementation Person (Far)\n"
                                         "+ (int)who { return 1; }\n@end\n")
        self.cc("-w", "-shared", "far/far.m", "-o", "far/libfar.so")
        for own, hint in (["-Wl,-rpath,$ORIGIN/far"], []), ([], ["-Wl,-rpath-link=far"]):
            self.cc("-shared", self.write("near.c", ""), "-Lfar", "-lfar", *own, "-o", "libnear.so")
            for mode in "off", "safe":
                self.cc("main.o", "./libnear.so", *hint, f"--merge={mode}", "-o", "program")
                self.assertEqual(self.output("./program", LD_LIBRARY_PATH="far"), "2")

    def test_safe_declines_when_a_library_is_missing_or_unreadable(self):
        self.cc("-shared", self.write("far.c", ""), "-o", "libfar.so")
        self.cc("-shared", "far.c", "-L.", "-lfar", "-o", "libnear.so")
        far = self.folder / "libfar.so"
        arguments = ["-shared", *self.objects_of(from_notation("C P1")), "./libnear.so", "-L."]
        self.assertIn("1 merged into their class", self.cc_report(*arguments))
        far.write_bytes(far.read_bytes()[:2000])
        self.assertRegex(self.cc_report(*arguments), "without merging: .*libfar.so: truncated")
        far.unlink()
        self.assertIn("without merging: cannot find libfar.so, which ./libnear.so needs",
                      self.cc_report(*arguments))

    def test_a_thousand_categories_on_one_class(self):
        program = Program([[Part("C", "C")], [Part(f"P{n}", "C") for n in range(1000)]], [])
        seen = self.observe(program, "safe")
        self.assertEqual(seen["-C:who"].split(), [f"P{n}" for n in range(999, -1, -1)] + ["C"])
        self.assertEqual(self.extended, [])
