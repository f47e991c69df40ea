"""Compares what each JDK asks of a VM with what Bobbin has, so that docs/unsupported.md is complete and true."""

import re
import unittest
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from tests import support

LIST_NATIVES = Path(__file__).parent / "programs/ListNatives.java"
OWN_CLASSES = support.ROOT / "runtime-lib/java/java.base"
SELF_REGISTERING = {"java/nio/MappedMemoryUtils"}  # In JDK 25 its library binds it by RegisterNatives.
BASE_LIBRARIES = ("java", "nio", "net", "zip", "jimage")
SIGNATURE_POLYMORPHIC = re.compile(r"java/lang/invoke/(Method|Var)Handle (?!linkToNative)")  # Linked, never bound.


def output(*command, jdk=None):
    outcome = support.run(command, jdk)
    assert outcome.status == 0, outcome.stderr
    return outcome.stdout


def vm_symbols(kind, *files):
    return set(re.findall(r"\b(?:JVM|jio)_\w+", output("nm", "-D", kind, *files)))


def working_jni_functions(jdk):
    """The short names of the natives in the JDK's libraries, less those that call an export that only throws."""
    refused = set(re.findall(r"REFUSE\((JVM_\w+)\)", (support.ROOT / "runtime-lib/exports/refused.c").read_text()))
    libraries = [jdk.home / f"lib/lib{name}.so" for name in BASE_LIBRARIES]
    names = set(re.findall(r"\bJava_\w+", output("nm", "-D", "--defined-only", *libraries)))
    for function in output("objdump", "-d", "--no-show-raw-insn", libraries[0]).split("\n\n"):
        name = re.match(r"\w+ <(Java_\w+)", function)
        if name and refused & set(re.findall(r"<(JVM_\w+)", function)):
            names.discard(name[1])
    return {re.sub(r"__(?![01]).*", "", name) for name in names}


def jni_name(class_name, method):
    return "Java_" + f"{class_name}/{method}".replace("_", "_1").replace("$", "_00024").replace("/", "_")


@cache
def missing_natives(jdk):
    own = set(output(support.BOBBIN, "--list-natives").splitlines())
    functions = working_jni_functions(jdk)
    missing = set()
    for line in output(jdk.java, "-cp", support.compile_java([LIST_NATIVES], jdk), "ListNatives", jdk=jdk).splitlines():
        class_name, method, _ = line.split()
        bound = line in own or f"{class_name} {method} *" in own or jni_name(class_name, method) in functions
        replaced = (OWN_CLASSES / f"{class_name}.java").exists()
        if not (bound or replaced or class_name in SELF_REGISTERING or SIGNATURE_POLYMORPHIC.match(line)):
            missing.add(f"{class_name.replace('/', '.')}.{method}")
    return missing


def documented_patterns():
    table = (support.ROOT / "docs/unsupported.md").read_text().split("## Native methods")[1]
    return re.findall(r"`((?:java|jdk|sun)\.\S+)`", "".join(re.findall(r"^\|[^|]*", table, re.M)))


class Coverage(unittest.TestCase):
    def test_every_imported_symbol_is_exported(self):
        exported = vm_symbols("--defined-only", support.BOBBIN)
        for jdk in support.installed_jdks().values():
            with self.subTest(jdk=jdk.release):
                imported = vm_symbols("--undefined-only", *jdk.home.glob("lib/*.so"))
                self.assertIn("JVM_GC", imported)
                self.assertEqual(imported - exported, set())

    def test_every_missing_native_is_documented(self):
        patterns = documented_patterns()
        for jdk in support.installed_jdks().values():
            with self.subTest(jdk=jdk.release):
                unlisted = {name for name in missing_natives(jdk) if not any(fnmatchcase(name, p) for p in patterns)}
                self.assertEqual(unlisted, set())

    def test_every_documented_native_is_missing(self):
        if len(support.installed_jdks()) < len(support.RELEASES):
            self.skipTest("needs every supported JDK")
        missing = set().union(*map(missing_natives, support.installed_jdks().values()))
        self.assertEqual([p for p in documented_patterns() if not any(fnmatchcase(name, p) for name in missing)], [])
