"""--schedule and --explore. With BOBBIN_LONG_TESTS=1, each mended sample gets 10,000 seeds and each bug 100 replays."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from tests import support

LONG = os.environ.get("BOBBIN_LONG_TESTS") == "1"
PROGRAMS = Path(__file__).parent / "programs"
SAMPLES = support.ROOT / "samples/bugs"
HANG = "a hang"
BROKEN_SAMPLES = {
    "LostUpdate": "count is 1",
    "CheckThenAct": "2 tickets",
    "IfAroundWait": "NoSuchElementException",
    "MissedNotify": HANG,
    "NotifyOne": HANG,
    "LockOrder": HANG,
    "Philosophers": HANG,
    "SwallowedInterrupt": HANG,
    "HookRace": "NullPointerException",
}


def classes():
    return support.compile_java([*SAMPLES.glob("*.java"), *PROGRAMS.glob("*.java")], class_path=[support.BOBBIN_JAR])


def run(flags, *program, vm=support.BOBBIN, **settings):
    return support.run([vm, *flags.split(), "-cp", classes(), *program], timeout=900 if LONG else 120, **settings)


class Case(unittest.TestCase):
    def failing_seed(self, outcome, reason):
        self.assertEqual(("", 1), (outcome.stdout, outcome.status), outcome.stderr)
        self.assertRegex(outcome.stderr, rf"^Seed \d+ failed: .*{re.escape(reason)}")
        return re.findall(r"--schedule=\d+", outcome.stderr)[0]

    def assert_always_prints(self, expected, program, runs, **settings):
        outcome = run(f"--explore={runs}", program, **settings)
        summary = f"{runs} runs passed, with 1 distinct output:\n{runs} runs printed:\n"
        indented = "".join(f"    {line}\n" for line in expected.splitlines())
        self.assertEqual(summary + indented + "[exit status 0]\n", outcome.transcript, outcome.stderr)


class Samples(Case):
    def test_each_broken_sample_fails_and_its_seed_fails_the_same_way(self):
        for name, reason in BROKEN_SAMPLES.items():
            with self.subTest(name):
                found = run("--explore=1000", name)
                seed = self.failing_seed(found, reason)
                replays = {run(seed, name).stderr for _ in range(100 if LONG else 1)}
                self.assertEqual(1, len(replays))
                replay = replays.pop()
                self.assertIn(reason, replay)
                self.assertRegex(found.stderr, rf'step \d+ +".*" -> ".*": \w+ at .*\({name}\.java:\d+\)')
                for line in replay.splitlines():
                    self.assertIn(line, found.stderr)

    def test_no_mended_sample_fails(self):
        runs = 10_000 if LONG else 100
        for name in BROKEN_SAMPLES:
            with self.subTest(name):
                outcome = run(f"--explore={runs}", name + "Mended")
                self.assertEqual(0, outcome.status, outcome.stderr)
                self.assertRegex(outcome.stdout, f"^{runs} runs passed")

    def test_known_bugs_are_found(self):
        names = re.findall(r"static class (\w+)", (PROGRAMS / "Bugs.java").read_text())
        for name in names if LONG else ["Reorder50", "Bluetooth", "SharedList", "SharedMap", "Needle", "Sleepers"]:
            with self.subTest(name):
                reason = HANG if name.startswith("Philosophers") else "the bug"
                self.failing_seed(run("--explore=1000", f"Bugs${name}"), reason)


class Repeating(Case):
    def test_a_seed_gives_one_run_however_it_is_watched(self):
        first = run("--schedule=5", "Correct$Chance")
        self.assertEqual(0, first.status, first.stderr)
        for flags in ("--trace=thread,monitor,class,gc,call --trace-filter=Correct*", "--timeline=run.html --stats"):
            with self.subTest(flags):
                self.assertEqual(first.stdout, run(f"--schedule=5 {flags}", "Correct$Chance").stdout)
        self.assertEqual(first.stdout, run("--schedule=5", "Correct$Chance", vm=support.BOBBIN_DEBUG).stdout)
        self.assertNotEqual(first.stdout, run("--schedule=6", "Correct$Chance").stdout)

    def test_a_replay_matches_the_explored_run_on_every_jdk(self):
        oldest = support.installed_jdks()[min(support.installed_jdks())]
        sources = [PROGRAMS / "Correct.java", PROGRAMS / "Threads.java"]
        program = ["-cp", support.compile_java(sources, oldest), "Correct$Chance"]
        for jdk in support.installed_jdks().values():
            with self.subTest(jdk.release):
                explored = support.run([support.BOBBIN, "--explore=4", *program], jdk)
                replay = support.run([support.BOBBIN, "--schedule=4", *program], jdk)
                self.assertEqual(0, replay.status, replay.stderr)
                self.assertIn("".join(f"    {line}\n" for line in replay.stdout.splitlines()), explored.stdout)


class Waiting(Case):
    def test_sleeps_cost_nothing_and_keep_their_order(self):
        self.assert_always_prints("1\n2\n3\n3 days", "Correct$SleepSort", 20)

    def test_spin_loops_starve_neither_threads_nor_the_clock(self):
        self.assert_always_prints("6", "Correct$Spinners", 5)

    def test_blocking_input_lets_other_threads_run(self):
        self.assert_always_prints("3", "Correct$Piped", 10)

    def test_pools_queues_and_timeouts_never_fail(self):
        self.assert_always_prints("14 true", "Correct$Library", 1000 if LONG else 20)


class Fibers(Case):
    def check_fibers(self, kind, jdk):
        def run_fibers(flag, way):
            return support.run([support.BOBBIN, flag, "-cp", classes(), "Fibers", kind, way], jdk)

        for way, reason in (("race", "the bug"), ("throw", 'thread "lone"'), ("hang", HANG)):
            with self.subTest(way):
                found = run_fibers("--explore=1000", way)
                replay = run_fibers(self.failing_seed(found, reason), way)
                self.assertRegex(replay.stderr, r"at .*\(Fibers.java:\d+\)")
                for line in replay.stderr.splitlines():
                    self.assertIn(line, found.stderr)
        self.assertRegex(replay.stderr, r'"lone".* waits \(park\)')
        mended = run_fibers(f"--explore={1000 if LONG else 20}", "locked")
        self.assertEqual(0, mended.status, mended.stderr)

    def test_bobbin_fibers(self):
        self.check_fibers("fiber", support.default_jdk())

    @unittest.skipUnless(25 in support.installed_jdks(), "needs JDK 25")
    def test_virtual_threads(self):
        self.check_fibers("virtual", support.installed_jdks()[25])


class Reports(Case):
    def test_each_kind_of_failure_is_named(self):
        reasons = {"exit": "exit status 3", "halt": "exit status 4", "handled": "uncaught exception", "hang": HANG}
        for way, reason in reasons.items():
            with self.subTest(way):
                self.assertEqual("--schedule=1", self.failing_seed(run("--explore=9", "Failures", way), reason))

    def test_a_hang_ends_a_replay_and_names_the_line(self):
        outcome = run("--schedule=1", "Failures", "hang")
        self.assertEqual(70, outcome.status)
        self.assertRegex(outcome.stderr, r'"main" waits \(park\).*\n\tat Failures.main\(Failures.java:11\), in .*await')

    @unittest.skipUnless(LONG, "takes ten seconds")
    def test_input_that_never_comes_is_a_hang(self):
        found = run("--explore=1", "Failures", "read")
        self.failing_seed(found, "outside input")
        self.assertIn('"main" is in native code\n\tat Failures.main', found.stderr)

    def test_the_printed_command_replays_an_endless_run(self):
        for way in ("spin", "yield"):
            with self.subTest(way):
                found = run("--explore 2 --step-limit=50000", "Failures", way)
                self.failing_seed(found, "step limit")
                replay = support.run(["sh", "-c", re.findall(r"Replay it:\n(.*)", found.stderr)[0]])
                self.assertEqual(70, replay.status, replay.stderr)
                self.assertIn("step limit of 50000", replay.stderr)

    def test_the_printed_commands_keep_the_programs_arguments(self):
        found = run("--explore=1", "Failures", "it's", "$HOME", "", "--explore=2")
        replay = support.run(["sh", "-c", re.findall(r"Replay it:\n(.*)", found.stderr)[0]])
        self.assertIn("IllegalArgumentException: it's|$HOME||--explore=2\n", replay.stderr)
        self.assertIn(f"{support.BOBBIN}-gdb -- --schedule=1 -cp", found.stderr)

    def test_distinct_outputs_are_counted(self):
        counts = re.findall(r"(\d+) runs printed:\n    (.*)", run("--explore=30", "Correct$EitherOrder").stdout)
        self.assertEqual(["01", "10"], sorted(text for _, text in counts))
        self.assertEqual(30, sum(int(count) for count, _ in counts))

    def test_each_run_reads_the_jar_and_the_input_file_afresh(self):
        with tempfile.TemporaryDirectory() as folder:
            jar = shutil.make_archive(f"{folder}/program", "zip", classes())
            Path(folder, "input").write_text("hello\n")
            command = ["sh", "-c", '"$@" <input', "sh", support.BOBBIN, "--explore=10", "-cp", jar, "Correct$Echo"]
            self.assertIn("10 runs printed:\n    hello\n", support.run(command, cwd=Path(folder)).stdout)

    def test_a_source_file_is_compiled_once(self):
        found = support.run([support.BOBBIN, "--explore=1000", SAMPLES / "LockOrder.java"])
        replay = support.run([support.BOBBIN, self.failing_seed(found, HANG), SAMPLES / "LockOrder.java"])
        self.assertEqual(70, replay.status)
        for line in replay.stderr.splitlines():
            self.assertIn(line, found.stderr)

    def test_bad_options_say_what_to_do(self):
        remedies = {
            "--schedule=x": "whole number",
            "--schedule=-1": "whole number",
            "--explore=0": "1 or more",
            "--step-limit=5": "Add --schedule",
            "--explore=2 --timeline=run.html": "Find a seed first",
        }
        for flags, remedy in remedies.items():
            with self.subTest(flags):
                outcome = run(flags, "LostUpdate")
                self.assertEqual(1, outcome.status)
                self.assertIn(remedy, outcome.stderr)
