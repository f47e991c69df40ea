"""--timeline: the JSON, and the page in a real browser."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

from tests import support
from tests.observe.watch import command

ODD_NAME = "</script><b>\"\\\n\033[1m é😀"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1280,720 --dump-dom""".split()


class Timeline:
    def __init__(self, path):
        self.records = json.loads(path.read_text())["traceEvents"]
        self.names = {(r["pid"], r["tid"]): r["args"]["name"] for r in self.records if r["name"] == "thread_name"}

    def lane(self, record):
        return self.names[record["pid"], record["tid"]]

    def spans(self, lane):
        return [record for record in self.records if record["ph"] == "X" and self.lane(record) == lane]

    def states(self, lane):
        return [span["name"] for span in self.spans(lane)]

    def arrows(self):
        heads = {record["id"]: record for record in self.records if record["ph"] == "f"}
        return {(r["name"], self.lane(r), self.lane(heads[r["id"]])) for r in self.records if r["ph"] == "s"}


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class Json(InFolder):
    def record(self, *words, **settings):
        outcome = support.run(command("--timeline=run.json", *words), cwd=self.folder, **settings)
        return outcome.status, Timeline(self.folder / "run.json")

    def test_it_has_states_arrows_and_bands(self):
        _, timeline = self.record("Meeting", "return")
        self.assertEqual(["starting", "running", "monitor wait", "monitor entry", "running"],
                         timeline.states("waiter")[:5])
        self.assertEqual("Meeting.java:21", timeline.spans("waiter")[2]["args"]["at"])
        self.assertLessEqual({("start", "main", "waiter"), ("notify", "main", "waiter"), ("unpark", "main", "parker"),
                              ("hand-over", "main", "waiter"), ("interrupt", "main", ODD_NAME)}, timeline.arrows())
        self.assertEqual(["reaching safepoint", "collection", "safepoint"], timeline.states("safepoints")[:3])
        self.assertEqual(["hooks", "finished", "halting"], timeline.states("shutdown"))
        spans = timeline.spans("main")
        for one, following in zip(spans, spans[1:]):
            self.assertAlmostEqual(one["ts"] + one["dur"], following["ts"], 3)

    def test_watching_does_not_change_a_seeded_run(self):
        def switches(*words):
            trace = support.run(command("--schedule=7", "--trace=thread", *words, "Meeting", "return"), cwd=self.folder)
            return re.findall(r"^ *([\d.]+) .* switch .* (to .* at step .*)", trace.stderr, re.M)

        self.assertGreater(len(switches()), 5)
        self.assertEqual(switches(), switches("--trace=all", "--timeline=run.json", "--stats"))

    def test_it_is_complete_however_the_run_ends(self):
        for ending, expected in (("exit", 4), ("halt", 5), ("signal", 130), ("deadlock", 70)):
            with self.subTest(ending):
                status, timeline = self.record("--on-deadlock=halt", "Meeting", ending, signal_when_ready=signal.SIGINT)
                self.assertEqual((expected, "halting"), (status, timeline.states("shutdown")[-1]))
                self.assertIn(("notify", "main", "waiter"), timeline.arrows())

    def test_it_is_complete_while_a_reported_deadlock_goes_on(self):
        with subprocess.Popen(command("--timeline=run.json", "Meeting", "deadlock"), cwd=self.folder,
                              env=support.environment(), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            self.assertIn(b"deadlock", process.stderr.readline())
            process.kill()
        timeline = Timeline(self.folder / "run.json")
        self.assertEqual(["monitor entry", "monitor wait"], [timeline.states(lane)[-1] for lane in ("waiter", "main")])
        report = next(record for record in timeline.records if record["name"] == "deadlock")
        self.assertIn("Meeting.java:49", report["args"]["detail"])


@unittest.skipUnless(CHROMIUM, "needs chromium")
class Page(InFolder):
    def visit(self, *words):
        support.run(command("--timeline=run.html", *words), cwd=self.folder)
        page = self.folder / "run.html"
        self.assertNotRegex(page.read_text(), r"https?:|\bsrc=")
        with page.open("a") as file:
            file.write(f"<script>{Path(__file__).with_name('drive.js').read_text()}</script>")
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        browser = support.run([CHROMIUM, *CHROMIUM_FLAGS, *as_root, f"--user-data-dir={self.folder}/profile",
                               page.as_uri()], timeout=120)
        return json.loads(unquote(re.search("<title>(.*)</title>", browser.stdout)[1]))

    def test_hovering_shows_the_line_and_names_stay_text(self):
        seen = self.visit("Meeting", "return")
        self.assertLessEqual({"safepoints", "shutdown", "main", "waiter", "parker", ODD_NAME}, set(seen["lanes"]))
        places = {tip["title"]: tip["place"] for tip in seen["tips"]}
        self.assertEqual("Meeting.java:21", places["waiter: monitor wait"])
        self.assertEqual("Meeting.java:30", places[f"{ODD_NAME}: sleep"])
        self.assertEqual(0, seen["injected"])

    def test_a_long_run_costs_no_more_to_draw_than_the_window_has_pixels(self):
        seen = self.visit("Rally", "21000")
        self.assertGreater(int(re.search(r"([\d,]+) events", seen["summary"])[1].replace(",", "")), 100_000)
        self.assertIn(("partner: monitor wait", "Rally.java:9"), [(tip["title"], tip["place"]) for tip in seen["tips"]])
        self.assertTrue(100 < seen["shapes"] < 10_000, seen["shapes"])
