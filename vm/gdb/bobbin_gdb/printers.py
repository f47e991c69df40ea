"""Pretty-printers: a pointer to one of the VM's records is followed by what it points to. print/r turns them off."""

from collections.abc import Callable

import gdb

from . import frames, locks, memory
from .classfile import Method, java_name
from .objects import Object
from .threads import Thread


def describe_method(method: gdb.Value) -> str:
    return f"{Method(method)}{Method(method).descriptor}"


def describe_object(address: gdb.Value) -> str:
    return str(Object(address)).replace(f"@{int(address):#x}", "", 1)


def describe_monitor(monitor: gdb.Value) -> str:
    return f"monitor of {describe_object(monitor['object'])}, {locks.monitor_holder(monitor)}"


TARGETS: dict[str, Callable[[gdb.Value], object]] = {
    "Object": describe_object,
    "Array": describe_object,
    "Class": java_name,
    "Method": describe_method,
    "Code": lambda code: describe_method(code["method"]),
    "Field": lambda field: f"{java_name(field['class'])}.{memory.text(field['name'])}",
    "Instruction": lambda ip: frames.handler_name(ip) if ip["handler"] else "called from C",
    "Thread": Thread,
    "NativeThread": Thread,
    "LockWord": lambda word: locks.lock_word(int(word)),
    "Monitor": describe_monitor,
}


class Printer:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def type_name(type_: gdb.Type) -> str:
    return str(type_.unqualified().name)


def bobbin(value: gdb.Value) -> Printer | None:
    """A variable that is not set yet may point anywhere; gdb then prints it as usual."""
    try:
        if type_name(value.type) == "LockWord":
            return Printer(str(locks.LockWord(int(value))))
        if value.type.code == gdb.TYPE_CODE_PTR and (describe := TARGETS.get(type_name(value.type.target()))) and value:
            return Printer(f"{int(value):#x} <{describe(value)}>")
    except (gdb.error, gdb.GdbError, RecursionError):
        pass
    return None
