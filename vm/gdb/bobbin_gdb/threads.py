"""The VM's threads, and which of gdb's each one is."""

from collections.abc import Iterator
from contextlib import contextmanager

import gdb

from . import frames, memory
from .frames import Frame
from .objects import Object, Value, quoted

STATES = (
    ("THREAD_TERMINATED", "TERMINATED"),
    ("THREAD_BLOCKED_ON_MONITOR_ENTER", "BLOCKED"),
    ("THREAD_WAITING_WITH_TIMEOUT", "TIMED_WAITING"),
    ("THREAD_WAITING", "WAITING"),
    ("THREAD_ALIVE", "RUNNABLE"),
)


def state_name(bits: int) -> str:
    return next((name for bit, name in STATES if bits & memory.constant(bit)), "NEW")


class Thread:
    def __init__(self, record: gdb.Value) -> None:
        """Takes a Thread * or a NativeThread *."""
        self.record = memory.pointer(record, "Thread")
        self.native = self.record["native"]
        self.name = memory.text(self.native["name"])
        self.kernel_id = int(self.native["kernel_id"])

    def __str__(self) -> str:
        return quoted(self.name)

    @property
    def in_gdb(self) -> gdb.InferiorThread | None:
        """None until its pthread runs."""
        return next((each for each in gdb.selected_inferior().threads() if each.ptid[1] == self.kernel_id), None)

    @property
    def number(self) -> str:
        return str(self.in_gdb.num) if self.in_gdb else "-"

    @property
    def is_selected(self) -> bool:
        return bool(gdb.selected_thread().ptid[1] == self.kernel_id)

    @property
    def is_safe(self) -> bool:
        return int(self.native["mode"]) == memory.constant("MODE_SAFE")

    @property
    def state(self) -> str:
        return state_name(int(self.native["state"]))

    def has_request(self, request: str) -> bool:
        return bool(int(self.native["requests"]) & memory.constant(request))

    def java_field(self, name: str) -> Value:
        """Of its java.lang.Thread; zero while there is none."""
        try:
            return Object(self.record["object"]).inherited("java.lang.Thread", name)
        except gdb.error:
            return Value("L", 0)

    @contextmanager
    def selected(self) -> Iterator[None]:
        thread, frame = gdb.selected_thread(), gdb.selected_frame()
        try:
            (self.in_gdb or thread).switch()
            yield
        finally:
            thread.switch()
            frame.select()

    def frames(self) -> Iterator[Frame]:
        state = None
        if memory.variable("debugger_needs_poll") and not self.is_safe and self.in_gdb:
            with self.selected():
                state = frames.state_in_registers()
        return frames.walk(*(state or (self.record["frame"], self.record["ip"])))

    def visible_frames(self) -> Iterator[Frame]:
        return frames.visible(self.frames())


def all_threads() -> list[Thread]:
    return [Thread(record) for record in memory.members(memory.variable("registry")["live"], "NativeThread")]


def owner(owner_id: int) -> Thread | None:
    """None if that id is a fiber's, or nobody's now."""
    table = memory.variable("table", "threads/owner.c")
    record = table["entries"][owner_id]["owner"]["thread"] if 0 < owner_id <= int(table["highest"]) else None
    return Thread(record) if record else None


def current() -> Thread:
    kernel_id = gdb.selected_thread().ptid[1]
    for link in memory.chain(memory.variable("registry")["live"]["first"]):
        if int(memory.pointer(link, "NativeThread")["kernel_id"]) == kernel_id:
            return Thread(link)
    raise gdb.GdbError('This is not a Java thread, or not yet. "java-threads" lists them.')


def find(word: str) -> Thread:
    """By name, or by gdb's number."""
    for thread in all_threads():
        if word.strip('"') == thread.name or (word.isdigit() and word == thread.number):
            return thread
    raise gdb.GdbError(f'No Java thread is called {word}. "java-threads" lists them; for a fiber, try "java-fibers".')
