"""Guest frames, as vm/interpreter/instruction.h and entry.h lay them out."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import gdb

from . import bytecode, memory
from .classfile import Method, Variable
from .objects import Value


def code_of(slots: gdb.Value) -> gdb.Value:
    """NULL for an entry frame."""
    return slots[memory.constant("HEADER_CODE")]["code"]


def call_site(slots: gdb.Value) -> gdb.Value:
    return slots[memory.constant("HEADER_CALL_SITE")]["ip"]


def instruction_index(code: gdb.Value, ip: gdb.Value) -> int | None:
    index, rest = divmod(int(ip) - int(code["instructions"].address), ip.type.target().sizeof)
    return index if rest == 0 and 0 <= index < int(code["instruction_count"]) else None


def handler_name(ip: gdb.Value) -> str:
    """The instruction's own handler, whatever stands in its place."""
    opcodes = memory.pointer(gdb.parse_and_eval("(unsigned long)&__start_bobbin_opcodes"), "Opcode")
    return memory.text(opcodes[int(ip["opcode"])]["name"])


class Frame:
    def __init__(self, slots: gdb.Value, ip: gdb.Value) -> None:
        # Copies, since gdb would read a value only when it is used, perhaps after the thread has run on.
        self.slots, self.ip = memory.pointer(slots, "Slot"), memory.pointer(ip, "Instruction")
        self.code = memory.pointer(code_of(slots), "Code")
        if (index := instruction_index(self.code, ip)) is None:
            raise gdb.MemoryError("The Java stack is in the middle of a change. Step on a little and ask again.")
        self.origin = self.code["origins"][index]
        self.offset = int(self.origin["bytecode_offset"])
        self.in_prologue = bool(int(self.origin["traits"]) & memory.constant("AT_ENTRY"))
        self.method = Method(self.code["method"])

    @property
    def line(self) -> int | None:
        return self.method.line(self.offset)

    @property
    def called_from_c(self) -> bool:
        return int(call_site(self.slots)) == int(memory.variable("entry_instructions").address)

    def __str__(self) -> str:
        place = "Native Method" if self.method.is_native else self.method.source_file or "Unknown Source"
        return f"{self.method}({place}{f':{self.line}' if self.line else ''})"

    @cached_property
    def kinds(self) -> bytecode.Kinds:
        if self.in_prologue:
            return bytecode.entry_kinds(self.method)
        return bytecode.kinds_before(self.method, self.offset)

    def slot(self, number: int | gdb.Value, kind: str) -> Value:
        return Value.at(int(self.slots + int(number)), kind)

    def local(self, variable: Variable) -> Value:
        """As code_local_slot does."""
        number, code = variable.number, self.code
        if variable.kind in "LR" and code["reference_start"] and not self.in_prologue:
            number += int(code["reference_start"])
        elif number < int(code["parameter_locals"]):
            number = int(code["parameter_slots"][number])
        return self.slot(number, variable.kind)

    def numbered_variables(self) -> list[Variable]:
        """Every local that holds a value, with or without -g."""
        this = {} if self.method.is_static else {0: "this"}
        kinds = enumerate(self.kinds.locals)
        return [Variable(this.get(at, f"v{at}"), kind, at) for at, kind in kinds if kind != bytecode.UNKNOWN]

    def variables(self) -> list[Variable]:
        named = self.method.variables(self.offset)
        return self.numbered_variables() if named is None else named

    def operand_stack(self) -> list[str]:
        """Before the instruction runs; deepest first. Without --plain, some positions are never written."""
        start, deferred = int(self.code["stack_start"]), int(self.origin["deferred"])
        return [
            "<deferred>" if deferred >> position & 1 else str(self.slot(start + position, kind))
            for position, kind in enumerate(self.kinds.stack)
            if kind != bytecode.UNKNOWN
        ]


def walk(slots: gdb.Value, ip: gdb.Value) -> Iterator[Frame]:
    """From the top down, passing over entry frames. Each step goes down the stack, so it ends."""
    while slots:
        site = call_site(slots)
        if code_of(slots):
            yield Frame(slots, ip)
            distance = int(site["frame_size"])
        else:
            distance = int(slots[memory.constant("ENTRY_PREVIOUS")]["j"])
        if distance <= 0:
            return
        slots, ip = slots - distance, site


def visible(stack: Iterator[Frame]) -> Iterator[Frame]:
    """As in a Java stack trace. The top frame always counts, since the thread may have stopped in it."""
    return (frame for depth, frame in enumerate(stack) if depth == 0 or not frame.method.is_hidden)


def c_frames() -> Iterator[gdb.Frame]:
    """Of the selected thread."""
    frame: gdb.Frame | None = gdb.newest_frame()
    while frame is not None:
        yield frame
        frame = frame.older()


def parameter_candidates(handler: gdb.Frame) -> Iterator[tuple[gdb.Value, gdb.Value]]:
    with suppress(ValueError):
        yield handler.read_var("frame"), handler.read_var("ip")
    with suppress(ValueError):
        yield handler.read_register("rsi"), handler.read_register("rdi")  # Where x86-64 passes them.


def state_in_registers() -> tuple[gdb.Value, gdb.Value] | None:
    """With tail calls, a fast path has the top frame only in its handler's parameters."""
    for frame in c_frames():
        name = frame.name() or ""
        if name in ("interpret", "op_resume", "op_native"):  # These run on the saved state.
            return None
        if not name.startswith("op_") or frame.type() == gdb.TAILCALL_FRAME:
            continue
        for slots, ip in parameter_candidates(frame):
            with suppress(gdb.error):  # Optimised out just here, or the register holds something else by now.
                slots, ip = memory.pointer(slots, "Slot"), memory.pointer(ip, "Instruction")
                if instruction_index(code_of(slots), ip) is not None:
                    return slots, ip
    return None
