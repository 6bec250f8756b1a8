"""What `quince swizzles` reads from code, and what the other commands make of it."""

import json
import os
import re
import subprocess

import swizzlers
from swizzlers import PRELUDE, define_class
from support import IOS, MAIN, QUINCE, ToolTest, names

MAC = "x86_64-apple-macos12"
APPLICATION = "@interface UIApplication : NSObject @end\n"
VIEW = define_class("View", ["draw", "layOut"])


def hook(vendor, when="load"):
    return f"""{APPLICATION}@implementation UIApplication ({vendor})
        - (void){vendor}_sendEvent:(id)event {{}}
        + (void){when} {{ method_exchangeImplementations_(METHOD(self, @selector(sendEvent:)),
                                             METHOD(self, @selector({vendor}_sendEvent:))); }}
        @end\n"""


def replace(cls, selector):
    return f"method_setImplementation_(METHOD({cls}, {selector}), hook);"


class SwizzleTest(ToolTest):
    def object(self, name, source, *flags, target=IOS):
        return self.compile(name, PRELUDE + source, *flags, target=target)

    def dylib(self, name, source, *arguments, flags=("-O2",), target=IOS):
        return self.link(name, "-dylib", "-install_name", f"@rpath/{name}", "-undefined",
                         "dynamic_lookup", self.object("part.o", source, *flags, target=target),
                         *arguments, target=target)

    def app(self, name, source, *arguments):
        return self.link(name, "-undefined", "dynamic_lookup", "-rpath", "@executable_path",
                         self.object("main.o", f"{source}\n{MAIN}", "-O2"), *arguments)

    def swizzles(self, *paths):
        return self.listed("swizzles", *paths)

    def found(self, source, *flags):
        """The names, which must be the same on both processors, optimized or not."""
        lists = [sorted(set(names(self.swizzles(self.object("a.o", source, level, *flags,
                                                            target=target)))))
                 for target in (IOS, MAC) for level in ("-O0", "-O2")]
        self.assertEqual(lists[1:], lists[:-1])
        return lists[0]


class Generated(SwizzleTest):
    def when(self, *paths):
        answer = self.answer("swizzles", *paths)
        self.assertTrue(answer["complete"], answer["notes"])
        return {swizzle["name"]: swizzle["at_launch"] for swizzle in answer["swizzles"]}

    def test_the_list_is_what_a_run_does(self):
        for seed, flags in enumerate(["-O0", "-O1 -fobjc-arc", "-O2 -s", "-Os -fuse-ld=lld -fplt",
                                      "-O0 -fobjc-arc --merge=off"]):
            with self.subTest(seed=seed, flags=flags):
                source, expected = swizzlers.generate(seed)
                self.quince("cc", "-w", *flags.split(), self.write("a.m", source), "-o", "app",
                            "-framework", "Foundation")
                self.quince("trace", "--format", "json", "-o", "trace.json", "--", "./app")
                trace = json.loads(self.read("trace.json"))
                events = [event for step in [trace, *trace["loads"]] for event in step["swizzles"]]
                events.sort(key=lambda event: event["start_microseconds"])
                # An exchange changes the stand-in too, and new classes get methods of their own.
                seen = {event["name"]: not event["after_main"] for event in events
                        if not re.search(r"\[New| my_", event["name"])}
                self.assertEqual(seen, expected)
                self.assertEqual(self.when("app"), seen)
                self.assertEqual([s["name"] for s in self.swizzles("app") if s["at_launch"]],
                                 [name for name, is_at_launch in seen.items() if is_at_launch])

    def test_each_kind_of_file_gives_the_same_list(self):
        builds = [(IOS, "-O0 -fobjc-arc"), (IOS, "-Oz -fobjc-arc"), (IOS, "-O2"), (MAC, "-O0"),
                  (MAC, "-O3 -fobjc-arc")]
        for seed, (target, flags) in enumerate(builds, 10):
            with self.subTest(seed=seed, target=target, flags=flags):
                source, expected = swizzlers.generate(seed)
                made = self.compile("a.o", source, *flags.split(), target=target)
                app = self.link("app", made, "-undefined", "dynamic_lookup", target=target)
                for path in made, self.archive(f"lib{seed}.a", made), app, self.stripped(app):
                    self.assertEqual(self.when(path), expected, path)

    def test_elf_objects_and_aarch64(self):
        source, expected = swizzlers.generate(20)
        self.write("a.m", source)
        for flags in ["-O2 -c", "-Oz --target=aarch64-linux-gnu -c",
                      "-O2 --target=aarch64-linux-gnu -mbranch-protection=standard -shared -s"]:
            with self.subTest(flags=flags):
                self.quince("cc", "-w", *flags.split(), "a.m", "-o", "made")
                self.assertEqual(self.when("made"), expected)

    def test_signed_pointers(self):
        source, expected = swizzlers.generate(21)
        made = self.compile("a.o", source, "-O2", "-fptrauth-calls", "-fptrauth-returns",
                            target="arm64e-apple-ios15")
        self.assertRegex(self.output("llvm-objdump-19", "-d", made), "retab")
        self.assertEqual(self.when(made), expected)


class Idioms(SwizzleTest):
    def test_what_is_computed_is_listed_as_unknown(self):
        self.assertEqual(self.found(VIEW + f"""
            void by_class(id object) {{ {replace("object_getClass_(object)", "@selector(draw)")} }}
            void by_name(void) {{ {replace("[View class]", 'sel_registerName_(getenv_("N"))')} }}
            void by_method(Method method) {{ method_setImplementation_(method, hook); }}"""),
                         ["-[? ?]", "-[? draw]", "-[View ?]"])

    def test_branches_keep_their_classes_and_selectors_together(self):
        self.assertEqual(self.found(f"""void f(int which) {{
            Class cls; SEL sel;
            switch (which) {{
            case 0: cls = objc_getClass_("A"); sel = @selector(a); break;
            case 1: cls = objc_getClass_("B"); getenv_("1"); sel = @selector(b); break;
            case 2: getenv_("2"); cls = objc_getClass_("C"); sel = @selector(c); break;
            case 3: cls = objc_getClass_("D"); sel = sel_registerName_("d"); break;
            case 4: sel = sel_registerName_("e"); cls = objc_getClass_("E"); break;
            default: return;
            }}
            {replace("cls", "sel")} }}"""), [f"-[{c.upper()} {c}]" for c in "abcde"])

    def test_a_flag_that_a_callee_may_set_settles_no_branch(self):
        self.assertEqual(self.found(VIEW + f"""void look(int *), run(void (^)(void));
            void f(void) {{
                int pair[2] = {{0, 0}}; look(pair);
                if (pair[1]) {replace("[View class]", "@selector(draw)")}
                __block int flag = 0; run(^{{ flag = 1; }});
                if (flag) {replace("[View class]", "@selector(layOut)")} }}"""),
                         ["-[View draw]", "-[View layOut]"])

    def test_an_object_that_a_block_may_set_is_unknown(self):
        self.assertEqual(self.found(f"""void run(void (^)(void));
            void f(void) {{
                __block id name = @"Old", object = 0; run(^{{ name = @"New"; object = name; }});
                {replace("NSClassFromString_(name)", "@selector(a)")}
                {replace("object_getClass_(object)", "@selector(b)")} }}""", "-fobjc-arc"),
                         ["-[? a]", "-[? b]"])

    def test_an_instance_may_not_be_of_the_class_that_it_seems(self):
        """It is of a cluster, or its class is a helper with a property named `class`."""
        self.assertEqual(self.found(f"""@interface Helper : NSObject @property Class class; @end
            @implementation Helper
            - (void)hook {{ {replace("self.class", "@selector(a)")} }} @end
            void f(void) {{ {replace("object_getClass_([NSArray new])", "@selector(b)")} }}"""),
                         ["-[? a]", "-[? b]"])

    def test_an_object_keeps_what_it_was_made_with(self):
        source = f"""void keep(id); id kept(void);
            @interface Hook : NSObject @end @implementation Hook {{ Class _class; SEL _selector; }}
            - (id)initWith:(Class)cls selector:(SEL)sel {{
                self = [super init]; _class = cls; _selector = sel; return self; }}
            - (void)apply {{ {replace("_class", "_selector")} }}
            - (void)also:(SEL)sel {{ {replace("_class", "sel")} }} MORE @end
            void make(void) {{
                keep([[Hook alloc] initWith:objc_getClass_("A") selector:@selector(a)]);
                keep([[Hook alloc] initWith:objc_getClass_("B") selector:@selector(b)]); }}
            void use(void) {{ [kept() apply]; [kept() also:@selector(c)]; }}"""
        self.assertEqual(self.found(source.replace("MORE", "")), ["-[? c]", "-[A a]", "-[B b]"])
        changed = source.replace("MORE", "- (void)moveTo:(Class)cls { _class = cls; }")
        self.assertEqual(self.found(changed), ["-[? a]", "-[? b]", "-[? c]"])

    def test_a_dictionary_keeps_its_pairs_together(self):
        self.assertEqual(self.found(f"""void f(void) {{
            [@{{@"A": @"a", @"B": @"b"}} enumerateKeysAndObjectsUsingBlock:
                ^(id key, id value, signed char *stop) {{
                {replace("NSClassFromString_(key)", "NSSelectorFromString_(value)")} }}]; }}"""),
                         ["-[A a]", "-[B b]"])

    def test_literals_that_the_compiler_laid_out(self):
        literals = """extern char dictionary[] asm("_OBJC_CLASS_$_NSConstantDictionary");
            extern char array[] asm("_OBJC_CLASS_$_NSConstantArray");
            static const id keys[] = {@"View", @"Button"}, values[] = {@"a", @"b"};
            static void *const pairs[] = {dictionary, (void *)1, (void *)2, keys, values};
            static void *const list[] = {array, (void *)2, values};"""
        self.assertEqual(self.found(literals + f"""void f(void) {{
            for (id key in (id)pairs)
                {replace("NSClassFromString_(key)", "NSSelectorFromString_(((id)pairs)[key])")}
            for (id name in (id)list)
                {replace('objc_getClass_("Any")', "NSSelectorFromString_(name)")} }}"""),
                         ["-[Any a]", "-[Any b]", "-[Button b]", "-[View a]"])

    def test_a_method_is_no_stand_in_for_its_namesake(self):
        source = define_class("Proxy", ["draw"]) + """void f(id object) {
            Method plain = METHOD(objc_getClass_("UIView"), @selector(draw));
            class_replaceMethod_(object_getClass_(object), @selector(draw),
                                 method_getImplementation_(plain), "v@:"); }"""
        self.assertEqual(self.found(source), ["-[? draw]"])

    def test_a_numbered_symbol_is_no_name(self):
        made = self.object("a.o", f"""APART void f(void) asm("l339");
            void f(void) {{ {replace('objc_getClass_("A")', "@selector(a)")} }}""")
        self.assertRegex(self.swizzles(made)[0]["by"], "^0x")

    def test_an_inherited_method_is_changed_where_it_is_defined(self):
        self.assertEqual(self.found(VIEW + f"""
            @interface Button : View @end @implementation Button @end
            void f(void) {{ {replace("[Button class]", "@selector(draw)")} }}
            Code old;
            void g(void) {{
                old = method_getImplementation_(METHOD([Button class], @selector(layOut)));
                class_addMethod_([Button class], @selector(layOut), hook, "v@:"); }}"""),
                         ["-[Button layOut]", "-[View draw]"])

    def test_two_methods_of_which_neither_stands_in_are_both_listed(self):
        self.assertEqual(self.found(VIEW + """void f(void) { method_exchangeImplementations_(
            METHOD([View class], @selector(draw)), METHOD([View class], @selector(layOut))); }"""),
                         ["-[View draw]", "-[View layOut]"])

    def test_a_known_wrapper_that_is_not_among_the_inputs(self):
        self.assertEqual(self.found(APPLICATION + """
            @interface RSSwizzle : NSObject @end
            void f(void) {
                [RSSwizzle swizzleInstanceMethod:@selector(a) inClass:[UIApplication class]
                                   newImpFactory:0 mode:0 key:0];
                [UIApplication jr_swizzleClassMethod:@selector(b) withClassMethod:@selector(x_b)
                                               error:0];
                [UIApplication aspect_hookSelector:@selector(c) withOptions:0 usingBlock:0 error:0];
            }"""), ["+[UIApplication b]", "-[UIApplication a]", "-[UIApplication c]"])

    def test_a_wrapper_in_another_image_or_member(self):
        wrapper = f"""void patch(Class cls, SEL sel) {{ {replace("cls", "sel")} getenv_("A"); }}
            @implementation NSObject (Patch) + (void)patch:(SEL)sel {{ patch(self, sel); }} @end"""
        user = APPLICATION + """void patch(Class, SEL);
            @implementation UIApplication (Sdk)
            + (void)load { patch(self, @selector(a)); [self patch:@selector(b)]; } @end"""
        library = self.dylib("libPatch.dylib", wrapper)
        archives = [self.archive("libUser.a", self.object("user.o", user, "-O2")),
                    self.archive("libPatch.a", self.object("patch.o", wrapper, "-O2"))]
        for paths, owner in ([self.app("App", user, library)], "App"), (archives, "libUser.a"):
            self.assertEqual([(s["name"], s["by"], s["owner"], s["at_launch"])
                              for s in self.swizzles(*paths)],
                             [(f"-[UIApplication {selector}]", "+[UIApplication(Sdk) load]", owner,
                               True) for selector in "ab"])

    def test_a_block_that_is_kept_for_later_is_not_at_launch(self):
        made = self.object("a.o", VIEW + f"""void dispatch_async(void *, void (^)(void));
            @implementation View (Sdk) + (void)load {{
                dispatch_async(0, ^{{ {replace("self", "@selector(draw)")} }}); }} @end""", "-O2")
        (swizzle,) = self.swizzles(made)
        self.assertEqual((swizzle["name"], swizzle["by"], swizzle["at_launch"]),
                         ("-[View draw]", "+[View(Sdk) load]", False))

    def test_as_swift_calls_the_runtime(self):
        """Its class comes from a caching accessor, and its strings are small or biased."""
        made = self.compile("a.o", r"""
            .text
            accessor: stp x29, x30, [sp, #-32]!
                str x19, [sp, #16]
                mov x19, x1
                ldr x0, [x1]
                cbnz x0, 1f
                ldr x0, [x2]
                bl _objc_opt_self
                bl _swift_getObjCClassMetadata
                stlr x0, [x19]
            1:  ldr x19, [sp, #16]
                ldp x29, x30, [sp], #32
                ret
            .macro swizzle
                bl "_$s10ObjectiveC8SelectorVyACSScfC"
                mov x1, x0
                mov x0, x20
                bl _class_getInstanceMethod
                bl _method_setImplementation
            .endm
            install: stp x29, x30, [sp, #-16]!
                adrp x1, cache@PAGE
                add x1, x1, cache@PAGEOFF
                adrp x2, reference@PAGE
                add x2, x2, reference@PAGEOFF
                bl accessor
                bl _swift_getObjCClassFromMetadata
                mov x20, x0
                mov x0, #0x7264
                movk x0, #0x7761, lsl #16
                mov x1, #0xe400000000000000
                swizzle
                mov x0, #0x15
                movk x0, #0xd000, lsl #48
                adrp x8, name@PAGE
                add x8, x8, name@PAGEOFF
                sub x8, x8, #32
                orr x1, x8, #0x8000000000000000
                swizzle
                ldp x29, x30, [sp], #16
                ret
            .cstring
            name: .asciz "viewDidLayoutSubviews"
            .section __DATA,__objc_classrefs
            .p2align 3
            reference: .quad _OBJC_CLASS_$_UIViewController
            .zerofill __DATA,__bss,cache,8,3
            .subsections_via_symbols""", language="assembler")
        self.assertEqual(names(self.swizzles(made)),
                         ["-[UIViewController draw]", "-[UIViewController viewDidLayoutSubviews]"])


class Limits(SwizzleTest):
    def test_recursion_ends(self):
        self.assertEqual(self.found(VIEW + f"""void odd(Class, SEL, int);
            APART void even(Class cls, SEL sel, int n) {{
                if (getenv_("A")) odd(cls, sel, n); {replace("cls", "sel")} }}
            APART void odd(Class cls, SEL sel, int n) {{ even(cls, sel, n + 1); getenv_("B"); }}
            void start(void) {{ even([View class], @selector(draw), 0); }}"""),
                         ["-[? ?]", "-[View draw]"])

    def assert_limited(self, source, words):
        answer = self.answer("swizzles", self.object("a.o", VIEW + source, "-O0"))
        self.assertIn("-[? ?]", names(answer["swizzles"]))
        self.assertFalse(answer["complete"])
        self.assertRegex(" ".join(answer["notes"]), words)

    def test_too_deep_a_chain_is_reported(self):
        chain = "".join(f"void f{n + 1}(Class c, SEL s) {{ f{n}(c, s); }}\n" for n in range(20))
        self.assert_limited(f"void f0(Class c, SEL s) {{ {replace('c', 's')} }}\n{chain}"
                            "void start(void) { f20([View class], @selector(draw)); }",
                            "only 16 calls")

    def test_too_many_ways_are_reported(self):
        chain = "".join(f"void f{n + 1}(Class c, SEL s) {{ {f'f{n}(c, s); ' * 8} }}\n"
                        for n in range(12))
        self.assert_limited(f"void f0(Class c, SEL s) {{ {replace('c', 's')} }}\n{chain}"
                            "void start(void) { f12([View class], @selector(draw)); }",
                            "more work than is allowed")

    def test_code_that_cannot_be_read_is_no_empty_answer(self):
        made = self.object("a.o", hook("Sdk"), target="armv7-apple-ios9")
        self.assertIn("armv7 code cannot be read", self.refusal("swizzles", made))
        self.assertIn("armv7 code cannot be read", self.quince("check", made))


class Fuzz(SwizzleTest):
    def test_damaged_code_is_survived(self):
        for seed, level in enumerate(["-O0", "-O2", "-Oz"] * 2):
            target = (IOS, MAC)[seed % 2]
            made = self.compile(f"seeds/{seed}.o", swizzlers.generate(seed, 5)[0], level,
                                target=target)
            self.link(f"seeds/{seed}", made, "-undefined", "dynamic_lookup", "-x", target=target)
        fuzzer = QUINCE.parent.parent / "tests/tool/fuzz-readers"
        seconds = os.environ.get("QUINCE_FUZZ_SECONDS")
        length = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", "-runs=400"]
        result = subprocess.run(
            [fuzzer, *length, "-timeout=100", f"-artifact_prefix={fuzzer.parent}/", "seeds"],
            cwd=self.folder, capture_output=True, text=True, errors="replace")
        self.assertEqual(result.returncode, 0, result.stderr[-6000:])
        print(*result.stderr.splitlines()[-2:], sep="\n")


class Commands(SwizzleTest):
    def vendors(self):
        return self.app("App", "", self.dylib("libA.dylib", hook("A")),
                        self.dylib("libB.dylib", hook("B")))

    def test_the_answer(self):
        app = self.vendors()
        first, second = self.swizzles(app)
        self.assertEqual(first, {
            "name": "-[UIApplication sendEvent:]", "image": "libA.dylib", "owner": "libA.dylib",
            "by": "+[UIApplication(A) load]", "at_launch": True, "process": "App",
            "class": "UIApplication", "selector": "sendEvent:", "other_classes": False,
            "with": "A_sendEvent:", "through": "method_exchangeImplementations",
            "reached_from": "+[UIApplication(A) load]", "position": 1})
        self.assertEqual(second["owner"], "libB.dylib")
        self.assertIn("2 swizzles, 2 of them at launch", self.quince("swizzles", app))
        self.assertIn("| `-[UIApplication sendEvent:]` | libB.dylib |",
                      self.quince("swizzles", "--format", "markdown", app).replace("\\", ""))

    def test_two_owners_clash_and_one_does_not(self):
        (finding,) = self.findings(self.vendors())
        self.assertEqual((finding["rule"], finding["name"]),
                         ("swizzle-clash", "-[UIApplication sendEvent:]"))
        self.assertRegex(finding["reason"], "libA.dylib.*libB.dylib, in that order")
        both = hook("A") + hook("B").replace(APPLICATION, "")
        self.assertEqual(self.findings(self.dylib("libOne.dylib", both)), [])

    def test_the_app_s_delegate_is_one_class_and_all_clashes_are_one_block(self):
        def vendor(name, *selectors):
            return self.dylib(f"lib{name}.dylib", "void start(id object) {" + "".join(
                replace("object_getClass_(object)", f"@selector({selector})")
                for selector in selectors) + "}")

        token, center = "application:didRegisterWithToken:", "userNotificationCenter:didReceive:"
        libraries = (vendor("A", token, "tableView:didSelect:"),
                     vendor("B", token, center, "tableView:didSelect:"), vendor("C", center))
        self.assertEqual([(found["name"], found["settled"]) for found in self.findings(*libraries)],
                         [(f"-[? {token}]", False), (f"-[? {center}]", False)])
        self.assertRegex(self.quince("check", *libraries, status=1),
                         r"\[2 swizzle-clash\]\n.*libA.dylib and libB.dylib\n"
                         r".*libB.dylib and libC.dylib\n")

    def test_one_vendor_s_modules_share_the_delegate(self):
        def module(name):
            return self.dylib(f"lib{name}.dylib", f"""@interface {name} : NSObject @end
                @implementation {name} + (void)hook:(Class)cls {{
                {replace("cls", "@selector(applicationDidBecomeActive:)")} }} @end""")

        self.assertEqual(self.findings(module("ABCAuth"), module("ABCPush")), [])
        self.assertEqual(len(self.findings(module("ABCAuth"), module("XYZPush"))), 1)

    def test_a_swizzle_of_what_a_category_replaces(self):
        source = VIEW + f"""void f(void) {{ {replace("[View class]", "@selector(draw)")} }}"""
        category = "@interface View : NSObject @end @implementation View (New) - (void)draw {} @end"
        made = self.object("a.o", source), self.object("b.o", category)
        (finding,) = self.findings(*made, rule="swizzle-clash")
        self.assertEqual(finding["name"], "-[View draw]")
        self.assertIn("View(New)", finding["reason"])
        self.assertEqual(self.findings(made[0]), [])

    def test_super_load(self):
        child = """@interface Child : View @end
            @implementation Child + (void)load { [super load]; } @end\n"""
        parent = "@implementation View (Hook) + (void)load {} @end\n"
        for app in (self.app("App", VIEW + parent + child),
                    self.cc("app", PRELUDE + VIEW + parent + child + MAIN, "-O2", "--merge=off")):
            (finding,) = self.findings(app, rule="super-load")
            self.assertEqual(finding["name"], "+[Child load]")
            self.assertIn("+[View(Hook) load]", finding["reason"])
        self.assertEqual(self.findings(self.app("Harmless", VIEW + child)), [])

    def test_why_tells_the_swizzles_in_launch_order(self):
        said = self.quince("why", self.vendors(), "-[UIApplication sendEvent:]")
        self.assertRegex(said, r"(?s)swizzle it in 2 places.*UIApplication\(A\).*A_sendEvent:"
                               r".*UIApplication\(B\)")

    def test_an_update_that_adds_one_fails_the_diff(self):
        self.quince("baseline", self.dylib("libSdk.dylib", hook("A", "start")), "-o", "old.json")
        self.quince("diff", "old.json", self.stripped("libSdk.dylib"))
        self.dylib("libSdk.dylib", hook("A", "start") +
                   f"void f(void) {{ {replace('[UIApplication class]', '@selector(b)')} }}")
        answer = self.answer("diff", "old.json", "libSdk.dylib", status=1)
        self.assertEqual(names(answer["added"]["swizzles"]), ["-[UIApplication b]"])

    def test_what_each_step_does(self):
        app = self.app("App", hook("A") + VIEW + """
            void *dlopen(const char *, int); int objc_getClassList(void *, int);
            int socket(int, int, int);
            void dispatch_async(void *, void (^)(void)); int access(const char *, int);
            @implementation View (Slow)
            + (void)initialize { dlopen("x", 0); }
            - (void)scan { objc_getClassList(0, 0); } @end
            __attribute__((constructor)) static void start(void) {
                access("x", 0); [[View new] scan]; dispatch_async(0, ^{ socket(0, 0, 0); }); }""")
        answer = self.answer("loads", "-v", app)
        self.assertEqual(answer["loads"][0]["does"]["swizzles"], ["-[UIApplication sendEvent:]"])
        does = answer["initializers"][0]["does"]
        self.assertEqual((does["swizzles"], does["messages"]), ([], ["View"]))
        self.assertEqual(does["reaches"], {"file": "access", "thread": "dispatch_async",
                                           "dlopen": "dlopen", "class-list": "objc_getClassList"})
        self.assertIn("messages View; uses files (access)", self.quince("loads", "-v", app))
