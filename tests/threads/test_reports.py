"""What the thread subsystem tells its user: hang reports, thread dumps, crash reports, null traps and the beans."""

import re
import signal
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests import support

PROGRAMS = Path(__file__).with_name("programs")
DEADLOCK_STATUS = 70
# For each method of Hangs.java, what "main" and "other" are said to wait for.
CYCLES = {
    "monitors": ("for the monitor of <", "for the monitor of <"),
    "locks": ("for the lock <", "for the lock <"),
    "joins": ("in join", "in join"),
    "notified": ("in join", "for the monitor of <"),
    "signalled": ("in join", "ReentrantLock$NonfairSync), held by"),
    "initializers": ("initialization of class Hangs$Egg", "initialization of class Hangs$Hen"),
    "hook": ("in join", "waits for the shutdown"),
}


def command(*words, vm=support.BOBBIN):
    return [vm, "-cp", support.compile_java(PROGRAMS.glob("*.java")), *words]


def run_together(commands):
    """Each of these programs spends its seconds asleep."""
    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(support.run, commands))


def line_of(comment):
    lines = (PROGRAMS / "Hangs.java").read_text().splitlines()
    return 1 + next(index for index, line in enumerate(lines) if line.endswith(f"// {comment}"))


class Hangs(unittest.TestCase):
    def test_each_kind_of_cycle_is_explained(self):
        outcomes = run_together([command("--on-deadlock=halt", "Hangs", kind) for kind in CYCLES])
        for (kind, waits), outcome in zip(CYCLES.items(), outcomes):
            with self.subTest(kind):
                self.assertEqual(DEADLOCK_STATUS, outcome.status, outcome.stderr)
                for thread, holder, wait in zip(("main", "other"), ("other", "main"), waits):
                    place = line_of(f"{kind} {thread}")
                    self.assertRegex(outcome.stderr, rf'"{thread}" .*{re.escape(wait)}.* "{holder}"\n.*java:{place}\)')

    def test_a_deadlock_is_reported_once_or_not_at_all(self):
        report, ignore = run_together([command(*flag, "Hangs", "outlive") for flag in ([], ["--on-deadlock=ignore"])])
        self.assertEqual((7, 1), (report.status, report.stderr.count("found a deadlock")))
        self.assertEqual((7, ""), (ignore.status, ignore.stderr))

    def test_an_idle_program_is_not_reported(self):
        for outcome in run_together([command("--on-deadlock=halt", "Hangs", kind) for kind in ("idle", "unsignalled")]):
            self.assertEqual((0, ""), (outcome.status, outcome.stderr))


def start_poses(*prefix, vm=support.BOBBIN):
    """Returns the process once it is ready."""
    words = [*support.DEFAULT_SIGNALS, *prefix, *command("-XX:+PrintConcurrentLocks", "Poses", vm=vm)]
    process = subprocess.Popen(words, env=support.environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                               text=True)
    process.stdout.readline()
    return process


def dump_of_poses(vm):
    """For each posing thread, its state and the lines about locks, without addresses."""
    with start_poses(vm=vm) as process:
        process.send_signal(signal.SIGQUIT)
        dump = ""
        while not re.search(r'"pose notified".*synchronizers', dump, re.S) and (line := process.stdout.readline()):
            dump += line
        process.communicate()
    blocks = re.findall(r'^"pose (\w+)" .*\n((?:[ \t].*\n|\n)*)', re.sub(r"<0x\w+> ", "", dump), re.M)
    return {name: re.findall(r"State: .*|- (?!None).*", block) for name, block in blocks}


class Signals(unittest.TestCase):
    def test_one_that_was_inherited_as_ignored_stays_ignored(self):
        with start_poses("env", "--ignore-signal=HUP") as process:
            process.send_signal(signal.SIGHUP)
            process.send_signal(signal.SIGTERM)
            self.assertEqual(128 + signal.SIGTERM, process.wait(30))

    def test_a_dumps_states_and_locks_are_hotspots(self):
        expected, actual = dump_of_poses(support.default_jdk().java), dump_of_poses(support.BOBBIN)
        for name in ("waiting", "timed", "notified"):  # HotSpot lists the monitor that wait has released as locked.
            expected[name].remove("- locked (a java.lang.Object)")
        self.assertEqual(6, len(actual))
        self.assertEqual(expected, actual)


class Faults(unittest.TestCase):
    def test_a_fault_in_a_library_is_a_crash_and_never_an_exception(self):
        with tempfile.TemporaryDirectory() as folder:
            library = Path(folder, "libcrash.so")
            subprocess.run(["cc", "-shared", "-fPIC", "-o", library, PROGRAMS / "crash.c"], check=True)
            for address in ("0", "12344"):
                outcome = support.run(["prlimit", "--core=0", *command("Crash", library, address)])
                self.assertEqual(("before\n", -signal.SIGSEGV), (outcome.stdout, outcome.status))
                self.assertRegex(outcome.stderr, r'(?s)SIGSEGV.*Java_Crash_readAt.*"reader".*Crash\.java:9')

    def test_a_million_nulls_take_one_signal_for_each_site(self):
        for checks, traps in (("trap", 5), ("explicit", 0)):
            outcome = support.run(command(f"--null-checks={checks}", "--stats", "Nulls"))
            self.assertEqual("1\n1000000\n", outcome.stdout)
            self.assertRegex(outcome.stderr, rf"null traps +{traps}\n")


class Beans(unittest.TestCase):
    def test_only_optional_services_throw(self):
        self.assertEqual(["[-Xmx64m, -Dkey=value]", "getBootClassPath: UnsupportedOperationException",
                          "isThreadContentionMonitoringEnabled: UnsupportedOperationException"],
                         support.run(command("-Xmx64m", "-Dkey=value", "Beans")).stdout.splitlines())
