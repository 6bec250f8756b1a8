"""The runtimes that are compared, and how to compile for each."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

QUINCE = "Quince"
UNMERGED = "Quince, `--merge=off`"
PLAIN_LINK = "Quince, plain clang"
GCC = "GCC"


@dataclass(frozen=True)
class Runtime:
    name: str
    folder: str
    compiler: tuple[str, ...]
    compile_flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    plugin_flag: str = "-shared"
    objects_of: "Runtime | None" = None  # Another, whose objects this one only links.
    link_inputs: tuple[Path, ...] = ()  # A change to one of these calls for a new link.


def is_peer(name: str) -> bool:
    return name not in (QUINCE, UNMERGED, PLAIN_LINK)


def quince_runtimes(build: Path) -> list[Runtime]:
    """Quince with its default flags; then its objects linked unmerged, and with no link step."""
    tool = build / "bin/quince"
    compiler = (str(tool), "cc")
    start, library = (build / "lib/quince/x86_64" / name
                      for name in ("start.o", "libobjc-quince.so"))
    plain = (os.environ.get("QUINCE_CLANG") or "clang",)
    quince = Runtime(QUINCE, "quince", compiler, plugin_flag="-bundle",
                     link_inputs=(tool, build / "lib/quince/quince-ld", start))
    return [
        quince,
        replace(quince, name=UNMERGED, folder="unmerged", link_flags=("--merge=off",),
                objects_of=quince),
        Runtime(PLAIN_LINK, "plain", plain, link_flags=(str(start), str(library)),
                objects_of=quince, link_inputs=(start,)),
    ]


def peer_runtimes() -> list[Runtime]:
    """GCC's runtime, and those of the others whose prefix the environment gives."""
    peers = []
    for name, abi, library in (
        ("libobjc2", "gnustep-2.2", "objc"),
        ("ObjFW", "objfw-1.6", "objfwrt"),
    ):
        if given := os.environ.get(f"{name.upper()}_PREFIX"):
            prefix = Path(given).resolve()
            if not (prefix / f"lib/lib{library}.so").exists():
                raise SystemExit(f"bench: {name.upper()}_PREFIX has no lib/lib{library}.so")
            compile_flags = (f"-DPEER_{name.upper()}", f"-fobjc-runtime={abi}",
                             "-fobjc-exceptions", f"-I{prefix}/include")
            link_flags = (f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", f"-l{library}")
            peers.append(Runtime(name, name.lower(), ("clang-19",), compile_flags, link_flags))
    gcc_flags = ("-std=gnu11", "-DPEER_GCC", "-fobjc-exceptions")
    return [*peers, Runtime(GCC, "gcc", ("gcc",), gcc_flags, ("-lobjc",))]
