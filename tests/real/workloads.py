"""Large programs that others wrote, each with some work to do. The tests compare results; the benchmarks time them."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from tests import support
from tests.support import DEBIAN_JARS, Jdk, Word

INPUTS = Path(__file__).resolve().parent / "inputs"


def javac(jdk: Jdk) -> list[Word]:
    patterns = ("samples/*.java", "tests/bench/Dice.java", "tests/bench/plain/*.java")
    sources = [source for pattern in patterns for source in support.ROOT.glob(pattern)]
    options: list[Word] = ["-g", "-proc:none", "-encoding", "UTF-8", "-cp", support.BOBBIN_JAR, "-d", "."]
    return ["-m", "jdk.compiler/com.sun.tools.javac.Main", *options, *sorted(sources)]


def rhino(level: str) -> list[Word]:
    options: list[Word] = ["-version", "200", "-opt", level, INPUTS / "tour.js"]
    return ["-cp", DEBIAN_JARS / "js.jar", "org.mozilla.javascript.tools.shell.Main", *options]


def h2(jdk: Jdk) -> list[Word]:
    options: list[Word] = ["-url", "jdbc:h2:mem:shop", "-script", INPUTS / "shop.sql", "-showResults"]
    return ["-cp", DEBIAN_JARS / "h2.jar", "org.h2.tools.RunScript", *options]


def junit(jdk: Jdk) -> list[Word]:
    jars = [DEBIAN_JARS / "junit4.jar", DEBIAN_JARS / "hamcrest.jar"]
    classes = support.compile_java([INPUTS / "JUnitTour.java"], jdk, jars)
    return ["-ea", "-cp", support.join_path([classes, *jars]), "JUnitTour"]


def clojure(jdk: Jdk) -> list[Word]:
    return ["-cp", DEBIAN_JARS / "clojure.jar", "clojure.main", INPUTS / "tour.clj"]


def jython(jdk: Jdk) -> list[Word]:
    properties = ["-Dpython.home=/usr/share/jython", "-Dpython.cachedir.skip=true"]
    return [*properties, "-cp", DEBIAN_JARS / "jython.jar", "org.python.util.jython", "-B", INPUTS / "tour.jython"]


# Each gives the arguments for a VM, which is to run in an empty folder.
WORKLOADS: dict[str, Callable[[Jdk], list[Word]]] = {
    "javac": javac,
    "rhinoInterpreted": lambda jdk: rhino("-1"),
    "rhinoCompiled": lambda jdk: rhino("9"),
    "h2": h2,
    "junit": junit,
    "clojure": clojure,
    "jython": jython,
}


def result(outcome: support.Outcome, folder: Path) -> str:
    """The transcript, then a line for each class file that the run left in its folder."""
    files = sorted(folder.rglob("*.class"))
    lines = (f"{file.relative_to(folder)} {hashlib.sha256(file.read_bytes()).hexdigest()}\n" for file in files)
    return outcome.transcript + "".join(lines)
