"""The fiber samples do what they say, and a thread dump shows fibers."""

import signal
import unittest
from pathlib import Path

from tests import support

SAMPLES = support.ROOT / "samples"


def run(source, *flags, jdk=None, **settings):
    jdk = jdk or support.default_jdk()
    classes = support.compile_java([source], jdk, [support.BOBBIN_JAR])
    return support.run([support.BOBBIN, *flags, "-cp", classes, source.stem], jdk, timeout=60, **settings)


class Fibers(unittest.TestCase):
    def test_generator_yields_each_move(self):
        moves = "A to C,A to B,C to B,A to C,B to A,B to C,A to C"
        self.assertEqual(moves.split(","), run(SAMPLES / "Generator.java").stdout.splitlines())

    def test_every_sleeper_wakes(self):
        self.assertIn("100000 woke up\nCounts[live=0, runnable=0, parked=0", run(SAMPLES / "ManySleepers.java").stdout)

    def test_no_unpark_is_lost(self):
        self.assertIn("1000 parks", run(SAMPLES / "FiberParkRace.java").stdout)

    def test_echo_server_answers_every_client(self):
        jdks = [jdk for release, jdk in support.installed_jdks().items() if release >= 21]
        if not jdks:
            self.skipTest("needs JDK 21 or 25")
        for jdk in jdks:
            self.assertEqual("200 messages came back\n", run(SAMPLES / "virtual/EchoServer.java", jdk=jdk).stdout)

    def test_bad_parallelism_is_named(self):
        outcome = run(SAMPLES / "FiberParkRace.java", "-Dbobbin.fiber.parallelism=none")
        self.assertIn('bobbin.fiber.parallelism must be from 1 to 9999, not "none"', outcome.stderr)

    def test_thread_dump_shows_mounted_and_unmounted_fibers(self):
        dump = run(Path(__file__).with_name("Dumped.java"), signal_when_ready=signal.SIGQUIT).stdout
        self.assertRegex(dump, r'fiber #\d+ "holder"\n.*WAITING\n(\t.*\n)*\t- locked <0x\w+> \(a Dumped\)')
        self.assertRegex(dump, r'fiber #\d+ "blocked"\n.*BLOCKED\n\tat Dumped.hold.*\n\t- waiting to lock')
        self.assertRegex(dump, r'fiber #\d+ "busy" mounted on "Fiber-carrier-\d+"\n.*RUNNABLE\n(\t.*\n)*\tat Dumped')
