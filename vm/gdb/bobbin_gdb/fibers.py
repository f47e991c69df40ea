"""Fibers and virtual threads, which gdb cannot see: vm/fibers/fiber.h and continuation.h lay them out."""

import struct
from collections.abc import Iterator

import gdb

from . import frames, memory, objects, threads
from .frames import Frame
from .objects import Object


def is_body(frame: Frame) -> bool:
    """The bottom frame of a fiber. Any below it are its carrier's."""
    return int(frames.call_site(frame.slots)) == int(memory.variable("fiber_base_instructions").address)


class Fiber:
    def __init__(self, owner_id: int) -> None:
        self.id = owner_id
        self.record = memory.variable("fiber_table")[owner_id]
        self.thread = Object(self.record["thread"])
        self.name = self.thread.inherited("java.lang.Thread", "name").object.string()
        self.is_virtual = self.thread.is_a("java.lang.VirtualThread")

    def __str__(self) -> str:
        return f"fiber {self.id} {objects.quoted(self.name)}"

    @property
    def carrier(self) -> threads.Thread | None:
        return threads.owner(int(self.record["last_carrier"])) if self.record["mounted"] else None

    @property
    def state(self) -> str:
        if carrier := self.carrier:
            return carrier.state
        if not self.is_virtual:
            asleep = self.thread["mailbox"].raw == self.thread["ASLEEP"].raw
            return threads.state_name(int(self.thread["reason"].raw)) if asleep else "RUNNABLE"
        # VirtualThread's states differ between JDKs, so take the name of its own constant.
        state = self.thread["state"]
        constants = (field for field in objects.fields(self.thread.class_) if objects.is_static(field))
        return next((memory.text(each["name"]) for each in constants if objects.field_value(each) == state), str(state))

    def saved_frames(self) -> gdb.Value | None:
        holder = self.thread["cont"].object if self.is_virtual else self.thread
        array = holder[memory.text(self.record["kind"]["continuation"]["frames"]["name"])]
        return memory.pointer(array.object.elements, "SavedFrames") if array.raw else None

    def frames(self) -> Iterator[Frame]:
        stack: Iterator[Frame] = iter(())
        if carrier := self.carrier:
            stack = carrier.frames()
        elif (saved := self.saved_frames()) and saved["top"]:
            stack = frames.walk(saved["previous"].address + int(saved["top"]), saved["ip"])
        for frame in stack:
            yield frame
            if is_body(frame):
                return


def live_ids() -> list[int]:
    """There may be a million, so it reads the table in one piece. A record starts with its thread."""
    table = memory.variable("fiber_table")
    size = table.type.target().sizeof
    records = struct.iter_unpack(f"Q{size - 8}x", memory.read(table, size * int(memory.variable("fiber_limit"))))
    return [owner_id for owner_id, (thread,) in enumerate(records) if thread]
