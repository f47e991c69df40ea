"""Reads the VM's variables. Layouts and constants come from the debug information, never from a copy here."""

from collections.abc import Iterator
from functools import cache

import gdb

LONGEST_LIST = 1 << 22  # Memory may be damaged, so every walk has an end.


def vm_is_loaded() -> bool:
    return gdb.lookup_global_symbol("debugger_stop") is not None


def variable(name: str, file: str | None = None) -> gdb.Value:
    """A global, or a static of the file whose path ends in `file`. A local of the same name does not hide it."""
    for symbol in (*gdb.lookup_static_symbols(name),) if file else (gdb.lookup_global_symbol(name),):
        if symbol is not None and symbol.symtab.filename.endswith(file or ""):
            return symbol.value()
    raise gdb.GdbError(f"This program has no variable {name}. Is it Bobbin, built from the same sources?")


@cache
def constant(name: str) -> int:
    return int(gdb.parse_and_eval(name))


def pointer(address: int | gdb.Value, type_name: str) -> gdb.Value:
    return gdb.Value(int(address)).cast(gdb.lookup_type(type_name).pointer())


def read(address: int | gdb.Value, length: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(int(address), length)) if length > 0 else b""


def text(characters: gdb.Value) -> str:
    return str(characters.string("utf-8", "replace"))


def enum_word(value: gdb.Value) -> str:
    """WAIT_CLASS_INITIALIZATION gives "class initialization"."""
    return str(value).partition("_")[2].replace("_", " ").lower()


def chain(first: gdb.Value) -> Iterator[gdb.Value]:
    """Follows `next` pointers."""
    for _ in range(LONGEST_LIST):
        if not first:
            return
        yield first
        first = first["next"]


def members(linked_list: gdb.Value, type_name: str) -> list[gdb.Value]:
    """Of a List whose members start with their Link."""
    return [pointer(link, type_name) for link in chain(linked_list["first"])]
