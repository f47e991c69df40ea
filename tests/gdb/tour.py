"""Transcripts about programs/Tour.java. In them, @word is the number of the line whose comment is that word."""

import re
import shutil

from tests import support
from tests.gdb.driver import PROGRAMS, TranscriptTest

SOURCE = PROGRAMS / "Tour.java"
LINES = {line.rpartition("// ")[2]: number for number, line in enumerate(SOURCE.read_text().splitlines(), 1)}


class TourTest(TranscriptTest):
    def setUp(self):
        super().setUp()
        oldest_jdk = support.installed_jdks()[min(support.installed_jdks())]
        (self.folder / "classes").symlink_to(support.compile_java([SOURCE], oldest_jdk))
        shutil.copy(SOURCE, self.folder)

    def check(self, transcript, jdk=None):
        return super().check(re.sub(r"@([a-z]+)", lambda word: str(LINES[word[1]]), transcript), jdk)
