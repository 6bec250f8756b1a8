"""Shipped binaries, against the answers of a separate reader."""

import json

from fetch import CORPUS, corpus
from support import ToolTest


class Corpus(ToolTest):
    def test_every_file_matches(self):
        folder = corpus()
        for name, answers in json.loads((CORPUS / "expected.json").read_text()).items():
            is_archive = name.endswith(".a")
            arrange = sorted if is_archive else list
            for path in [folder / name] + ([] if is_archive else [self.stripped(folder / name)]):
                for arch, expected in answers.items():
                    with self.subTest(path=path, arch=arch):
                        arguments = "--arch", arch, path
                        categories = self.listed("categories", *arguments)
                        self.assertEqual({
                            "classes": len(self.listed("classes", *arguments)),
                            "categories": len(categories),
                            "loads": arrange(self.loads(*arguments)),
                            "clashes": sorted(self.clashes(*arguments)),
                        }, {**expected, "loads": arrange(expected["loads"])})
                        self.assertTrue(all(entry["class"].isidentifier() for entry in categories))
                        self.assertEqual(self.findings(*arguments), [])
