"""What is measured. The runner takes turns between VMs and prints the table; each case here measures one run."""

import itertools
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from tests import support
from tests.real import workloads
from tests.support import Jdk, Word

HERE = Path(__file__).resolve().parent
RELEASE = 25
SCHEDULES_TARGET = 200  # A second.


@dataclass(frozen=True)
class Group:
    title: str
    target: float  # For the geometric mean of the ratios.
    floor: float  # For each ratio.


GROUPS = {
    "kernels": Group("Kernels", 3, 1.5),
    "plain": Group("Plain Java", 3, 1.5),
    "library": Group("Library-heavy code", 2.5, 1.3),
    "threads": Group("Thread operations", 2, 0.9),
    "whole": Group("Whole runs", 2, 1.3),
    "startup": Group("Start-up, beside HotSpot's faster mode", 2, 1.5),
    "memory": Group("Peak memory of short programs", 2, 2),
    "parked": Group("Peak memory of a million parked virtual threads", 1, 1),
    "fibers": Group("Fibers, as a multiple of platform threads' speed", 1, 1),
    "scaling": Group("Two allocating threads, as a multiple of one", 1.8, 1.8),
    "pause": Group("Full collection of 500 MB, beside the serial collector", 1, 1),
}


@dataclass(frozen=True)
class Settings:
    scale: float
    cpu_time: bool
    show: bool


@dataclass(frozen=True)
class Sample:
    value: float
    result: str  # On which all VMs must agree.


@dataclass(frozen=True)
class Vm:
    command: Sequence[Word]
    jdk: Jdk
    settings: Settings

    def run(self, *arguments: Word, cwd: Path | None = None, under: Sequence[Word] = ()) -> support.Outcome:
        command = [*under, *self.command, *arguments]
        if self.settings.show:
            print(f"JAVA_HOME={self.jdk.home}", *command, flush=True)
        outcome = support.run(command, self.jdk, cwd=cwd, timeout=300 * max(1, self.settings.scale))
        if outcome.status != 0:
            raise RunError(outcome.transcript[-200:] + outcome.stderr[:600])
        return outcome


class RunError(Exception):
    """A VM failed, or disagreed with another."""


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    measure: Callable[[Vm], Sample]
    unit: str = "ms"  # Less is better, except that "x" is a ratio already.
    release: int = RELEASE
    peer_flags: Sequence[str] = ()
    turns: float = 1  # Multiplies the number that the user asks for.
    against_best_mode: bool = False  # The peer is HotSpot with or without its JIT, whichever does better.


def marked_methods(group: str) -> Iterator[tuple[str, str, int]]:
    """Yields the class, name and rounds of each `static long name()` that follows a comment `// rounds: N`."""
    for source in sorted((HERE / group).glob("*.java")):
        for rounds, name in re.findall(r"// rounds: (\d+)\s+static long (\w+)\(\)", source.read_text()):
            yield source.stem, name, int(rounds)


@cache
def timed_classes(group: str, jdk: Jdk) -> Path:
    """Compiles a group with a generated switch over its cases, so that no reflection lies between them and Timer."""
    arms = "".join(f'case "{name}": return {owner}.{name}();\n' for owner, name, _ in marked_methods(group))
    with tempfile.TemporaryDirectory() as scratch:
        switch = Path(scratch, "Cases.java")
        switch.write_text(
            "class Cases { static long run(String name) throws Throwable { switch (name) {\n"
            + arms
            + "default: throw new IllegalArgumentException(name); } } }\n"
        )
        return support.compile_java([switch, *HERE.glob("*.java"), *(HERE / group).glob("*.java")], jdk)


def self_reported(vm: Vm, *arguments: Word) -> Sample:
    """Runs a program that prints a result and then its own measurement."""
    result, value = vm.run(*arguments).stdout.split()
    return Sample(float(value), result)


def timed_method(group: str, name: str, rounds: int, vm: Vm) -> Sample:
    scaled = str(max(1, round(rounds * vm.settings.scale)))
    clock = "cpu" if vm.settings.cpu_time and group != "threads" else "wall"
    sample = self_reported(vm, "-cp", timed_classes(group, vm.jdk), "Timer", name, scaled, clock)
    return Sample(sample.value / 1e6, sample.result)


def whole_run(arguments: Callable[[Jdk], list[Word]], vm: Vm) -> Sample:
    words = arguments(vm.jdk)
    with tempfile.TemporaryDirectory() as folder:
        outcome = vm.run(*words, cwd=Path(folder))
        return Sample(outcome.seconds * 1000, workloads.result(outcome, Path(folder)))


def process(name: str, jdk: Jdk) -> list[Word]:
    return ["-cp", support.compile_java([HERE / "processes" / f"{name}.java"], jdk), name]


def peak_memory(name: str, vm: Vm) -> Sample:
    """By GNU time, since the peak of a child of ours would include this process's own memory."""
    outcome = vm.run(*process(name, vm.jdk), under=["/usr/bin/time", "--format=%M"])
    return Sample(int(outcome.stderr.split()[-1]) / 1024, outcome.stdout)


def fibers_beside_threads(work: str, vm: Vm) -> Sample:
    classes = support.compile_java([HERE / "processes/FibersBeside.java"], vm.jdk, [support.BOBBIN_JAR])
    return self_reported(vm, "-cp", support.join_path([classes, support.BOBBIN_JAR]), "FibersBeside", work)


def schedules_per_second(vm: Vm) -> float:
    """Of --explore on a small program, on all cores and with start-up included. HotSpot has no counterpart."""
    runs = max(1, round(2000 * vm.settings.scale))
    classes = support.compile_java([support.ROOT / "samples/bugs/LockOrderMended.java"], vm.jdk)
    return runs / vm.run(f"--explore={runs}", "-cp", classes, "LockOrderMended").seconds


def all_cases() -> Iterator[Case]:
    for group in ("kernels", "plain", "library", "threads"):
        for _, name, rounds in marked_methods(group):
            yield Case(group, name, partial(timed_method, group, name, rounds))
    for name in ("javac", "rhinoInterpreted", "rhinoCompiled", "h2"):
        yield Case("whole", name, partial(whole_run, workloads.WORKLOADS[name]))
    for release, name in itertools.product((17, RELEASE), ("Hello", "ShortProgram")):
        label, start = f"{name}{release}", partial(whole_run, partial(process, name))
        yield Case("startup", label, start, release=release, turns=10, against_best_mode=True)
        yield Case("memory", label, partial(peak_memory, name), "MB", release, against_best_mode=True)
    yield Case("parked", "Parked", partial(peak_memory, "Parked"), "MB", turns=1 / 3)
    for work in ("startAndJoin", "pipeline"):
        yield Case("fibers", work, partial(fibers_beside_threads, work), "x")
    yield Case("scaling", "Scaling", lambda vm: self_reported(vm, *process("Scaling", vm.jdk)), "x")
    serial = ["-XX:+UseSerialGC"]
    yield Case("pause", "Pause", lambda vm: self_reported(vm, "-Xmx2g", *process("Pause", vm.jdk)), peer_flags=serial)
