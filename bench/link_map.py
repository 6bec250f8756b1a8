#!/usr/bin/env python3
"""Measures `quince loads --link-map` on a stripped library, with maps of growing size."""

import json
import subprocess
from pathlib import Path

import page
from tool import LINK, Workshop

FUNCTIONS_IN_AN_ARCHIVE = 100_000
NAME = "f" * 210  # As long as a name in C++ or Swift, for a line of 250 bytes.


def archive(folder: Path, number: int) -> Path:
    """A static library of many small functions, the last of which is an initializer."""
    path = folder / f"libpart{number}.a"
    if not path.exists():
        names = [f"_{NAME}{number}_{index}" for index in range(FUNCTIONS_IN_AN_ARCHIVE)]
        source = ("".join(f"{name}: ret\n" for name in names)
                  + f".mod_init_func\n.p2align 3\n.quad {names[-1]}\n.subsections_via_symbols\n")
        member = folder / "part.o"
        subprocess.run(["clang-19", "-target", "arm64-apple-ios15", "-c", "-x", "assembler", "-",
                        "-o", member], input=source, text=True, check=True)
        subprocess.run(["llvm-ar-19", "--format=darwin", "qcs", path, member], check=True)
    return path


def row(shop: Workshop, count: int) -> str:
    archives = [archive(shop.folder, number) for number in range(count)]
    library, link_map = shop.folder / "mapped.dylib", shop.folder / "mapped.map"
    subprocess.run([*LINK, "-x", "-all_load", *archives, "-map", link_map, "-o", library],
                   check=True)
    command = [shop.quince, "loads", str(library), "--link-map", str(link_map)]
    answer = json.loads(subprocess.check_output([*command, "--format=json"]))
    if [step["owner"] for step in answer["initializers"]] != [path.name for path in archives]:
        raise SystemExit(f"bench: quince loads has the wrong owners for {library}")
    (cost,) = shop.measure([command])
    size = link_map.stat().st_size / 1e6
    return (f"| {size:.0f} | {count * FUNCTIONS_IN_AN_ARCHIVE:,} | {cost.milliseconds:.0f} | "
            f"{cost.milliseconds / size:.1f} | {cost.mebibytes:.0f} |")


def main() -> None:
    parser = page.new_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="timed runs with each map")
    arguments = parser.parse_args()
    shop = Workshop(page.build_folder(arguments), max(1, arguments.rounds))
    text = "\n".join(["| Link map, MB | Functions | ms | ms for each MB | Peak MiB |",
                      "|--:|--:|--:|--:|--:|", *(row(shop, count) for count in (1, 2, 4))])
    page.publish(__file__, text, arguments)


if __name__ == "__main__":
    main()
