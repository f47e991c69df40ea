"""The commands that look at all threads."""

import gdb

from . import locks, memory, threads
from .command import command, frame_at, print_table
from .stack_commands import evaluate, expression_names, select_frame, thread_names
from .threads import Thread


def identity(thread: Thread) -> list[str]:
    return ["*" * thread.is_selected, str(thread.in_gdb.num) if thread.in_gdb else "-", str(thread)]


def yes_or_no(flag: object) -> str:
    return "yes" if flag else "no"


@command()
def java_threads(argument: str) -> None:
    """List the Java threads, and what each waits for.
    "Id" is gdb's number. A thread in a safe region is blocked or in native code, so a collection need not wait for it."""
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
    print(f"Thread {thread.in_gdb.num} {thread} {thread.state}")
    if frame_at(0) is not None:
        select_frame(0)


@command(complete=expression_names)
def java_monitors(argument: str) -> None:
    """Decode lock words, with each monitor's owner, entry queue and wait set.
    Usage: java-monitors [EXPRESSION]
    Without an object, it shows every lock that is held or inflated."""
    if argument:
        addresses = [evaluate(argument).object.address]
    else:
        held = (address for thread in threads.all_threads() for address in locks.held_objects(thread))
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
    requests = gdb.lookup_type("Request").fields()
    rows = [["", "Id", "Name", "Status", "Requests"]]
    for thread in everyone:
        status = safepoint_status(thread) if thread in others else "asked"
        pending = " ".join(request.name for request in requests if thread.has_request(request.name))
        rows.append([*identity(thread), status if stopper or thread.is_safe else "running", pending])
    print_table(rows)
