"""Every console block of every lesson is run, and prints what the lesson shows."""

import re

from tests import support
from tests.gdb.driver import TranscriptTest, transcript_of

PATH = re.compile(r"`((?:vm|threads|classfile|native|runtime-lib|tests|samples)/[\w/.-]*)")
PAGES = [support.ROOT / "docs/gdb.md", *sorted(support.ROOT.glob("docs/lessons/[0-9]*.md"))]


class Lessons(TranscriptTest):
    def test_the_files_that_pages_name_exist(self):
        for page in [*PAGES, support.ROOT / "docs/architecture.md"]:
            for name in PATH.findall(page.read_text()):
                self.assertTrue((support.ROOT / name).exists(), f"{page.name} names {name}")

    def test_the_functions_and_tests_that_lessons_name_exist(self):
        folders = ("vm", "threads", "native", "runtime-lib", "tests")
        files = [file for folder in folders for file in (support.ROOT / folder).rglob("*")]
        files = [file for file in files if file.suffix in (".c", ".h", ".py")]
        names = {word for file in files for word in [file.stem, *re.findall(r"\w+", file.read_text())]}
        names |= {path.stem for path in support.ROOT.glob("tests/programs/**/*")}
        for page in PAGES[1:]:
            for snake_case, program in re.findall(r"`([a-z]+_\w+)`|ARGS=(\w+)", page.read_text()):
                self.assertTrue((snake_case or program) in names, f"{page.name} names {snake_case or program}")


def make_test(page):
    def test(self):
        self.assertTrue(self.check(transcript_of(page)))

    return test


for each in PAGES:
    setattr(Lessons, "test_" + each.stem.replace("-", "_"), make_test(each))
