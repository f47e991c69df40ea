"""--trace and --stats."""

import os
import re
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

from tests import support
from tests.observe.watch import command

Line = namedtuple("Line", "thread category kind place detail")
COLUMNS = re.compile(r" *\d+\.\d{3} (.{18}) (.{9}) (.{10}) (.{26}) (.*)")
CALLS_RESULT = "caught\ncaught\ncaught\n[exit status 3]\n"


def parse(text):
    """Fails on a line that is out of alignment."""
    return [Line(*map(str.strip, COLUMNS.fullmatch(line.ljust(80)).groups())) for line in text.splitlines()]


def trace(*words, jdk=None, **settings):
    return parse(support.run(command(*words, jdk=jdk), jdk, **settings).stderr)


class Trace(unittest.TestCase):
    def assert_in_order(self, expected, actual):
        rest = iter(actual)
        for item in expected:
            self.assertTrue(item in rest, f"{item} is missing or out of order in {actual}")

    def test_calls_show_arguments_results_and_exceptions(self):
        for jdk in support.installed_jdks().values():
            with self.subTest(jdk.release):
                lines = trace("--trace=call", "Calls", jdk=jdk)
                self.assertEqual(
                    ["Calls.main(String[]#1)", "Calls#2.<init>()", "<init>", "Calls.add(1, 2)", "add = 3",
                     "Calls.countDown(3)", "countDown = 0", 'Calls#2.deposit("Ann", 0.5, 7)', "deposit = true",
                     'Calls#2.deposit("Bo", 1.5, 8)', "deposit = true", "Calls.balanceOf(Calls#2)", "balanceOf = 15",
                     "Calls.balanceOf(null)", "NullPointerException#3 leaves balanceOf",
                     "NullPointerException#3 is caught in main", "Calls.balanceOf(null)"],
                    [line.detail for line in lines[:17]])

    def test_each_bytecode_is_one_line_with_its_operands(self):
        lines = trace("--trace=bytecode", "--trace-filter=Calls.add", "Calls")
        self.assertEqual(["0: iload_0 1", "1: iload_1 2", "2: iadd 1, 2", "3: ireturn 3"],
                         [" ".join(line.detail.split()) for line in lines])
        self.assertEqual({("main", "Calls.java:6")}, {(line.thread, line.place) for line in lines})

    def test_a_filter_reaches_into_the_library(self):
        lines = trace("--trace=call", "--trace-filter=java.lang.Runtime.gc,Calls.count*", "Calls")
        self.assertEqual(["Calls.countDown(3)", "countDown = 0", "Runtime#1.gc()", "gc"], [x.detail for x in lines])

    def test_a_filter_selects_other_events_by_their_stack(self):
        lines = trace("--trace=thread,interrupt", "--trace-filter=Meeting.nap", "Meeting", "return")
        self.assertEqual({"Meeting.java:30"}, {line.place for line in lines} - {""})

    def test_it_starts_at_main_unless_asked(self):
        self.assertEqual([("initialize", "Calls")], [
            (line.kind, line.detail) for line in trace("--trace=class", "--trace-filter=Object,Calls", "Calls")])
        early = trace("--trace=class", "--trace-start=boot", "Calls")
        self.assert_in_order([("load", "java.lang.Object"), ("load", "Calls")], [(x.kind, x.detail) for x in early])

    def test_everything_from_boot_leaves_the_result_alone(self):
        words = "--trace=all", "--trace-start=boot", "--trace-filter=java.lang.[ST]*,Calls", "--trace-file=/dev/null"
        self.assertEqual(CALLS_RESULT, support.run(command(*words, "Calls")).transcript)

    def test_threads_tell_their_story_in_order(self):
        lines = trace("--trace=thread,monitor,park", "--trace=interrupt,safepoint,gc,shutdown", "Meeting", "exit")
        self.assert_in_order(
            [("main", "start", "Meeting.java:11"), ("waiter", "enter", "Meeting.java:18"),
             ("waiter", "inflate", "Meeting.java:21"), ("main", "request", "Meeting.java:40"),
             ("main", "begin", "Meeting.java:40"), ("main", "unpark", "Meeting.java:41"),
             ("main", "interrupt", "Meeting.java:43"), ("main", "notify", "Meeting.java:47"),
             ("waiter", "acquire", "Meeting.java:21"), ("main", "stage", "Meeting.java:53")],
            [(line.thread, line.kind, line.place) for line in lines])

    def test_a_site_traps_once(self):
        self.assertEqual([("trap", "Calls.java:21")], [(x.kind, x.place) for x in trace("--trace=trap", "Calls")])

    def test_only_the_trace_sends_colors(self):
        plain = support.run(command("--trace=thread", "Meeting", "return")).stderr
        self.assertNotIn("\033", plain)
        colored = support.run(command("--trace=thread", "--trace-color=always", "Meeting", "return")).stderr
        self.assertIn("\033[32mthread", colored)
        self.assertNotIn("\033[1m", colored)

    def test_a_terminal_gets_colors(self):
        master, terminal = os.openpty()
        with open(master, "rb", buffering=0) as screen, open(terminal):
            support.run(["env", "-u", "NO_COLOR",
                         *command("--trace=trap", f"--trace-file={os.ttyname(terminal)}", "Calls")])
            self.assertIn(b"\033[31mtrap", screen.read(1000))

    def test_a_file_takes_the_place_of_stderr(self):
        with tempfile.TemporaryDirectory() as folder:
            outcome = support.run(command("--trace=gc", "--trace-file=gc.txt", "Calls"), cwd=Path(folder))
            self.assertEqual("", outcome.stderr)
            self.assertEqual(["begin", "end"], [line.kind for line in parse(Path(folder, "gc.txt").read_text())])

    def test_a_full_disk_is_reported_once(self):
        for words in (("--trace=call", "--trace-file=/dev/full"), ("--timeline=/dev/full",)):
            outcome = support.run(command(*words, "Calls"))
            self.assertEqual(CALLS_RESULT, outcome.transcript)
            self.assertEqual(1, outcome.stderr.count("to /dev/full: No space left on device"), outcome.stderr)

    def test_a_closed_pipe_is_reported(self):
        for words in (("--trace=monitor", "--trace-file=/dev/fd/3"), ("--timeline=/dev/fd/3",)):
            outcome = support.run(["bash", "-c", '"$@" 3> >(head -c 1 >/dev/null)', "-",
                                   *command(*words, "Rally", "2000")])
            self.assertEqual("done\n[exit status 0]\n", outcome.transcript)
            self.assertEqual(1, outcome.stderr.count("Broken pipe"), outcome.stderr)

    def test_mistakes_are_named(self):
        for words, message in ((["--trace=gc,locks"], "Give one of bytecode|call|"), (["--trace="], "Invalid value"),
                               (["--timeline=no/run.html"], "Could not create no/run.html: No such file"),
                               (["--trace=gc", "--trace-file=no/run"], "Could not create no/run: No such file")):
            outcome = support.run(command(*words, "Calls"))
            self.assertEqual("[exit status 1]\n", outcome.transcript)
            self.assertIn(message, outcome.stderr)


class Statistics(unittest.TestCase):
    def counts(self, *words):
        report = support.run(command("--stats", *words)).stderr
        return {label: float(number) for label, number in re.findall(r"^ +(\S.*?) +([\d.]+)(?: ms)?$", report, re.M)}

    def test_it_counts_what_the_program_did(self):
        alone, together = self.counts("Calls"), self.counts("Meeting", "halt")
        for label, count in (("collections", 1), ("safepoints", 1), ("null traps", 1), ("monitors inflated", 0)):
            self.assertEqual(count, alone[label], label)
        self.assertGreater(alone["classes loaded"], 100)
        self.assertGreater(alone["total pause"], 0)
        self.assertEqual(3, together["threads started"] - alone["threads started"])
        self.assertGreater(together["monitors inflated"], 0)
        self.assertGreater(together["reservations revoked"], 0)
