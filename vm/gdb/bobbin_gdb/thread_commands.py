"""The commands that look at all threads."""

import gdb

from . import fibers, frames, locks, memory, objects, threads
from .command import command, frame_at, print_table
from .fibers import Fiber
from .stack_commands import evaluate, expression_names, print_frames, select_frame, thread_names
from .threads import Thread


def identity(thread: Thread) -> list[str]:
    return ["*" * thread.is_selected, thread.number, str(thread)]


def yes_or_no(flag: object) -> str:
    return "yes" if flag else "no"


@command()
def java_threads(argument: str) -> None:
    """List the Java threads, and what each waits for.
    "Id" is gdb's number. A thread in a safe region is blocked or in native code, and delays no collection."""
    rows = [["", "Id", "Name", "State", "Region", "Interrupted", "Permit", "Waits for"]]
    for thread in threads.all_threads():
        flags = [yes_or_no(thread.java_field("interrupted").raw), yes_or_no(thread.native["permit"])]
        region = "safe" if thread.is_safe else "unsafe"
        rows.append([*identity(thread), thread.state, region, *flags, locks.describe_wait(thread)])
    print_table(rows)


@command(complete=thread_names)
def java_thread(argument: str) -> None:
    """Select a thread by its Java name.
    Usage: java-thread NAME"""
    thread = threads.find(argument) if argument else threads.current()
    if thread.in_gdb is None:
        raise gdb.GdbError(f"{thread} has not begun to run.")
    thread.in_gdb.switch()
    print(f"Thread {thread.number} {thread} {thread.state}")
    if frame_at(0) is not None:
        select_frame(0)


def first_fibers() -> list[Fiber]:
    return [Fiber(owner_id) for owner_id in fibers.live_ids()[:objects.element_limit()]]


def find_fiber(word: str) -> Fiber:
    for owner_id in fibers.live_ids():
        if str(owner_id) == word if word.isdigit() else Fiber(owner_id).name == word.strip('"'):
            return Fiber(owner_id)
    raise gdb.GdbError(f'No fiber is called {word}. "java-fibers" lists them.')


def fiber_row(fiber: Fiber) -> list[str]:
    place = next((frame for frame in frames.visible(fiber.frames()) if not frame.method.owner["trusted"]), "")
    carrier, wait = str(fiber.carrier or "-"), locks.describe_fiber_wait(fiber)
    return [str(fiber.id), objects.quoted(fiber.name), fiber.state, carrier, str(place), wait]


@command(complete=lambda text: [fiber.name for fiber in first_fibers()])
def java_fibers(argument: str) -> None:
    """List the fibers and virtual threads, or print one's stack with its locals.
    Usage: java-fibers [ID | NAME]
    "At" is the topmost frame outside the JDK. "set print elements" limits the list."""
    if argument:
        return print_frames(find_fiber(argument).frames(), with_hidden=False, with_locals=True)
    rows = [fiber_row(fiber) for fiber in first_fibers()]
    print_table([["Id", "Name", "State", "Carrier", "At", "Waits for"], *rows] if rows else [["No fibers."]])
    if (rest := len(fibers.live_ids()) - len(rows)) > 0:
        print(f'... and {rest} more. "set print elements" raises the limit.')


@command(complete=expression_names)
def java_monitors(argument: str) -> None:
    """Decode lock words, with each monitor's owner, entry queue and wait set.
    Usage: java-monitors [EXPRESSION]
    Without an object, it shows every lock that is held or inflated."""
    if argument:
        addresses = [evaluate(argument).object.address]
    else:
        stacks = [each.frames() for each in threads.all_threads()] + [each.frames() for each in first_fibers()]
        held = (address for stack in stacks for address in locks.held_objects(stack))
        addresses = list(dict.fromkeys([*locks.inflated_objects(), *held]))
    print("\n".join(line for address in addresses for line in locks.describe_lock(address)) or "No lock is in use.")


def safepoint_status(thread: Thread) -> str:
    if thread.native["held"]:
        return "stopped at a safepoint"
    return "in a safe region" if thread.is_safe else "NOT stopped"


@command()
def java_safepoint(argument: str) -> None:
    """Show who has asked to stop the world, who has stopped and who has not, and each thread's pending requests."""
    stopper = memory.variable("stop", "threads/safepoint.c")["stopper"]
    everyone = threads.all_threads()
    others = [thread for thread in everyone if int(thread.record) != int(stopper)]
    late = [str(thread) for thread in others if not thread.is_safe]
    if not stopper:
        print("Nobody has asked to stop the world.")
    elif late:
        print(f"{Thread(stopper)} has asked to stop the world, and waits for {', '.join(late)}.")
    else:
        print(f"{Thread(stopper)} has stopped the world.")
    requests = [str(field.name) for field in gdb.lookup_type("Request").fields()]
    rows = [["", "Id", "Name", "Status", "Requests"]]
    for thread in everyone:
        status = safepoint_status(thread) if thread in others else "asked"
        pending = " ".join(filter(thread.has_request, requests))
        rows.append([*identity(thread), status if stopper or thread.is_safe else "running", pending])
    print_table(rows)
