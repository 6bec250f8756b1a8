"""Predictions against the table of real links, and against the linkers themselves."""

import csv
import random
import re

from fetch import HERE
from support import MAIN, PERSON, ToolTest, define, extend, methods, names

TRUTH = HERE.parent / "link/truth.tsv"
NONLAZY = "__attribute__((objc_nonlazy_class))\n"


def is_category(word):
    return re.fullmatch(r"(\w+\.)?[PLN]\d", word)


def source_of(word):
    """One object of the table, whose heading explains the notation."""
    if is_category(word):
        owner, _, name = word.rpartition(".")
        owner = owner or "C"
        members = f"-who +who -only{name}" + " +load" * (name[0] == "L")
        return (f"@interface {owner} : NSObject @end\n" + NONLAZY * (name[0] == "N")
                + extend(f"{owner}({name})", members))
    name, superclass, mark = re.fullmatch(r"(\w+)(?::(\w+))?([+!])?", word).groups()
    declared = f"@interface {superclass} : NSObject @end\n" if superclass else ""
    return declared + NONLAZY * (mark == "!") + define(
        name, "-who +who" + " +load" * (mark == "+"), superclass or "NSObject")


def short(label):
    """The table's name for C(P1) is P1, and for Z it is Z."""
    return re.sub(r".*\((.*)\)", r"\1", label)


class Linkers(ToolTest):
    def observe(self, *arguments):
        """The table's last five columns."""
        def text(words):
            return " ".join(words) or "-"

        def listed(entry):
            return entry["name"] if entry["class"] == "C" else f"{entry['class']}.{entry['name']}"

        categories = self.listed("categories", "-v", *arguments)
        classes = self.listed("classes", "-v", *arguments)
        lists = [entry for entry in reversed(categories) if entry["class"] == "C"]
        lists += [entry for entry in classes if entry["name"] == "C"] or [
            {"methods": [{"name": "-who", "origin": "C"}]}]
        groups = [[short(method["origin"]) for method in entry["methods"]
                   if method["name"] == "-who"] for entry in lists]
        return {
            "catlist": text(map(listed, categories)),
            "nlclslist": {entry["name"] for entry in classes if not entry["lazy"]},
            "nlcatlist": text(listed(entry) for entry in categories if not entry["lazy"]),
            "load_order": text(short(load["origin"]) for load in self.listed("loads", *arguments)),
            "definitions": text(f"[{text(group)}]" if len(group) > 1 else group[0]
                                for group in groups),
        }

    def check_rows(self, linker):
        lines = [line for line in TRUTH.read_text().splitlines() if not line.startswith("#")]
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["linker"] == linker]
        self.assertGreater(len(rows), 40)
        for row in rows:
            with self.subTest(row=row["id"]):
                self.check_row(row, linker, row["target"])

    def check_row(self, row, linker, target):
        expected = {key: row[key] for key in ("catlist", "nlcatlist", "load_order", "definitions")}
        expected["nlclslist"] = set(row["nlclslist"].split()) - {"-"}
        flags = [flag for flag in row["flags"].split() if flag != "-"]
        objects = [self.compile(f"{index}.o", source_of(word), target=target)
                   for index, word in enumerate(row["objects"].split())]
        if "-execute" in flags:
            objects.append(self.compile("main.o", MAIN, target=target))

        told = [flag for flag in flags if "objc" in flag]
        if linker == "lld" and "-objc_category_merging" not in flags:
            told.append("-no_objc_category_merging")
        prediction = ["--linker", linker, *(f"--linker-flag={flag}" for flag in told), *objects]
        self.assertEqual(self.observe(*prediction), expected)
        order = re.findall(r"\w+", row["definitions"])[:-1 if row["class"] == "external" else None]
        for method in "-[C who]", "+[C who]":
            clash = self.clashes(*prediction).get(method, [])
            self.assertEqual(list(map(short, clash)), order if len(order) > 1 else [])

        kind = [] if "-execute" in flags else ["-dylib"]
        self.link("linked", *kind, "-undefined", "dynamic_lookup", *flags, *objects, target=target,
                  linker=linker)
        self.assertEqual(self.observe("linked"), expected)

    def test_ld64_rows(self):
        self.check_rows("ld64")

    def test_lld_rows(self):
        self.check_rows("lld")

    def random_objects(self, generator):
        classes = [f"K{index}" for index in range(5)]
        parents = {name: generator.choice(["NSObject", *classes[:index]])
                   for index, name in enumerate(classes)}
        header = "".join(f"@interface {name} : {parents[name]} @end\n" for name in classes)

        def members():
            return "-who" + " +load" * (generator.random() < 0.35)
        sources = [f"@implementation {name}\n{methods(members())}@end\n" for name in classes]
        sources += [extend(f"{generator.choice([*classes, 'UIView'])}(X{index})", members())
                    for index in range(8)]
        generator.shuffle(sources)
        return [self.compile(f"{index}.o", header + source) for index, source in enumerate(sources)]

    def test_random_archives_link_as_predicted(self):
        for seed in range(5):
            generator = random.Random(seed)
            objects = self.random_objects(generator)
            inputs = [*objects[:2], self.archive(f"first{seed}.a", *objects[2:8]),
                      self.archive(f"second{seed}.a", *objects[8:12]), objects[12]]
            for linker, flags in ("lld", ["-objc_category_merging"]), ("ld64", []):
                with self.subTest(seed=seed, linker=linker):
                    self.link("linked", "-dylib", "-ObjC", *flags, *inputs, linker=linker)
                    for ask in self.loads, self.categories, self.clashes:
                        self.assertEqual(ask("--linker", linker, *inputs), ask("linked"))

    def test_the_current_linker_leaves_a_class_alone_if_a_category_has_load(self):
        """The shapes of UIView and NSObject in Detox, which ld 1230.1 linked."""
        def predict(*words):
            objects = [self.compile(f"{index}.o", source_of(word))
                       for index, word in enumerate(words)]
            notes = " ".join(self.answer("loads", "--linker", "ld-prime", *objects)["notes"])
            return self.observe("--linker", "ld-prime", *objects)["definitions"], "guess" in notes
        self.assertEqual(predict("P1", "L1", "P2", "P3"), ("P3 P2 L1 P1 C", False))
        self.assertEqual(predict("P1", "P2", "P3"), ("[P3 P2 P1] C", False))
        self.assertEqual(predict("C", "P1", "P2"), ("[P2 P1 C]", False))
        self.assertTrue(predict("C", "L1")[1] and predict("C+", "P1")[1])

    def test_a_merged_list_is_named_for_its_categories(self):
        objects = [self.compile(f"{word}.o", source_of(word)) for word in ("C", "P1", "P2")]
        for linker, flags in ("ld64", []), ("lld", ["-objc_category_merging"]):
            data = self.read(self.link("linked", "-dylib", *flags, *objects, linker=linker))
            self.write("linked", re.sub(rb"[-+]\[C", b"$sC", data))  # As Swift names functions.
            self.assertEqual([(fold["name"], fold["into"])
                              for fold in self.answer("categories", "linked")["folded"]],
                             [("P1", "C"), ("P2", "C")])

    def test_warns_where_merging_changes_a_winner(self):
        objects = [self.compile(f"{index}.o", source_of(word))
                   for index, word in enumerate(["C+", "P1", "L1", "P2"])]
        changed = self.findings("--linker", "ld64", *objects, rule="merge-changes-winner")
        self.assertEqual([(finding["name"], finding["winner"]) for finding in changed],
                         [("-[C who]", "C(L1)"), ("+[C who]", "C(L1)")])
        self.assertIn("Without merging C(P2) wins", changed[0]["reason"])
        for linker, inputs in ("none", objects), ("ld64", objects[1:3]):
            changed = self.findings("--linker", linker, *inputs, rule="merge-changes-winner")
            self.assertEqual(changed, [])

    def test_warns_where_merging_changes_the_load_order(self):
        objects = [self.compile("early.o", define("Early", "+load")),
                   self.compile("person.o", define("Person")),
                   self.compile("chat.o", PERSON + extend("Person(Chat)", "+load"))]
        (finding,) = self.findings("--linker", "ld64", *objects)
        self.assertEqual((finding["rule"], finding["name"]),
                         ("merge-changes-load-order", "+[Person(Chat) load]"))
        self.assertIn("after +[Early load]", finding["reason"])
        self.assertEqual(self.findings("--linker", "lld", *objects), [])
        self.assertEqual(names(self.findings("--linker", "ld64", *objects[1:])), [])
