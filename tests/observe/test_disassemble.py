"""--disassemble."""

import tempfile
import unittest
from pathlib import Path

from tests import support
from tests.observe.watch import classes, command

ADD = bytes([0x1A, 0x1B, 0x60, 0xAC])  # iload_0, iload_1, iadd, ireturn


def method(listing, name):
    block = next(block for block in listing.split("\n\n") if f"Calls.{name}(" in block.splitlines()[0])
    return [line.split() for line in block.splitlines()[1:]]


class Disassemble(unittest.TestCase):
    def test_it_lists_each_method_and_runs_none(self):
        outcome = support.run(command("--disassemble", "Calls"))
        self.assertEqual((0, ""), (outcome.status, outcome.stderr))
        self.assertNotIn("\ncaught\n", outcome.stdout)
        load_left, load_right, add, *_ = method(outcome.stdout, "add")
        self.assertEqual([["0", "iload_0"], ["1", "iload_1"]], [load_left, load_right])
        self.assertRegex(" ".join(add), r"^2 iadd 0 op_iadd\w* s0 <- v0, v1$")

    def test_a_folded_bytecode_stays_beside_its_instruction(self):
        offsets = [row[0] for row in method(support.run(command("--disassemble", "Calls")).stdout, "countDown")]
        self.assertEqual("0 1 2 3 6 7 8 9 10".split(), offsets[:9])

    def test_plain_gives_each_bytecode_an_instruction(self):
        listing = support.run([support.BOBBIN, "--plain", "--disassemble", classes() / "Calls.class"]).stdout
        self.assertEqual([("0", "0"), ("1", "1"), ("2", "2"), ("3", "3")],
                         [(row[0], row[2]) for row in method(listing, "add")])

    def test_it_takes_a_class_of_the_library(self):
        listing = support.run([support.BOBBIN, "--disassemble", "java.lang.Object"]).stdout
        self.assertIn("int java.lang.Object.hashCode() is native\n", listing)

    def test_it_refuses_a_source_file(self):
        outcome = support.run([support.BOBBIN, "--disassemble", support.ROOT / "samples/ParkPermit.java"])
        self.assertEqual("[exit status 1]\n", outcome.transcript)
        self.assertIn("not a source file", outcome.stderr)

    def test_it_verifies(self):
        with tempfile.TemporaryDirectory() as folder:
            damaged = Path(folder, "Calls.class")
            damaged.write_bytes((classes() / "Calls.class").read_bytes().replace(ADD, ADD.replace(b"\x60", b"\x62")))
            outcome = support.run([support.BOBBIN, "--disassemble", damaged])
        self.assertEqual("[exit status 1]\n", outcome.transcript)
        self.assertIn("VerifyError", outcome.stderr)
