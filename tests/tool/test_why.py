"""`quince why`, and what it calls certain."""

from support import MAIN, PERSON, ToolTest, define, extend


class Why(ToolTest):
    def why(self, *arguments):
        (answer,) = self.answer("why", *arguments)["answers"]
        for key, is_certain in ("certain", True), ("inferred", False):
            answer[key] = " ".join(statement["text"] for statement in answer["statements"]
                                   if statement["certain"] == is_certain)
        return answer

    def test_methods(self):
        self.executable("app", define("Person", "+load -greet -walk") + define("Kid", "", "Person")
                        + extend("Person(Chat)", "+load -greet") + extend("NSObject(Any)", "-any"))
        answer = self.why("app", "-[Person greet]")
        self.assertEqual((answer["verdict"], answer["winner"], answer["shadowed"]),
                         ("clash", "Person(Chat)", ["Person"]))
        self.assertRegex(self.quince("why", "-[Person greet]", "app"), r"winner +Person\(Chat\)")
        answer = self.why("app", "-[Kid walk]")
        self.assertEqual((answer["verdict"], answer["winner"]), ("inherited", "Person"))
        self.assertEqual(self.why("app", "+[Kid any]")["winner"], "NSObject(Any)")
        self.assertIn("+[Person(Chat) load] runs as number 2 of 2",
                      self.why("app", "+[Person load]")["certain"])
        answer = self.why("app", "-[Kid gret]")
        self.assertEqual((answer["verdict"], answer["advice"]),
                         ("undefined", "Did you mean -[Kid greet]?"))
        self.assertEqual(self.why("app", "+[Kid greet]")["advice"], "Did you mean -[Kid greet]?")

    def test_classes(self):
        self.executable("app", define("Base") + define("Person", "+load", "Base") + define("Idle")
                        + define("Host") + extend("Host(Setup)", "+load"))
        for name, verdict, cause in [("Person", "nonlazy", "It has a +load"),
                                     ("Base", "nonlazy", "subclass Person"),
                                     ("Host", "nonlazy", "category Setup"),
                                     ("Idle", "lazy", "waits for a message")]:
            answer = self.why("app", name)
            self.assertEqual(answer["verdict"], verdict)
            self.assertIn(cause, answer["certain"])
        self.assertIn("did you mean 'Person'?", self.refusal("why", "app", "Preson"))
        self.assertIn("is not a name", self.refusal("why", "app", "-[Person]"))

    def puzzle(self):
        objects = [self.compile("person.o", define("Person", "-greet")),
                   self.compile("chat.o", PERSON + extend("Person(Chat)", "+load -chat"))]
        self.executable("app", "", *objects, linker="ld64")
        return objects

    def test_the_vanished_category_with_symbols(self):
        self.puzzle()
        (load,) = self.listed("loads", "app")
        self.assertEqual((load["name"], load["origin"]), ("+[Person load]", "Person(Chat)"))
        answer = self.why("app", "Person(Chat)")
        self.assertEqual((answer["verdict"], answer["inferred"]), ("merged", ""))
        self.assertIn("+load became +[Person load]", answer["certain"])
        self.assertIn("written in Person(Chat)", self.why("app", "Person")["certain"])

    def test_the_vanished_category_once_stripped(self):
        objects = self.puzzle()
        app = self.stripped("app")
        (load,) = self.listed("loads", app)
        self.assertEqual((load["name"], load["origin"]), ("+[Person load]", None))
        self.assertEqual([entry["name"] for entry in self.answer("categories", app)["stray_names"]],
                         ["Chat"])
        answer = self.why(app, "Person(Chat)")
        self.assertEqual(answer["verdict"], "merged")
        self.assertIn('"Chat" is still in app', answer["certain"])
        self.assertIn("list of size 0", answer["certain"])
        self.assertIn("merged it into Person", answer["inferred"])

        self.assertEqual(self.listed("loads", app, *objects)[0]["origin"], "Person(Chat)")
        answer = self.why(app, *objects, "Person(Chat)")
        self.assertIn("It is in chat.o, with a +load", answer["certain"])
        self.assertIn("a +load that it does not declare in person.o", answer["certain"])
        self.assertIn("+load became +[Person load]", answer["inferred"])
        self.assertEqual(self.why(app, "Person(Mail)")["verdict"], "absent")

    def test_objects_alone(self):
        objects = self.puzzle()
        answer = self.why(*objects, "Person(Chat)")
        self.assertEqual(answer["verdict"], "listed")
        self.assertIn("Apple's linker would merge it", answer["inferred"])
        answer = self.why("--linker", "ld64", *objects, "Person(Chat)")
        self.assertEqual(answer["verdict"], "merged")

    def test_lld_names_its_parts(self):
        self.executable("app", extend("UIView(One)", "-one") + extend("UIView(Two)", "-two"),
                        "-objc_category_merging")
        answer = self.why(self.stripped("app"), "UIView(Two)")
        self.assertEqual((answer["verdict"], answer["inferred"]), ("merged", ""))
        self.assertIn("One|Two", answer["certain"])

    def test_left_in_the_archive(self):
        self.archive("libp.a", self.compile("chat.o", PERSON + extend("Person(Chat)", "-chat")))
        self.executable("app", define("Person"), "libp.a")
        for name in "Person(Chat)", "-[Person chat]":
            self.assertIn("-ObjC", self.why("app", "libp.a", name)["advice"])
        self.assertEqual(self.why("app", "libp.a", "Person(Chat)")["verdict"], "unlinked")

    def test_elf_folds_survive_strip(self):
        source = (define("Person", "-greet") + extend("Person(Chat)", "+load -greet")
                  + extend("NSObject(One)", "-one") + extend("NSObject(Two)", "-two") + MAIN)
        self.cc("app", source, "--merge=ld64", "-s")
        self.assertEqual(
            sorted((entry["name"], entry["into"], entry["load"])
                   for entry in self.answer("categories", "app")["folded"]),
            [("Chat", "Person", True), ("Two", "NSObject(One)", False)])
        answer = self.why("app", "Person(Chat)")
        self.assertEqual((answer["verdict"], answer["inferred"]), ("merged", ""))
        self.assertIn("+load became +[Person load]", answer["certain"])
        self.assertIn("-[Person greet] hides the one in Person", answer["certain"])
