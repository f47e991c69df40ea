"""Lock words, monitors and what threads wait for, as threads/lock_word.h, monitor.h and wait.h lay them out."""

from collections.abc import Iterator

import gdb

from . import memory, objects, threads
from .classfile import java_name
from .fibers import Fiber
from .frames import Frame
from .objects import Object
from .threads import Thread


def owner_name(owner_id: int) -> str:
    if owner_id < int(memory.variable("fiber_limit")) and memory.variable("fiber_table")[owner_id]["thread"]:
        return str(Fiber(owner_id))
    return str(threads.owner(owner_id) or "a thread that has ended")


def holder(owner_id: int, count: int) -> str:
    return f"held by {owner_name(owner_id)}" + (f" {count} times" if count > 1 else "") if count else "free"


def monitor_at(index: int) -> gdb.Value:
    chunk, place = divmod(index, int(gdb.parse_and_eval("CHUNK_SIZE")))
    return memory.variable("chunks", "threads/monitor_table.c")[chunk][place]["monitor"]


def monitor_holder(monitor: gdb.Value) -> str:
    return holder(int(monitor["owner"]), int(monitor["count"]) if monitor["owner"] else 0)


class LockWord:
    def __init__(self, word: int) -> None:
        self.word = word
        self.tag, payload = divmod(word, 1 << memory.constant("LOCK_TAG_SHIFT"))
        self.owner, self.count = divmod(payload, 1 << memory.constant("LOCK_COUNT_BITS"))
        self.monitor = monitor_at(payload) if self.tag == memory.constant("LOCK_INFLATED") else None

    def __str__(self) -> str:
        if self.word == 0:
            meaning = "never locked"
        elif self.monitor is not None:
            meaning = f"inflated to monitor {int(self.monitor['index'])}, {monitor_holder(self.monitor)}"
        elif self.tag == memory.constant("LOCK_THIN"):
            meaning = f"thin, {holder(self.owner, self.count)}"
        else:
            meaning = f"reserved for {owner_name(self.owner)}, {holder(self.owner, self.count)}"
        return f"{self.word:#010x} ({meaning})"


def lock_word(address: int) -> LockWord:
    return LockWord(int(memory.pointer(address, "Object")["lock"]))


def waiter_name(waiter: gdb.Value) -> str:
    return owner_name(int(waiter["owner_id"]))


def describe_lock(address: int) -> Iterator[str]:
    word = lock_word(address)
    yield objects.describe(address)
    yield f"    lock word:   {word}"
    if word.monitor is not None:
        for label, queue in (("entry queue:", "entry_queue"), ("wait set:   ", "wait_set")):
            yield f"    {label} {', '.join(map(waiter_name, memory.members(word.monitor[queue], 'Waiter'))) or 'empty'}"
        if word.monitor["heir"]:
            yield f"    heir:        {waiter_name(word.monitor['heir'])}"


def inflated_objects() -> Iterator[int]:
    monitors = map(monitor_at, range(int(memory.variable("table", "threads/monitor_table.c")["end"])))
    return (int(monitor["object"]) for monitor in monitors if monitor["object"])


def held_objects(stack: Iterator[Frame]) -> Iterator[int]:
    """No table lists thin locks. But a method keeps each object that it has locked in its frame, to unlock it."""
    for frame in stack:
        candidates = []
        if frame.code["uses_monitors"]:
            candidates += [frame.local(each) for each in frame.numbered_variables() if each.kind == "L"]
        if frame.code["locked_from"] and (frame.method.is_native or not frame.in_prologue):
            candidates.append(frame.slot(frame.code["lock_slot"], "L"))
        yield from (int(value.raw) for value in candidates if value.raw and lock_word(int(value.raw)).count)


def describe_blocker(blocker: Object) -> str:
    synchronizer = "java.util.concurrent.locks.AbstractOwnableSynchronizer"
    if blocker.is_a(synchronizer) and (owner := blocker["exclusiveOwnerThread"]).raw:
        return f"{blocker}, held by {owner.object.inherited('java.lang.Thread', 'name')}"
    return str(blocker)


def describe_monitor_wait(monitor: gdb.Value, in_wait_set: bool) -> str:
    target = objects.describe(monitor["object"])
    return f"notify on {target}" if in_wait_set else f"monitor of {target}, {monitor_holder(monitor)}"


def describe_fiber_wait(fiber: Fiber) -> str:
    if carrier := fiber.carrier:
        return describe_wait(carrier)
    if wait := fiber.record["wait"]:
        waiter = wait["waiter"]
        return describe_monitor_wait(waiter["monitor"], int(waiter["place"]) == memory.constant("WAITER_IN_WAIT_SET"))
    blocker = fiber.thread.inherited("java.lang.Thread", "parkBlocker")
    return f"park on {describe_blocker(blocker.object)}" if blocker.raw else ""


def describe_wait(thread: Thread) -> str:
    """Empty if it waits for nothing."""
    wait = thread.native["wait"]
    kind, subject = memory.enum_word(wait["kind"]), wait["subject"]
    if kind.startswith("monitor") and subject:
        return describe_monitor_wait(memory.pointer(subject, "Monitor"), in_wait_set=kind == "monitor wait")
    if kind in ("join", "shutdown") and subject:
        return f"{kind} of {Thread(subject)}"
    if kind == "class initialization" and subject:
        return f"initialization of {java_name(memory.pointer(subject, 'Class'))}"
    if kind == "park" and (blocker := thread.java_field("parkBlocker")).raw:
        return f"park on {describe_blocker(blocker.object)}"
    if kind == "none" and thread.native["held"]:
        return "resume" if thread.has_request("REQUEST_SUSPEND") else "end of safepoint"
    return "" if kind == "none" else kind
