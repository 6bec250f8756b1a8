"""The shape of the source tree, as docs/architecture.md describes it."""

import re
import unittest
from collections import defaultdict

from fetch import HERE

SOURCE = HERE.parent.parent / "src"
# A folder of src/tool may include from its own line and from those below.
LAYERS = [["cli"], ["report"], ["trace", "test"], ["link"], ["analysis"], ["code"], ["model"],
          ["loader"], ["container"], ["object"], ["support"]]
RANKS = {folder: rank for rank, folders in enumerate(LAYERS) for folder in folders}


def includes(top):
    """Each file below a folder of src, with each header of ours that it includes."""
    pairs = [(path.relative_to(SOURCE), header)
             for path in sorted((SOURCE / top).rglob("*.[chmS]"))
             for header in re.findall(r'^#\s*(?:include|import) "(.+)"', path.read_text(), re.M)]
    assert pairs, top
    return pairs


class Layers(unittest.TestCase):
    def test_includes_in_the_tool_point_one_way(self):
        self.assertEqual({path.name for path in (SOURCE / "tool").iterdir() if path.is_dir()},
                         RANKS.keys())
        wrong = [f"{path} includes {header}" for path, header in includes("tool")
                 if header.startswith("tool/")
                 and RANKS[header.split("/")[1]] < RANKS[path.parts[1]]]
        self.assertEqual(wrong, [])

    def test_the_products_share_only_the_abi(self):
        products = {"tool", "runtime", "frameworks"}
        wrong = [f"{path} includes {header}" for top in products for path, header in includes(top)
                 if ".." in header or header.split("/")[0] in products - {top}]
        self.assertEqual(wrong, [])

    def test_no_two_headers_share_a_path_suffix(self):
        """A suffix is a folder and a name, as in support/table.h, or in the tool a name."""
        by_name = defaultdict(list)
        for path in SOURCE.rglob("*.h"):
            by_name[path.parts[-2:]].append(str(path.relative_to(SOURCE)))
            if SOURCE / "tool" in path.parents:
                by_name[path.name].append(str(path.relative_to(SOURCE)))
        self.assertEqual([paths for paths in by_name.values() if len(paths) > 1], [])
