"""java.lang.foreign.Linker, which Bobbin serves through libffi."""

import unittest
from pathlib import Path

from tests import support


class Foreign(unittest.TestCase):
    def test_downcalls_and_upcalls(self):
        jdk = support.installed_jdks().get(25) or self.skipTest("needs JDK 25")
        classes = support.compile_java([Path(__file__).parent / "programs/Foreign.java"], jdk)
        for vm in jdk.java, support.BOBBIN:
            with self.subTest(vm.name):
                outcome = support.run([vm, "--enable-native-access=ALL-UNNAMED", "-cp", classes, "Foreign"], jdk)
                self.assertEqual(outcome.transcript, "5\n[3, 2]\n-1 9\n[1, 2, 3]\n[exit status 0]\n", outcome.stderr)
