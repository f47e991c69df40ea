"""Every console block of every lesson is run, and prints what the lesson shows."""

import re

from tests import support
from tests.gdb.driver import TranscriptTest

PAGES = [support.ROOT / "docs/gdb.md", *sorted(support.ROOT.glob("docs/lessons/[0-9]*.md"))]


class Lessons(TranscriptTest):
    def test_the_files_that_pages_name_exist(self):
        for page in [*PAGES, support.ROOT / "docs/architecture.md"]:
            for name in re.findall(r"`((?:vm|threads|classfile|native|runtime-lib|tests|samples)/[\w/.-]*)", page.read_text()):
                self.assertTrue((support.ROOT / name).exists(), f"{page.name} names {name}")


def make_test(page):
    def test(self):
        blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S)
        self.assertTrue(self.check("".join(blocks)))

    return test


for each in PAGES:
    setattr(Lessons, "test_" + each.stem.replace("-", "_"), make_test(each))
