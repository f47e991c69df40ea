"""A user's own JNI library must behave on Bobbin as it does on HotSpot."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests import support

HERE = Path(__file__).parent
SAMPLE = support.ROOT / "samples/jni"


def build_library(folder, name, sources, jdk):
    includes = [f"-I{jdk.home}/include", f"-I{jdk.home}/include/linux"]
    library = Path(folder, f"lib{name}.so")
    subprocess.run(["cc", "-O1", "-shared", "-fPIC", "-pthread", *includes, "-o", library, *sources, "-lm"], check=True)


class Jni(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.jdk = support.default_jdk()
        cls.libraries = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cls.libraries.cleanup)
        build_library(cls.libraries.name, "exercise", sorted(HERE.glob("*.c")), cls.jdk)
        build_library(cls.libraries.name, "nativethread", [SAMPLE / "native_thread.c"], cls.jdk)
        cls.classes = support.compile_java([HERE / "Exercise.java", SAMPLE / "NativeThread.java"], cls.jdk)

    def launch(self, vm, *words):
        command = [vm, "--enable-native-access=ALL-UNNAMED", f"-Djava.library.path={self.libraries.name}"]
        return support.run([*command, "-cp", self.classes, *words], self.jdk)

    def compare(self, *program):
        expected = self.launch(self.jdk.java, *program)
        self.assertEqual(expected.status, 0, expected.stderr)
        self.assertNotEqual(expected.stdout, "")
        for flags in [], ["--gc-stress"]:
            with self.subTest(flags=flags):
                actual = self.launch(support.BOBBIN, *flags, *program)
                self.assertMultiLineEqual(actual.transcript, expected.transcript, actual.stderr)
        return actual

    def test_binding_and_signatures(self):
        self.compare("Exercise", "binding")

    def test_calls(self):
        self.compare("Exercise", "calls")

    def test_fields(self):
        self.compare("Exercise", "fields")

    def test_arrays(self):
        self.compare("Exercise", "arrays")

    def test_strings(self):
        self.compare("Exercise", "strings")

    def test_classes(self):
        self.compare("Exercise", "classes")

    def test_exceptions(self):
        outcome = self.compare("Exercise", "exceptions")
        self.assertIn('Exception in thread "main" java.lang.IllegalStateException: described', outcome.stderr)

    def test_references(self):
        self.compare("Exercise", "references")

    def test_foreign_threads(self):
        self.compare("Exercise", "threads")

    def test_daemon_threads_stop_before_the_library_is_destroyed(self):
        self.compare("Exercise", "exit")

    def test_sample(self):
        self.compare("NativeThread")

    def test_fatal_error_ends_the_process_with_its_message(self):
        outcome = self.launch(support.BOBBIN, "Exercise", "fatal")
        self.assertNotEqual(outcome.status, 0)
        self.assertIn("FATAL ERROR in native method: on purpose", outcome.stderr)

    def test_the_library_calls_every_function_of_the_table(self):
        header = (self.jdk.home / "include/jni.h").read_text()
        table = header[header.index("struct JNINativeInterface_ {"):header.index("struct JNIEnv_ {")]
        includes = [f"-I{self.jdk.home}/include", f"-I{self.jdk.home}/include/linux"]
        source = subprocess.check_output(["cc", "-E", *includes, *HERE.glob("*.c")], text=True)
        called = set(re.findall(r"\(\*env\)\s*->\s*(\w+)", source))
        self.assertEqual(set(re.findall(r"JNICALL \*\s*(\w+)", table)) - called, set())
