"""Writes the source of the workloads that are too large to keep. Each is {file name: text}."""

PER_FILE = 250
PRELUDE = '#import "root.h"\nextern long total;\n'


def _interfaces(numbers: range) -> str:
    """Declares the classes, from the start of the first one's chain of superclasses."""
    return "".join(
        f"@interface C{n} : {f'C{n - 1}' if n % 4 else 'ROOT'} {{ long field{n}; }} @end\n"
        for n in range(numbers.start - numbers.start % 4, numbers.stop)
    )


def _class(n: int) -> str:
    """Five selectors that many classes share and five that only this class has."""
    selectors = [f"shared{(n * 7 + k) % 500}" for k in range(5)]
    selectors += [f"own{n}_{k}" for k in range(5)]
    methods = "".join(f"- (long){s} {{ return {n + k}; }}\n" for k, s in enumerate(selectors))
    load = "+ (void)load { total++; }\n" if n % 100 == 0 else ""
    return f"@implementation C{n}\n{load}{methods}@end\n"


def _category(n: int) -> str:
    methods = "".join(f"- (long)extra{n}_{k} {{ return {k + 1}; }}\n" for k in range(3))
    load = "+ (void)load { total++; }\n" if n % 200 == 50 else ""
    return f"@implementation C{n} (Extra)\n{load}{methods}@end\n"


def _main(declarations: str, body: str) -> str:
    return (
        f"{PRELUDE}#include <stdio.h>\n{declarations}long total;\n"
        f'int main(void) {{\n{body}  printf("%ld\\n", total);\n  return 0;\n}}\n'
    )


def app_classes(count: int) -> dict[str, str]:
    """The body of a large app.

    It has classes of ten methods in chains four deep, a three-method category on every second
    class (in another file than its class), and a +load in 1% of the classes and categories.
    """
    files = {}
    for first in range(0, count, PER_FILE):
        block = range(first, min(first + PER_FILE, count))
        header = PRELUDE + _interfaces(block)
        files[f"classes{first // PER_FILE:03}.m"] = header + "".join(map(_class, block))
        files[f"extras{first // PER_FILE:03}.m"] = header + "".join(map(_category, block[::2]))
    return dict(sorted(files.items()))


def app_main(count: int) -> dict[str, str]:
    """A main that messages 1% of the app's classes and prints app_checksum(count)."""
    used = range(2, count, 100)
    declarations = "".join(
        _interfaces(range(n, n + 1))
        + f"@interface C{n} (Use) - (long)own{n}_0; - (long)extra{n}_0; @end\n"
        for n in used
    )
    body = "".join(
        f"  {{ C{n} *o = [[C{n} alloc] init]; total += [o own{n}_0] + [o extra{n}_0];"
        " [o release]; }\n"
        for n in used
    )
    return {"main.m": _main(declarations, body)}


def app_checksum(count: int) -> int:
    loads = len(range(0, count, 100)) + len(range(50, count, 200))
    return loads + sum((n + 5) + 1 for n in range(2, count, 100))


def pings(count: int) -> dict[str, str]:
    """Reaches each class through a class reference, since a look-up by name would realize it."""
    sends = "".join(f"  [C{n} ping];\n" for n in range(count))
    return {
        "pings.m": f'#import "probe.h"\n{_interfaces(range(count))}'
        f"const int class_count = {count};\nvoid ping_every_class(void) {{\n{sends}}}\n"
    }


def plugin(count: int) -> dict[str, str]:
    """A three-method category on each of the app's first classes."""
    methods = "".join(f"- (long)plugged{k} {{ return {k + 1}; }}\n" for k in range(3))
    categories = "".join(f"@implementation C{n} (Plugin)\n{methods}@end\n" for n in range(count))
    return {"plugin.m": PRELUDE + _interfaces(range(count)) + categories}


def crowded_class(count: int) -> dict[str, str]:
    """One class with `count` categories, and a main that prints their number."""
    categories = "".join(
        f"@implementation C0 (Part{n})\n- (long)part{n} {{ return {n}; }}\n@end\n"
        for n in range(1, count + 1)
    )
    declarations = _interfaces(range(1)) + "@implementation C0\n@end\n" + categories
    return {"main.m": _main(declarations, f"  total = [[[C0 alloc] init] part{count}];\n")}
