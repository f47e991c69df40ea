"""Runs transcripts in real gdb. A transcript is what a user sees, less the lines that do not matter:

    $ build/bobbin-gdb -- -cp build/samples InterruptSleeper
    (gdb) java-start
    ... InterruptSleeper.main(InterruptSleeper.java:4)

Each line that is not a command must match a whole line of that command's output, in order. "..." matches anything,
an address matches any address, and the amount of white space does not count.

`python3 -m tests.gdb.driver PAGE...` checks pages in the current folder, which must hold build/ and samples/.
"""

import re
import shlex
import sys
import tempfile
import unittest
from dataclasses import dataclass, field
from pathlib import Path

from tests import support

MARK = "@@next command@@"
PROGRAMS = Path(__file__).parent / "programs"


@dataclass
class Step:
    command: str
    expected: list[str] = field(default_factory=list)


def parse(transcript):
    """Returns sessions: each is a shell command, and then the commands typed into it."""
    sessions = []
    for line in map(str.strip, transcript.splitlines()):
        if line.startswith("$ "):
            sessions.append([Step(line[2:])])
        elif line.startswith("(gdb) "):
            sessions[-1].append(Step(line[6:]))
        elif line:
            sessions[-1][-1].expected.append(line)
    return sessions


def transcript_of(page):
    return "".join(re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S))


def pattern(expected):
    pieces = (re.escape(piece).replace(r"\ ", r"\s*") for piece in " ".join(expected.split()).split("..."))
    return re.compile(re.sub(r"0x[0-9a-f]{9,}", "0x[0-9a-f]+", ".*".join(pieces)))


def lay_out(folder):
    """Makes `folder` look like the top of a built tree."""
    sources = [*support.ROOT.glob("samples/*.java"), *support.ROOT.glob("samples/bugs/*.java")]
    samples = support.compile_java(sources, class_path=[support.BOBBIN_JAR])
    (folder / "build").mkdir()
    for program in [*support.BUILD.glob("bobbin*")]:
        (folder / "build" / program.name).symlink_to(program)
    (folder / "build/samples").symlink_to(samples)
    (folder / "samples").symlink_to(support.ROOT / "samples")


class TranscriptTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        lay_out(self.folder)

    def check(self, transcript, jdk=None):
        """Returns all that was printed."""
        return "".join(self.check_session(session, jdk) for session in parse(transcript))

    def check_session(self, steps, jdk):
        line = steps[0].command
        if len(steps) > 1:
            program, _, arguments = line.partition(" ")
            typed = [word for step in steps[1:] for word in ("-ex", rf"echo \n{MARK}\n", "-ex", step.command)]
            line = f"exec {program} -nx -batch -iex 'set debuginfod enabled off' {shlex.join(typed)} {arguments}"
        outcome = support.run(["sh", "-c", f"exec 2>&1; {line}"], jdk, cwd=self.folder, timeout=120)
        outputs = outcome.stdout.split(MARK)
        self.assertFalse(outcome.timed_out, outcome.stdout)
        self.assertNotIn("Python Exception", outcome.stdout)
        self.assertEqual(len(steps), len(outputs), outcome.stdout)
        for step, output in zip(steps, outputs):
            lines = iter(output.splitlines())
            for expected in step.expected:
                if not any(pattern(expected).fullmatch(actual.strip()) for actual in lines):
                    self.fail(f"{step.command}\ndid not print\n{expected}\nbut\n{output}")
        return outcome.stdout


if __name__ == "__main__":
    here = TranscriptTest()
    here.folder = Path.cwd()
    for name in sys.argv[1:]:
        print(here.check(transcript_of(Path(name))))
