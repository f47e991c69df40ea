"""Java values, objects and classes, as vm/object.h and vm/classes/class.h lay them out."""

import json
import struct
from collections.abc import Iterator
from typing import NamedTuple

import gdb

from . import memory
from .classfile import ACC_STATIC, java_name

FORMATS = {"Z": "?", "B": "b", "C": "H", "S": "h", "I": "i", "J": "q", "F": "f", "D": "d", "L": "Q", "R": "Q"}
BOXES = {f"java.lang.{name}" for name in "Boolean Byte Character Short Integer Long Float Double".split()}
DEEPEST_CLASS = 1 << 16


class Value(NamedTuple):
    kind: str
    raw: int | float

    @staticmethod
    def at(address: int, kind: str) -> "Value":
        return Value(kind, struct.unpack(FORMATS[kind], memory.read(address, struct.calcsize(FORMATS[kind])))[0])

    @property
    def object(self) -> "Object":
        if self.kind != "L" or not self.raw:
            raise gdb.GdbError(f"{self} is not an object.")
        return Object(int(self.raw))

    def __str__(self) -> str:
        if self.kind == "L":
            return describe(int(self.raw))
        if self.kind == "Z":
            return str(self.raw).lower()
        if self.kind == "C":
            return repr(chr(int(self.raw)))
        if self.kind == "R":
            return "<return address>"
        digits = shortest_float(self.raw) if self.kind == "F" else str(self.raw)
        return digits.replace("inf", "Infinity").replace("nan", "NaN")


def shortest_float(number: float) -> str:
    roundings = (float(f"{number:.{digits}g}") for digits in range(1, 10))
    same = (near for near in roundings if abs(near - number) <= abs(number) * 2**-25)
    return str(next(same, number))


def element_limit() -> int:
    return int(gdb.parameter("print elements") or memory.LONGEST_LIST)


def quoted(string: str) -> str:
    return json.dumps(string, ensure_ascii=False)


def superclasses(class_: gdb.Value) -> Iterator[gdb.Value]:
    """The class first."""
    for _ in range(DEEPEST_CLASS):
        if not class_:
            return
        yield class_
        class_ = class_["super"]


def fields(class_: gdb.Value) -> Iterator[gdb.Value]:
    """Static and inherited ones too."""
    for owner in superclasses(class_):
        yield from (owner["fields"][index] for index in range(int(owner["field_count"])))


def find_field(class_: gdb.Value, name: str) -> gdb.Value | None:
    return next((field for field in fields(class_) if memory.text(field["name"]) == name), None)


def is_static(field: gdb.Value) -> bool:
    return bool(int(field["access"]) & ACC_STATIC)


def field_value(field: gdb.Value, address: int = 0) -> Value:
    base = int(field["class"]["statics"]) if is_static(field) else address
    return Value.at(base + int(field["offset"]), chr(int(field["kind"])))


def loaded_classes() -> Iterator[gdb.Value]:
    """The program's come before the library's."""
    for loader in reversed(list(memory.chain(memory.variable("boot_loader").address))):
        yield from memory.chain(loader["classes"])


def names_class(ending: str, class_: gdb.Value) -> bool:
    """As in debugger.c: Entry, Map.Entry and java.util.Map$Entry all name the last."""
    return f".{java_name(class_)}".replace("$", ".").endswith("." + ending.replace("$", "."))


def find_class(ending: str) -> gdb.Value | None:
    return next((class_ for class_ in loaded_classes() if names_class(ending, class_)), None)


class Object:
    def __init__(self, address: int | gdb.Value) -> None:
        self.address = int(address)
        self.header = memory.pointer(address, "Object")
        self.class_ = self.header["class"]
        if self.address % 8 or int(self.class_["kind"]) != ord("L") or not self.class_["id"]:
            raise gdb.MemoryError(f"There is no object at {self.address:#x}")

    def is_a(self, name: str) -> bool:
        return any(java_name(class_) == name for class_ in superclasses(self.class_))

    def __getitem__(self, name: str) -> Value:
        if name == "length" and self.class_["component"]:
            return Value("I", self.length)
        return self.field(self.class_, name)

    def field(self, class_: gdb.Value, name: str) -> Value:
        if (field := find_field(class_, name)) is None:
            raise gdb.GdbError(f"{java_name(class_)} has no field {name}.")
        return field_value(field, self.address)

    @property
    def length(self) -> int:
        if not self.class_["component"]:
            raise gdb.GdbError(f"{self} is not an array.")
        return int(memory.pointer(self.address, "Array")["length"])

    @property
    def elements(self) -> int:
        return self.address + int(gdb.lookup_type("Array").sizeof)

    def element(self, index: int) -> Value:
        if not 0 <= index < self.length:
            raise gdb.GdbError(f"Index {index} is out of bounds for length {self.length}.")
        place = self.elements + (index << int(self.class_["element_shift"]))
        return Value.at(place, chr(int(self.class_["component"]["kind"])))

    def string(self, limit: int = memory.LONGEST_LIST) -> str:
        array, wide = self["value"].object, int(self["coder"].raw)
        data = memory.read(array.elements, min(array.length, limit << wide))
        return data.decode("utf-16-le" if wide else "latin-1", "replace") + ("..." if len(data) < array.length else "")

    def summary(self) -> str | None:
        """For the classes whose value says more than their address. None while a constructor has not set it."""
        name = java_name(self.class_)
        if name == "java.lang.String":
            return quoted(self.string(element_limit())) if self["value"].raw else None
        if name in BOXES:
            return f"({name.rpartition('.')[2]}) {self['value']}"
        if name == "java.lang.Class":
            return java_name(memory.pointer(int(self["vm_class"].raw), "Class")) + ".class"
        if self.is_a("java.lang.Enum") and (constant := self.inherited("java.lang.Enum", "name")).raw:
            return constant.object.string()
        return None

    def inherited(self, class_name: str, name: str) -> Value:
        """A field of a superclass, even if a subclass hides it."""
        owner = next(class_ for class_ in superclasses(self.class_) if java_name(class_) == class_name)
        return self.field(owner, name)

    def __str__(self) -> str:
        if summary := self.summary():
            return summary
        name = java_name(self.class_)
        if self.class_["component"]:
            name = name.replace("[]", f"[{self.length}]", 1)
        for owner, field in (("java.lang.Thread", "name"), ("java.lang.Throwable", "detailMessage")):
            if self.is_a(owner) and (label := self.inherited(owner, field)).raw:
                return f"{name}@{self.address:#x} {label}"
        return f"{name}@{self.address:#x}"

    def expanded(self) -> str:
        """With one level of fields or elements."""
        if self.class_["component"]:
            parts = [str(self.element(index)) for index in range(min(self.length, element_limit()))]
            parts += ["..."] * (len(parts) < self.length)
        elif self.summary() is None:
            own = (field for field in fields(self.class_) if not is_static(field))
            parts = [f"{memory.text(field['name'])} = {field_value(field, self.address)}" for field in own]
        else:
            return str(self)
        return f"{self} {{{', '.join(parts)}}}"


def describe(address: int | gdb.Value) -> str:
    try:
        return str(Object(address)) if address else "null"
    except gdb.error:  # In the middle of a collection, say.
        return f"<no object at {int(address):#x}>"
