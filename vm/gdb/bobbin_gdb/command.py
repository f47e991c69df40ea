"""What the commands share: how one is declared, and which Java frame is selected."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import gdb

from . import memory, threads
from .frames import Frame

Action = Callable[[str], None]
Completer = Callable[[str], Iterable[str]]

summaries: dict[str, str] = {}


def require_vm(running: bool) -> None:
    if not memory.vm_is_loaded():
        raise gdb.GdbError("The program being debugged is not Bobbin, or has no symbols.")
    if running and gdb.selected_thread() is None:
        raise gdb.GdbError('The VM is not running. "java-start" runs it up to main.')


class Command(gdb.Command):
    def __init__(self, action: Action, completer: Completer | None, before_run: bool, repeats: bool) -> None:
        self.action, self.completer, self.before_run, self.repeats = action, completer, before_run, repeats
        self.__doc__ = inspect.getdoc(action) or ""
        name = action.__name__.replace("_", "-")
        summaries[name] = self.__doc__.partition("\n")[0]
        super().__init__(name, gdb.COMMAND_USER)

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not self.repeats:
            self.dont_repeat()
        require_vm(running=not self.before_run)
        try:
            self.action(argument.strip())
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from error

    def complete(self, text: str, word: str | None) -> list[str] | int:
        if self.completer is None or word is None:
            return int(gdb.COMPLETE_NONE) if self.completer is None else []
        try:
            require_vm(running=not self.before_run)
            return sorted({name for name in self.completer(text) if name.startswith(word)})
        except (gdb.error, gdb.GdbError):
            return []


def command(
    complete: Completer | None = None, before_run: bool = False, repeats: bool = False
) -> Callable[[Action], Action]:
    """Makes java_next the command java-next, with its docstring as the help. `repeats` is for an empty line."""

    def declare(action: Action) -> Action:
        Command(action, complete, before_run, repeats)
        return action

    return declare


class Function(gdb.Function):
    def __init__(self, body: Callable[..., bool | gdb.Value]) -> None:
        self.body, self.__doc__ = body, inspect.getdoc(body)
        super().__init__(body.__name__)

    def invoke(self, *arguments: gdb.Value) -> bool | gdb.Value:
        return self.body(*(argument.string() for argument in arguments))


def function(body: Callable[..., bool | gdb.Value]) -> Function:
    """Makes java_at the convenience function $java_at, whose arguments are strings."""
    return Function(body)


def count(argument: str) -> int:
    if argument and not argument.isdigit():
        raise gdb.GdbError(f'"{argument}" is not a count.')
    return int(argument or 1)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


levels: dict[int, int] = {}  # The selected frame of each thread, until the program runs again.


def selected_level() -> int:
    return levels.get(gdb.selected_thread().global_num, 0)


def frame_at(level: int) -> Frame | None:
    return next(islice(threads.current().visible_frames(), level, None), None)


def selected_frame() -> Frame:
    if (frame := frame_at(selected_level())) is None:
        raise gdb.GdbError("This thread is running no Java code.")
    return frame
