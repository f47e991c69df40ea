"""The samples of the thread subsystem do what their first comment says."""

import signal
import unittest

from tests import support

AS_ON_HOTSPOT = """
    Bakery ContendedMonitor ExitAndHooks FinalizeOnExit FindDeadlock InterruptChannel InterruptSleeper InterruptWaiter
    LastThreadEnds NullTrap ParkPermit Safepoint Synchronizers ThreadBean ThreadGroups ThreadLocals WaitNotify
""".split()


def compile_samples():
    return support.compile_java(support.ROOT.glob("samples/*.java"), class_path=[support.BOBBIN_JAR])


def run_sample(name, *flags, vm=support.BOBBIN, **settings):
    return support.run([vm, *flags, "-cp", compile_samples(), name], timeout=30, **settings)


class Samples(unittest.TestCase):
    def test_standard_samples_print_what_hotspot_prints(self):
        for name in AS_ON_HOTSPOT:
            with self.subTest(name):
                expected, actual = run_sample(name, "-Xint", vm=support.default_jdk().java), run_sample(name)
                self.assertTrue(expected.stdout and not expected.timed_out, expected.stderr)
                self.assertEqual(expected.transcript, actual.transcript, actual.stderr)

    def test_samples_of_bobbin_threads(self):
        self.assertEqual(["NEVER_LOCKED", "RESERVED", "THIN", "INFLATED", "THIN"],
                         [line.split(": ")[1] for line in run_sample("LockWordStates").stdout.splitlines()])
        self.assertIn("two suspensions and one resume: 0\nrunning again", run_sample("SuspendAndResume").stdout)

    def test_stop_breaks_an_invariant_where_the_library_still_has_it(self):
        expected = "total 0" if support.default_jdk().release == 17 else "no longer"
        self.assertIn(expected, run_sample("StopThread").stdout)

    def test_ctrl_c_runs_the_hook_and_interrupts_nobody(self):
        outcome = run_sample("Signals", signal_when_ready=signal.SIGINT)
        self.assertIn("hook: main was interrupted: false\n[exit status 130]", outcome.transcript)

    def test_finalizers_run_after_hooks_when_asked(self):
        outcome = run_sample("FinalizeOnExit", "--finalize-on-exit")
        self.assertEqual("main\nhook\nfinalizer\n[exit status 0]\n", outcome.transcript, outcome.stderr)

    def test_hangs_are_reported_with_thread_and_line(self):
        for name, thread in (("InterruptThenJoin", "waiter"), ("ExitFromHook", "hook"), ("InitializerHang", "helper")):
            with self.subTest(name):
                outcome = run_sample(name, "--on-deadlock=halt")
                self.assertGreater(outcome.status, 0, outcome.transcript)
                self.assertIn(thread, outcome.stderr)
                self.assertRegex(outcome.stderr, rf"{name}\.java:\d+")
