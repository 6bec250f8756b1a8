"""Runs a test, and fails it if it skips a case that tests/skips.txt does not allow.

usage: skips.py TEST --unittest MODULE    for a module in the current folder
       skips.py TEST COMMAND...           for a program that prints "SKIPPED case: reason"

A test that passes with allowed skips ends with the status that makes CTest list it as skipped, so
it never counts as passed. With QUINCE_CI set, fewer skips are allowed.
"""

import os
import re
import subprocess
import sys
import unittest
from fnmatch import fnmatchcase
from pathlib import Path

LIST = Path(__file__).resolve().parent.parent / "skips.txt"
STATUS_SKIPPED = 77


def allowances():
    """Each is a pattern for TEST/case, and one for the reason."""
    places = {"anywhere"} if os.environ.get("QUINCE_CI") else {"anywhere", "outside-ci"}
    lines = [line for line in LIST.read_text().splitlines() if line and line[0] != "#"]
    rows = [line.split(maxsplit=2) for line in lines]
    return [(cases, reason) for place, cases, reason in rows if place in places]


def run_module(name):
    sys.path[0] = os.getcwd()
    result = unittest.main(None, argv=["unittest", "--verbose", name], exit=False).result
    skips = [(case.id(), reason) for case, reason in result.skipped]
    skips += [(case.id(), "it is expected to fail") for case, _ in result.expectedFailures]
    return result.wasSuccessful() and (result.testsRun > 0 or bool(skips)), skips


def run_command(command):
    skips = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as program:
        for line in program.stdout:
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
            skips += re.findall(r"^SKIPPED (\S+): (.*)", line.decode(errors="replace"))
    if program.returncode < 0:
        print(f"{command[0]} was killed by signal {-program.returncode}")
    return program.returncode == 0, skips


def main(test, *command):
    passed, skips = run_module(command[1]) if command[0] == "--unittest" else run_command(command)
    for case, reason in skips:
        if not any(
            fnmatchcase(f"{test}/{case}", cases) and fnmatchcase(reason, allowed_reason)
            for cases, allowed_reason in allowances()
        ):
            print(f"FAILED {test}/{case}: {LIST.name} does not allow its skip here: {reason}")
            passed = False
    if not passed:
        return 1
    return STATUS_SKIPPED if skips else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
