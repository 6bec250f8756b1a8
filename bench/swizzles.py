#!/usr/bin/env python3
"""Measures `quince swizzles` beside `llvm-objdump -d`; docs/performance.md gives the method."""

import os
import subprocess
import sys
from pathlib import Path

import page
from tool import SDK, Workshop

TARGET = 0.1
PRELUDE = """void *class_getInstanceMethod(Class, SEL); Class objc_getClass(const char *);
void method_setImplementation(void *, void *), work(int);
static void patch(Class cls, SEL sel) {
    method_setImplementation(class_getInstanceMethod(cls, sel), patch);
}
"""


def swizzler(shop: Workshop, functions: int) -> Path:
    """An unoptimized object in which one function in ten swizzles through a helper."""
    source = PRELUDE + "".join(
        f"void f{n}(int x) {{ if (x) work({n}); "
        + (f'patch(objc_getClass("C{n}"), @selector(m{n}));' if n % 10 == 0 else "") + "}\n"
        for n in range(functions))
    path = shop.folder / f"swizzler{functions}.o"
    subprocess.run(["clang-19", "-w", "-target", "arm64-apple-ios15", f"-I{SDK}", "-c", "-x",
                    "objective-c", "-", "-o", path], input=source, text=True, check=True)
    answer = subprocess.check_output([shop.quince, "swizzles", path], text=True)
    if f"{functions // 10} swizzles" not in answer:
        raise SystemExit(f"bench: quince swizzles miscounts {path}")
    return path


def row(shop: Workshop, title: str, path: Path, has_target: bool) -> str:
    peer, own = shop.measure([["llvm-objdump-19", "-d", "--arch=arm64", str(path)],
                              [shop.quince, "swizzles", "--arch=arm64", str(path)]])
    share = own.milliseconds / peer.milliseconds
    target = f"{TARGET}, {'met' if share <= TARGET else 'missed'}" if has_target else ""
    return (f"| {title} | {peer.milliseconds:.0f} | {own.milliseconds:.0f} | {own.mebibytes:.0f} | "
            f"{share:.3f} | {target} |")


def main() -> None:
    parser = page.new_parser(__doc__)
    parser.add_argument("--corpus", type=Path,
                        help="a folder of Mach-O files, of which the largest is measured "
                             "(default: those that the tests fetched, if they did)")
    parser.add_argument("--rounds", type=int, default=3, help="timed runs of each command")
    arguments = parser.parse_args()
    build = page.build_folder(arguments)
    shop = Workshop(build, max(1, arguments.rounds))
    rows = ["| File | `llvm-objdump -d`, ms | `swizzles`, ms | Its peak MiB | Share | Target |",
            "|---|--:|--:|--:|--:|---|"]
    shipped = list((arguments.corpus or build / "fetched/corpus").glob("*"))
    if shipped:
        path = max(shipped, key=os.path.getsize)
        rows.append(row(shop, f"{path.name}, {path.stat().st_size / 1e6:.0f} MB", path, True))
    else:
        print("bench: no shipped files to measure; see --corpus", file=sys.stderr)
    rows += [row(shop, f"{size:,} generated functions", swizzler(shop, size), False)
             for size in (4_000, 40_000)]
    text = "\n".join(rows)
    page.publish(__file__, text, arguments)


if __name__ == "__main__":
    main()
