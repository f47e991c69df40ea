"""Joins the extension to gdb: signals, the breakpoints that the user does not see, and what is said at a stop."""

import importlib
from collections.abc import Callable

import gdb

from . import breakpoints, command, frames, memory, objects, printers, source, stepping, threads

# SIG62 is how the JDK wakes a thread that is blocked on a channel. SIGQUIT asks for a thread dump.
ROUTINE_SIGNALS = "SIGSEGV SIGPIPE SIGXFSZ SIGQUIT SIG62"


class Unseen(gdb.Breakpoint):
    def __init__(self, function: str, should_stop: Callable[[], bool | None]) -> None:
        super().__init__(function, internal=True)
        self.silent = True
        self.should_stop = should_stop

    def stop(self) -> bool:
        return bool(self.should_stop())


unseen: dict[str, Unseen] = {}


def meet_program(event: object = None) -> None:
    if unseen or not memory.vm_is_loaded():
        return
    unseen["start"] = Unseen("main", lambda: breakpoints.set_starting(True))
    unseen["main"] = Unseen("launcher_reached_main", lambda: breakpoints.set_starting(False))
    unseen["step"] = Unseen("debugger_stop", stepping.has_ended)
    unseen["crash"] = Unseen("dump_crash", lambda: True)  # The VM's handler has found that it is no null check.
    gdb.execute(f"handle {ROUTINE_SIGNALS} nostop noprint pass", to_string=True)
    gdb.execute(f'directory "{source.BOBBIN_SOURCES}"', to_string=True)
    gdb.pretty_printers.append(printers.bobbin)


class StopOnTraps(gdb.Parameter):
    """When on, gdb stops at the SIGSEGV of each null check. A real crash stops it in any case."""

    set_doc = "Set whether a null check's SIGSEGV stops the program."
    show_doc = "Show whether a null check's SIGSEGV stops the program."

    def __init__(self) -> None:
        super().__init__("java-stop-on-traps", gdb.COMMAND_RUNNING, gdb.PARAM_BOOLEAN)

    def get_set_string(self) -> str:
        gdb.execute(f"handle SIGSEGV {'stop print' if self.value else 'nostop noprint'}", to_string=True)
        return ""


def report_crash() -> None:
    print(f"\nThread {gdb.selected_thread().num} has crashed. This fault is not a null check.")
    handler = next((frame for frame in frames.c_frames() if frame.type() == gdb.SIGTRAMP_FRAME), None)
    gdb.execute(f"frame {handler.level() + 1 if handler else 0}")


def report_java_stop(number: int) -> None:
    thread, frame = threads.current(), stepping.top_frame()
    exception = thread.record["exception"]
    what = f"threw {objects.describe(exception)}\nJava catchpoint" if exception else "hit Java breakpoint"
    print(f"\nThread {gdb.selected_thread().num} {thread} {what} {number}, {frame}")
    source.print_line(frame)


def on_stop(event: object) -> None:
    command.levels.clear()
    if not unseen:
        return
    hit = getattr(event, "breakpoints", [])
    numbers = [each.number for each in hit if each.number in breakpoints.hits]
    breakpoints.hits.clear()
    stepping.ended = unseen["step"] in hit and not numbers
    if unseen["crash"] in hit:
        report_crash()
    elif numbers:
        report_java_stop(numbers[-1])
    breakpoints.publish()  # After an attach.


def on_exit(event: object) -> None:
    ran_to_its_end = hasattr(event, "exit_code")
    for each in gdb.breakpoints() if ran_to_its_end else ():
        if (location := breakpoints.subject_of(each, "at")) and each.enabled and each.hit_count == 0:
            print(f"Java breakpoint {each.number} at {location} was never reached.")
    breakpoints.starting = False
    breakpoints.published.clear()


class Overview(gdb.Command):
    def __init__(self) -> None:
        lines = (f"{name:<17} {summary}" for name, summary in command.summaries.items())
        self.__doc__ = 'List Bobbin\'s Java commands. "help COMMAND" says more of each.\n\n' + "\n".join(lines)
        super().__init__("java", gdb.COMMAND_USER, gdb.COMPLETE_NONE)

    def invoke(self, argument: str, from_tty: bool) -> None:
        print(self.__doc__)


installed: list[object] = []


def install() -> None:
    if installed:
        return
    importlib.import_module(".thread_commands", __package__)
    installed.extend([Overview(), StopOnTraps(), source.SourcePath()])
    gdb.events.new_objfile.connect(meet_program)
    gdb.events.stop.connect(on_stop)
    gdb.events.exited.connect(on_exit)
    gdb.events.breakpoint_created.connect(breakpoints.note_change)
    gdb.events.breakpoint_modified.connect(breakpoints.note_change)
    gdb.events.breakpoint_deleted.connect(breakpoints.note_deletion)
    meet_program()
