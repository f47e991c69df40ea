"""What every test and benchmark needs: the binaries, the JDKs, javac with a cache, and running a VM."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("BOBBIN_BUILD", ROOT / "build")).resolve()
BOBBIN = BUILD / "bobbin"
BOBBIN_DEBUG = BUILD / "bobbin-debug"
BOBBIN_JAR = BUILD / "bobbin.jar"
DEBIAN_JARS = Path("/usr/share/java")
CORES = len(os.sched_getaffinity(0))
RELEASES = (17, 21, 25)
SHORT_RUN_FLAGS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")  # HotSpot is quickest so, for a second's work.

# A background shell hands its children ignored signals, which a JVM would leave ignored.
IGNORING = signal.SIG_IGN in map(signal.getsignal, (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTERM))
DEFAULT_SIGNALS = ["env", "--default-signal"] if IGNORING else []

Word = str | Path


@dataclass(frozen=True)
class Jdk:
    home: Path
    release: int

    @staticmethod
    def at(home: Path) -> "Jdk":
        version = re.findall(r'^JAVA_VERSION="(\d+)', (home / "release").read_text(), re.M)
        return Jdk(home.resolve(), int(version[0]))

    @property
    def java(self) -> Path:
        return self.home / "bin/java"


@cache
def default_jdk() -> Jdk:
    """JAVA_HOME, else the JDK of the javac on PATH."""
    if home := os.environ.get("JAVA_HOME"):
        return Jdk.at(Path(home))
    javac = shutil.which("javac") or sys.exit("No JDK found: set JAVA_HOME, or put javac on PATH.")
    return Jdk.at(Path(javac).resolve().parents[1])


@cache
def installed_jdks() -> dict[int, Jdk]:
    """One JDK for each supported release that is installed, in /usr/lib/jvm or in /opt/*/lib/jvm."""
    homes = [*Path("/usr/lib/jvm").glob("*"), *Path("/opt").glob("*/lib/jvm")]
    complete = [home for home in sorted(homes) if (home / "bin/javac").exists() and (home / "release").exists()]
    return {jdk.release: jdk for jdk in [*map(Jdk.at, complete), default_jdk()] if jdk.release in RELEASES}


def find_jdk(name: str) -> Jdk:
    """The JDK that a user named, by release number or by folder."""
    if not name.isdigit():
        return Jdk.at(Path(name))
    return installed_jdks().get(int(name)) or sys.exit(f"JDK {name} was not found: install it, or set JAVA_HOME to it.")


class CompileError(Exception):
    """Carries javac's messages."""


def compile_java(sources: Iterable[Path], jdk: Jdk | None = None, class_path: Sequence[Path] = ()) -> Path:
    """Returns a folder of the classes, compiled with -g. It is kept until a source or a jar changes."""
    jdk = jdk or default_jdk()
    files = sorted(sources)
    contents = b"".join(file.read_bytes() for file in [*files, *class_path] if file.is_file())
    classes = ROOT / "build/test-classes" / hashlib.sha256(bytes(jdk.home) + contents).hexdigest()[:16]
    if not classes.exists():
        classes.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=classes.parent) as scratch:
            output = Path(scratch, "classes")
            javac: list[Word] = [jdk.home / "bin/javac", *("-J" + flag for flag in SHORT_RUN_FLAGS)]
            javac += ["-g", "-encoding", "UTF-8", "-proc:none", "-cp", join_path([output, *class_path]), "-d", output]
            result = subprocess.run([*javac, *files], capture_output=True, text=True)
            if result.returncode != 0:
                raise CompileError(result.stderr)
            if not classes.exists():  # Another runner may have compiled the same files meanwhile.
                output.rename(classes)
    return classes


def join_path(entries: Iterable[Word]) -> str:
    return ":".join(map(str, entries))


def environment(jdk: Jdk | None = None) -> dict[str, str]:
    """Ours, less the variables that change what a VM does or prints."""
    dropped = ("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return {**kept, "JAVA_HOME": str((jdk or default_jdk()).home), "LC_ALL": "C.UTF-8"}


@dataclass(frozen=True)
class Outcome:
    stdout: str
    stderr: str
    status: int  # Negative for death by a signal.
    timed_out: bool
    seconds: float

    @property
    def transcript(self) -> str:
        """What two VMs must agree on."""
        return self.stdout + ("[timed out]\n" if self.timed_out else f"[exit status {self.status}]\n")


def run(
    command: Sequence[Word],
    jdk: Jdk | None = None,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float = 60,
    open_stdin: bool = False,
    signal_when_ready: signal.Signals | None = None,
) -> Outcome:
    """Runs a command, by default in an empty folder. The signal is sent at each line "ready" that it prints."""
    timed_out = threading.Event()
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as stderr:
        variables = {**environment(jdk), **(env or {})}
        start = time.perf_counter()
        with subprocess.Popen(
            [*DEFAULT_SIGNALS, *command],
            cwd=cwd or scratch,
            env=variables,
            stdin=subprocess.PIPE if open_stdin else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
        ) as process:

            def give_up() -> None:
                timed_out.set()
                process.kill()

            watchdog = threading.Timer(timeout, give_up)
            watchdog.daemon = True
            watchdog.start()
            lines = []
            for line in process.stdout or ():
                lines.append(line)
                if signal_when_ready and line == b"ready\n":
                    process.send_signal(signal_when_ready)
            status = process.wait()
            seconds = time.perf_counter() - start
            watchdog.cancel()
        stderr.seek(0)
        stdout_text, stderr_text = (raw.decode("utf-8", "backslashreplace") for raw in (b"".join(lines), stderr.read()))
        return Outcome(stdout_text, stderr_text, status, timed_out.is_set(), seconds)


def closing_line(passed: int, failed: int, skipped: int) -> str:
    return f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else "")
