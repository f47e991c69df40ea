"""Bobbin under load and at its limits. With BOBBIN_LONG_TESTS=1 the counts are those of docs/limits.md."""

import os
import tempfile
import unittest
import zipfile
from pathlib import Path

from tests import support

LONG = bool(os.environ.get("BOBBIN_LONG_TESTS"))
SOURCES = list((Path(__file__).parent / "programs").glob("*.java"))


def run(*words, before=()):
    return support.run([*before, support.BOBBIN, "-cp", support.compile_java(SOURCES), *map(str, words)], timeout=900)


class LoadTest(unittest.TestCase):
    def lines(self, *words, before=()):
        outcome = run(*words, before=before)
        self.assertEqual(outcome.status, 0, outcome.stdout + outcome.stderr)
        return outcome.stdout.splitlines()

    def assert_level(self, kind, count):
        """The heap is small, so any growth is outside it."""
        early, late = map(int, self.lines("-Xms24m", "-Xmx24m", "Churn", kind, count))
        self.assertLess(late, early * 1.15)

    def test_loaders_leave_nothing_behind(self):
        self.assert_level("loaders", 100_000 if LONG else 9000)

    def test_hidden_classes_leave_nothing_behind(self):
        self.assert_level("hidden", 100_000 if LONG else 9000)

    def test_monitors_leave_nothing_behind(self):
        self.assert_level("monitors", 1_000_000)

    @unittest.skipUnless(LONG, "long")
    def test_threads_leave_nothing_behind(self):
        self.assert_level("threads", 1_000_000)
        self.assert_level("crowds", 6)

    def test_exhaustion_under_ulimit_is_an_error_that_a_program_survives(self):
        for megabytes in (256, 512, 1024, 2048) if LONG else (256, 512):
            with self.subTest(megabytes):
                threads, *rest = self.lines("Exhaust", before=["prlimit", f"--as={megabytes << 20}"])
                self.assertGreaterEqual(int(threads.removeprefix("threads: ")), (megabytes - 224) // 5)
                self.assertEqual(rest, ["Java heap space", "[still, running]"])

    def test_no_litmus_test_shows_a_forbidden_outcome(self):
        lines = self.lines("Litmus", *((10_000_000, 100_000) if LONG else (100_000, 200)))
        self.assertEqual([line.split(": ")[1] for line in lines], ["0"] * 6, lines)

    def test_classes_at_the_limits_run_and_those_past_them_are_refused(self):
        expected = (Path(__file__).parent / "programs/Extremes.expected").read_text().splitlines()
        self.assertEqual(self.lines("Extremes"), expected)
        if LONG:
            self.assertEqual(self.lines("--plain", "Extremes"), expected)

    def test_damaged_jars_give_an_error(self):
        with tempfile.TemporaryDirectory() as folder:
            jar = Path(folder, "app.jar")
            with zipfile.ZipFile(jar, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(support.compile_java(SOURCES) / "Litmus.class", "Litmus.class")
                archive.writestr("META-INF/MANIFEST.MF", "Main-Class: Litmus\r\n")
            good = jar.read_bytes()
            for damaged in (b"", good[:-10], good[:60] + bytes(900) + good[960:]):
                jar.write_bytes(damaged)
                for words in (["-jar", jar], ["-cp", jar, "Litmus"], [f"-Xbootclasspath/a:{jar}", "Litmus"]):
                    with self.subTest(size=len(damaged), words=words):
                        outcome = support.run([support.BOBBIN, *words])
                        self.assertEqual(outcome.status, 1)
                        self.assertIn("Error: ", outcome.stderr)
