"""javac, Rhino, H2, JUnit, Clojure and Jython print what they print on HotSpot, and javac writes the same bytes."""

import shutil
import tempfile
import unittest
from pathlib import Path

from tests import support
from tests.real import workloads


class RealPrograms(unittest.TestCase):
    maxDiff = 3000

    def result(self, vm, name):
        arguments = workloads.WORKLOADS[name](support.default_jdk())
        with tempfile.TemporaryDirectory() as folder:
            outcome = support.run([*vm, *arguments], cwd=Path(folder), timeout=300)
            self.assertEqual(outcome.status, 0, f"{vm[0]}: {outcome.stderr[:2000]}")
            return workloads.result(outcome, Path(folder))

    def check(self, name, sign_of_work):
        expected = self.result([support.default_jdk().java, *support.SHORT_RUN_FLAGS], name)
        self.assertIn(sign_of_work, expected)
        self.assertEqual(expected, self.result([support.BOBBIN], name))

    def test_javac_writes_identical_class_files(self):
        self.check("javac", "InterruptSleeper.class")

    def test_rhino_interprets_a_script(self):
        self.check("rhinoInterpreted", "tour complete")

    def test_rhino_compiles_a_script_to_classes(self):
        self.check("rhinoCompiled", "tour complete")

    def test_h2_answers_queries(self):
        self.check("h2", "--> 4000")

    def test_junit_runs_tests_and_reports_failures(self):
        self.check("junit", "2 failed, 1 ignored")

    @unittest.skipUnless(shutil.which("clojure"), "needs clojure")
    def test_clojure_runs_a_script(self):
        self.check("clojure", "tour complete")

    @unittest.skipUnless(shutil.which("jython"), "needs jython")
    def test_jython_runs_a_script(self):
        self.check("jython", "tour complete")
