"""The tests here build programs as those of `quince cc` do."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "link"))

from support import PREFIX, QUINCE, LinkTest  # noqa: E402

__all__ = ["HERE", "PREFIX", "QUINCE", "LinkTest"]
