"""Equal string literals in one image are one object."""

from support import AARCH64, LINKERS, LinkTest

# Two differ only behind a zero, and two have the same bytes in different encodings.
TEXTS = ["key", "", "café", r"a\0b", r"a\0c", "扡", "ab", "key "]
LIST = ", ".join(f'@"{text}"' for text in TEXTS)
CLASS = "@interface NSConstantString : NSObject\n@end\n"


def lister(name, texts):
    """Gives the literals from code, and from data."""
    cases = "".join(f'case {TEXTS.index(text)}: return @"{text}";\n' for text in texts)
    return (f"{CLASS}id {name}_data[] = {{{LIST}}};\n"
            f"id {name}(int index) {{ switch (index) {{ {cases} }} return 0; }}")


# The class of literals is of no interest here, so Foundation is not needed.
MAIN = CLASS + f"""
void *__CFConstantStringClassReference[8];
@implementation NSConstantString
@end
id first(int), second(int);
extern id first_data[], second_data[];
int main(void) {{
    id volatile own[] = {{{LIST}}};
    for (int i = 0; i < {len(TEXTS)}; i++) {{
        int equal = 0;
        for (int k = 0; k < {len(TEXTS)}; k++)
            equal += (own[i] == first(k)) + (own[i] == second(k)) + (own[i] == first_data[k]) +
                     (own[i] == second_data[k]);
        int *words = (int *)second(i);
        int is_cf = *(void **)words == __CFConstantStringClassReference;
        printf("%d:%d ", equal, words[is_cf ? 6 : 4]);
    }}
}}"""
EXPECTED = "4:3 4:0 4:4 4:3 4:3 4:1 4:2 4:4 "


class Literals(LinkTest):
    def objects(self, *flags):
        return [self.compile(name, text, "-w", *flags) for name, text in (
            ("main", MAIN), ("first", lister("first", TEXTS)),
            ("second", lister("second", TEXTS[::-1])))]

    def test_with_each_linker_and_from_an_archive(self):
        main, *others = self.objects("-O2")
        self.archive("lib.a", *others)
        for linker in LINKERS:
            self.assertEqual(self.build_and_run(main, *others, linker, "--merge=off"), EXPECTED)
            self.assertEqual(self.build_and_run(main, "lib.a", linker, "-Wl,--gc-sections"),
                             EXPECTED)
        self.cc("-r", *others, "-o", "part.o")
        self.assertEqual(self.build_and_run(main, "part.o"), EXPECTED)

    def test_however_they_were_compiled(self):
        for flags in (["-g"], ["-O3", AARCH64], ["-O2", "-flto"], ["-O2", "-flto=thin"],
                      ["-O1", "-fsanitize=address"], ["-O2", "-mcmodel=large"]):
            with self.subTest(flags=flags):
                self.assertEqual(self.build_and_run(*self.objects(*flags), *flags), EXPECTED)

    def test_the_form_that_modules_get(self):
        plain = "-fno-constant-cfstrings"
        in_bytes = "4:3 4:0 4:5 4:3 4:3 4:3 4:2 4:4 "
        for flags in ["-O2"], ["-O2", AARCH64], ["-O2", "-flto"], ["-O2", "-fsanitize=address"]:
            with self.subTest(flags=flags):
                self.assertEqual(self.build_and_run(*self.objects(plain, *flags), *flags), in_bytes)
        objects = self.objects("-O2", plain, "-fsanitize=address")
        self.compile("main", MAIN, "-w")
        self.assertEqual(self.build_and_run(*objects, "-fsanitize=address"), EXPECTED)

    def test_a_table_that_cannot_be_told_apart_keeps_its_literals(self):
        objects = self.objects("-O2", "-fno-constant-cfstrings", "-fno-data-sections")
        self.assertEqual(self.build_and_run(*objects), "0:3 0:0 0:5 0:3 0:3 0:3 0:2 0:4 ")
