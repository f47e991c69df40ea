"""Stepping through Java. The VM finds where a step ends (step_ends in debugger.c), so gdb sees only one stop."""

from collections.abc import Callable

import gdb

from . import breakpoints, bytecode, memory, source, threads
from .breakpoints import store
from .classfile import kind_of
from .command import command, count, frame_at, selected_frame
from .frames import Frame, call_site

ended = False  # The last stop was the end of a step, and nothing else.


def has_ended() -> bool:
    """For the unseen breakpoint on debugger_stop, which gdb asks before any of the user's."""
    breakpoints.hits.clear()
    return bool(gdb.newest_frame().read_var("step_ended"))


def top_frame() -> Frame:
    return frame_at(0) or selected_frame()


def run_step(kind: str, frame: Frame) -> Frame | None:
    """Returns the frame in which the step ended, or None if something else stopped the program first."""
    global ended
    if not breakpoints.is_live():
        raise gdb.GdbError("A core file cannot run.")
    thread, step = threads.current(), memory.variable("debugger")["step"]
    store(step["owner"], int(thread.native["owner_id"]))
    base = memory.pointer(thread.record["fiber_base"] or thread.record["stack_base"], "Slot")
    store(step["height"], int(frame.slots - base))
    store(step["ip"], int(frame.ip))
    store(step["line"], -1 if frame.in_prologue else frame.line or -1)
    store(step["kind"], memory.constant(kind))
    breakpoints.ask_for_hooks()
    ended = False
    try:
        gdb.execute("continue")
    finally:
        if breakpoints.is_live():
            store(step["kind"], memory.constant("STEP_NONE"))
    return top_frame() if ended else None


def print_arrival(before: Frame, after: Frame) -> None:
    if int(before.code) != int(after.code) or int(before.slots) != int(after.slots) or after.line is None:
        print(after)
    source.print_line(after)


def pending_native(frame: Frame) -> int:
    """The C function that the frame is about to call, or zero. A native that does nothing has none."""
    binding = frame.method.record["native"]
    is_at_start = gdb.newest_frame().name() == "debugger_stop"
    return int(binding["function"]) if is_at_start and frame.method.is_native and binding else 0


def run_to(address: int) -> None:
    function = block.function if (block := gdb.block_for_pc(address)) else None
    stop = gdb.Breakpoint(f"{function.symtab.filename}:{function.name}" if function else f"*{address}", internal=True)
    stop.silent, stop.thread = True, gdb.selected_thread().global_num
    try:
        gdb.execute("continue")
        if stop.hit_count > 0:
            gdb.execute("frame")
    finally:
        stop.delete()


def step_lines(kind: str, argument: str, start: Callable[[], Frame]) -> None:
    for _ in range(count(argument)):
        frame = start()
        if kind != "STEP_INTO" or not pending_native(frame):
            if (after := run_step(kind, frame)) is None:
                return
            print_arrival(frame, after)
            frame = after
        if function := pending_native(frame):
            return run_to(function)


@command(repeats=True)
def java_step(argument: str) -> None:
    """Run to the next Java line, going into calls. A native method leads into its C function.
    Usage: java-step [COUNT]
    It also leads from C back to Java. It passes over class loading and initialisation."""
    step_lines("STEP_INTO", argument, top_frame)


@command(repeats=True)
def java_next(argument: str) -> None:
    """Run to the next Java line of the selected frame, going over calls.
    Usage: java-next [COUNT]"""
    step_lines("STEP_OVER", argument, selected_frame)


@command(repeats=True)
def java_finish(argument: str) -> None:
    """Run until the selected Java frame returns or throws, and print what it returned."""
    before = selected_frame()
    site = memory.pointer(call_site(before.slots), "Instruction")
    kind = kind_of(before.method.descriptor.rpartition(")")[2])
    if (after := run_step("STEP_OUT", before)) is not None:
        print_arrival(before, after)
        if kind != "V" and int(after.ip) == int(site + 1):
            print(f"Value returned: {after.slot(site['result'], kind)}")


def bytecode_text(frame: Frame) -> str:
    if frame.in_prologue:
        return "(prologue)"
    return f"{frame.offset}: {bytecode.describe(frame.method, bytecode.decode(frame.method.bytecode, frame.offset))}"


@command(repeats=True)
def java_stepi(argument: str) -> None:
    """Run one bytecode, and show the operand stack before and after it, with the top on the right.
    Usage: java-stepi [COUNT]
    Without --plain it runs one instruction of the register form, which may stand for several bytecodes."""
    for _ in range(count(argument)):
        before = top_frame()
        stack = ", ".join(before.operand_stack())
        print(bytecode_text(before))
        if (after := run_step("STEP_BYTECODE", before)) is None:
            return
        print(f"    before: [{stack}]\n    after:  [{', '.join(after.operand_stack())}]")
        if int(before.slots) != int(after.slots) or before.line != after.line:
            print_arrival(before, after)


@command(before_run=True)
def java_start(argument: str) -> None:
    """Run the program from the beginning to the first line of its main method.
    Other breakpoints are held back until then, so the VM's start-up hits none.
    Usage: java-start [VM ARGUMENTS]"""
    held = [each for each in gdb.breakpoints() if each.visible and each.enabled]
    for each in held:
        each.enabled = False
    stop = breakpoints.add_at("main", temporary=True)
    try:
        gdb.execute(f"run {argument}")
    finally:
        for each in filter(gdb.Breakpoint.is_valid, held):
            each.enabled = True
        if stop.is_valid():
            stop.delete()
