"""The commands that look at one thread's Java frames."""

from collections import defaultdict
from collections.abc import Iterator

import gdb

from . import bytecode, expressions, fibers, frames, memory, source, threads
from .command import command, count, frame_at, function, levels, print_table, selected_frame, selected_level
from .frames import Frame
from .objects import Value

LISTED_LINES = 5  # On each side.


def thread_names(text: str) -> list[str]:
    return [thread.name for thread in threads.all_threads()]


def print_locals(frame: Frame, indent: str = "") -> None:
    for variable in frame.variables():
        print(f"{indent}{variable.name} = {frame.local(variable)}")


def describe_c_frame(frame: gdb.Frame) -> str:
    place = frame.find_sal()
    name = "<signal handler called>" if frame.type() == gdb.SIGTRAMP_FRAME else frame.name() or "??"
    return name + (f" at {place.symtab.filename}:{place.line}" if place.symtab else "")


def mixed_frames(thread: threads.Thread) -> Iterator[Frame | gdb.Frame]:
    """Each call from C has a dispatch loop, which runs the Java frames down to the one that C called."""
    java_frames = thread.frames()
    for c_frame in frames.c_frames():
        if c_frame.name() == "interpret":
            for frame in java_frames:
                yield frame
                if frame.called_from_c:
                    break
        yield c_frame
    yield from java_frames


def print_frames(stack: Iterator[Frame | gdb.Frame], with_hidden: bool, with_locals: bool) -> None:
    level, after_fiber = 0, False
    for frame in stack:
        if after_fiber:
            print("    --- above: a fiber; below: its carrier ---")
        after_fiber = isinstance(frame, Frame) and fibers.is_body(frame)
        if not isinstance(frame, Frame):
            print(f"      C #{frame.level():<2} {describe_c_frame(frame)}")
        elif level == 0 or not frame.method.is_hidden:
            print(f"#{level:<2} {frame}")
            level += 1
            if with_locals:
                print_locals(frame, " " * 8)
        elif with_hidden:
            print(f"    {frame}")
    if level == 0:
        print("No Java frames.")


@command(complete=lambda text: ["all", *thread_names(text)])
def java_bt(argument: str) -> None:
    """Print a thread's Java stack.
    Usage: java-bt [-c] [-full] [all | THREAD...]
    THREAD is a name or gdb's number; the default is the selected thread.
    -c puts the C frames, and the frames that Java hides, in their places. -full adds the local variables."""
    words = gdb.string_to_argv(argument)
    names = [word for word in words if word not in ("-c", "-full")]
    chosen = threads.all_threads() if names == ["all"] else [threads.find(name) for name in names]
    for position, thread in enumerate(chosen or [threads.current()]):
        if chosen:
            print("\n" * (position > 0) + f"Thread {thread.number} {thread} {thread.state}")
        try:
            with thread.selected():
                stack = mixed_frames(thread) if "-c" in words and thread.in_gdb else thread.frames()
                print_frames(stack, with_hidden="-c" in words, with_locals="-full" in words)
        except gdb.error as error:
            print(f"Backtrace stopped: {error}")


def select_frame(level: int) -> None:
    if level < 0 or (frame := frame_at(level)) is None:
        raise gdb.GdbError(f"There is no Java frame {'below the top one' if level < 0 else level}.")
    levels[gdb.selected_thread().global_num] = level
    print(f"#{level:<2} {frame}")
    source.print_line(frame)


@command(repeats=True)
def java_up(argument: str) -> None:
    """Select the Java frame that called this one.
    Usage: java-up [COUNT]"""
    select_frame(selected_level() + count(argument))


@command(repeats=True)
def java_down(argument: str) -> None:
    """Select the Java frame that this one called.
    Usage: java-down [COUNT]"""
    select_frame(selected_level() - count(argument))


@command()
def java_frame(argument: str) -> None:
    """Select a Java frame by its number in java-bt, or print the selected one.
    Usage: java-frame [NUMBER]"""
    select_frame(count(argument) if argument else selected_level())


@command()
def java_list(argument: str) -> None:
    """List the Java source around the selected frame's line, or around another line of its file.
    Usage: java-list [LINE]
    "set java-source-path" says where sources are."""
    frame = selected_frame()
    if frame.line is None:
        raise gdb.GdbError(f'{frame} has no line numbers. Try "java-up" or "java-disassemble".')
    if (lines := source.lines(frame.method)) is None:
        raise gdb.GdbError(f'Cannot find {frame.method.source_file}. Use "set java-source-path FOLDER".')
    middle = count(argument) if argument else frame.line
    for number in range(max(1, middle - LISTED_LINES), min(len(lines), middle + LISTED_LINES) + 1):
        print(f"{'=>' if number == frame.line else '  '} {number:<4} {lines[number - 1]}".rstrip())


@command()
def java_disassemble(argument: str) -> None:
    """Print the selected frame's bytecode, with the C handlers that each bytecode has become."""
    frame = selected_frame()
    method, code = frame.method, frame.code
    handlers = defaultdict(list)
    for index in range(int(code["instruction_count"])):
        origin = code["origins"][index]
        offset = None if int(origin["traits"]) & memory.constant("AT_ENTRY") else int(origin["bytecode_offset"])
        handlers[offset].append(frames.handler_name(code["instructions"][index].address))
    print(f"{method}{method.descriptor}")
    rows = [["", "line", "offset", "handler", "bytecode"]]
    if handlers[None]:
        rows.append(["=>" * frame.in_prologue, "", "", " ".join(handlers[None]), "(prologue)"])
    for each in bytecode.decode_all(method):
        mark = "=>" if each.offset == frame.offset and not frame.in_prologue else ""
        line = str(method.line_starts.get(each.offset, ""))
        rows.append([mark, line, str(each.offset), " ".join(handlers[each.offset]), bytecode.describe(method, each)])
    print_table(rows)


@command()
def java_locals(argument: str) -> None:
    """Print the local variables of the selected Java frame."""
    frame = selected_frame()
    print_locals(frame)
    if not frame.variables():
        print("No locals.")
    elif frame.method.variables(frame.offset) is None and not frame.method.is_native:
        print("(Locals are shown by number. Compile with javac -g to see their names.)")


def evaluate(text: str) -> Value:
    return expressions.evaluate(text, frame_at(selected_level()))


def expression_names(text: str) -> list[str]:
    return expressions.complete(text, selected_frame())


@command(complete=expression_names)
def java_print(argument: str) -> None:
    """Print a Java value, with one level of its fields or elements.
    Usage: java-print EXPRESSION
    For example: this, count, v2, node.next.name, table[i], table.length, Integer.MAX_VALUE, or an address."""
    value = evaluate(argument)
    print(f"{argument} = {value.object.expanded() if value.kind == 'L' and value.raw else value}")


@function
def java(text: str) -> gdb.Value:
    """$java("EXPRESSION") is the value that java-print shows, for a condition or a C expression.
    A reference is an Object *."""
    value = evaluate(text)
    return memory.pointer(int(value.raw), "Object") if value.kind == "L" else gdb.Value(value.raw)
