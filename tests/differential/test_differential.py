"""Generated programs print the same on the optimised translation, under --plain and on HotSpot.

SEEDS=100-200 tests/run-tools differential tries other programs than the usual ones.
"""

import os
import unittest
from pathlib import Path

from tests import support
from tests.differential import generator

FOLDER = support.ROOT / "build/differential"
BATCH = 25  # Programs for one run of javac, each in a package of its own.


def write_package(seed):
    support_class = Path(__file__).with_name("Support.java").read_text()
    source = FOLDER / f"Seed{seed}.java"
    source.write_text(f"package seed{seed}; {generator.generate(seed)}{support_class}")
    return source


class Differential(unittest.TestCase):
    def compare(self, seed, classes):
        arguments = ["-cp", classes, f"seed{seed}.Program"]
        expected = support.run([support.default_jdk().java, "-Xint", "-XX:+UseSerialGC", *arguments])
        self.assertRegex(expected.transcript, r"state -?\d+\n\[exit status 0\]", expected.stderr)
        for mode in ([], ["--plain"], ["--gc-stress", "-Dcollector"]):
            command = [support.BOBBIN, *mode, *arguments]
            actual = support.run(command)
            for want, got in zip(expected.transcript.splitlines(), actual.transcript.splitlines()):
                if want != got:
                    again = " ".join(map(str, command))
                    self.fail(f"{FOLDER}/Seed{seed}.java: {got}, not {want}\n{again}\n{actual.stderr[:1000]}")

    def test_generated_programs_agree(self):
        first, _, last = os.environ.get("SEEDS", "1-25").partition("-")
        seeds = range(int(first), int(last or first) + 1)
        FOLDER.mkdir(parents=True, exist_ok=True)
        for start in range(0, len(seeds), BATCH):
            batch = seeds[start:start + BATCH]
            classes = support.compile_java(map(write_package, batch))
            for seed in batch:
                with self.subTest(seed=seed):
                    self.compare(seed, classes)
