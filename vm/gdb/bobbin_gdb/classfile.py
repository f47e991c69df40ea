"""The parts of a class file (JVMS 4) that a debugger needs, read from the bytes that the VM keeps."""

import struct
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import gdb

from . import memory

ACC_STATIC, ACC_NATIVE = 0x0008, 0x0100
UTF8, INTEGER, FLOAT, LONG, DOUBLE, CLASS, STRING = 1, 3, 4, 5, 6, 7, 8
NAME_AND_TYPE, METHOD_HANDLE, METHOD_TYPE, DYNAMIC, INVOKE_DYNAMIC = 12, 15, 16, 17, 18
NUMBER_FORMATS = {INTEGER: ">i", FLOAT: ">f", LONG: ">q", DOUBLE: ">d"}
CONSTANT_SIZES = {LONG: 8, DOUBLE: 8, CLASS: 2, STRING: 2, METHOD_HANDLE: 3, METHOD_TYPE: 2}  # The others have 4.


class ClassFile:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.places = [0]  # Of each constant's tag.
        place = 10
        while len(self.places) < self.u2(8):
            tag = data[place]
            self.places += [place] * (2 if tag in (LONG, DOUBLE) else 1)
            place += 1 + (2 + self.u2(place + 1) if tag == UTF8 else CONSTANT_SIZES.get(tag, 4))

    def u2(self, place: int) -> int:
        return int.from_bytes(self.data[place:place + 2], "big")

    def tag(self, index: int) -> int:
        return self.data[self.places[index]]

    def part(self, index: int, position: int) -> int:
        """One of the indices that a constant is made of."""
        return self.u2(self.places[index] + 1 + 2 * position)

    def constant(self, index: int) -> str:
        tag, body = self.tag(index), self.places[index] + 1
        if tag == UTF8:
            return self.data[body + 2:body + 2 + self.u2(body)].decode("utf-8", "replace")
        if tag in NUMBER_FORMATS:
            return str(struct.unpack_from(NUMBER_FORMATS[tag], self.data, body)[0])
        if tag == METHOD_HANDLE:
            return self.constant(self.u2(body + 1))
        if tag in (DYNAMIC, INVOKE_DYNAMIC):
            return self.constant(self.part(index, 1))
        first = self.constant(self.part(index, 0))
        if tag in (CLASS, STRING, METHOD_TYPE):
            return first
        return first + (":" if tag == NAME_AND_TYPE else ".") + self.constant(self.part(index, 1))

    def descriptor(self, index: int) -> str:
        """Of a member or a call site."""
        return self.constant(self.part(self.part(index, 1), 1))

    def attributes(self, table: int, name: str) -> Iterator[int]:
        """Where the body of each attribute of that name starts."""
        place = table + 2
        for _ in range(self.u2(table)):
            if self.constant(self.u2(place)) == name:
                yield place + 6
            place += 6 + int.from_bytes(self.data[place + 2:place + 6], "big")

    def rows(self, table: int, width: int) -> list[tuple[int, ...]]:
        """A count, then that many rows of `width` two-byte numbers."""
        return list(struct.iter_unpack(f">{width}H", self.data[table + 2:table + 2 + 2 * width * self.u2(table)]))


parse = lru_cache(maxsize=256)(ClassFile)


def java_name(class_: gdb.Value) -> str:
    """As in source code: java.lang.String, int[][]."""
    if class_["component"]:
        return java_name(class_["component"]) + "[]"
    return memory.text(class_["name"]).replace("/", ".")


def parameter_kinds(descriptor: str) -> str:
    """The first letter of each parameter's type, with L for arrays."""
    kinds, rest = "", descriptor[1:]
    while rest[0] != ")":
        element = rest.lstrip("[")
        kinds += kind_of(rest)
        rest = element.partition(";")[2] if element[0] == "L" else element[1:]
    return kinds


def kind_of(descriptor: str) -> str:
    return descriptor[0].replace("[", "L")


class Variable(NamedTuple):
    name: str
    kind: str
    number: int


class Method:
    def __init__(self, record: gdb.Value) -> None:
        self.record = record
        self.owner = record["class"]
        self.name = memory.text(record["name"])
        self.descriptor = memory.text(record["descriptor"])
        self.is_static = bool(int(record["access"]) & ACC_STATIC)
        self.is_native = bool(int(record["access"]) & ACC_NATIVE)

    def __str__(self) -> str:
        return f"{java_name(self.owner)}.{self.name}"

    @cached_property
    def file(self) -> ClassFile:
        span = self.owner["file"]["bytes"]
        return parse(memory.read(span["data"], int(span["length"])))

    def place_of(self, address: gdb.Value) -> int:
        return int(address) - int(self.owner["file"]["bytes"]["data"])

    @cached_property
    def bytecode(self) -> bytes:
        return memory.read(self.record["info"]["code"], int(self.record["info"]["code_length"]))

    @cached_property
    def handlers(self) -> list[tuple[int, ...]]:
        """The start, end, target and class of each row of the exception table."""
        return self.file.rows(self.code_end, 4) if self.bytecode else []

    @property
    def code_end(self) -> int:
        return self.place_of(self.record["info"]["code"]) + len(self.bytecode)

    def debug_rows(self, attribute: str, width: int) -> list[tuple[int, ...]]:
        tables = self.file.attributes(self.code_end + 2 + 8 * len(self.handlers), attribute) if self.bytecode else ()
        return [row for table in tables for row in self.file.rows(table, width)]

    @cached_property
    def source_file(self) -> str | None:
        bodies = self.file.attributes(self.place_of(self.owner["file"]["attributes"]["start"]), "SourceFile")
        return next((self.file.constant(self.file.u2(body)) for body in bodies), None)

    @cached_property
    def line_starts(self) -> dict[int, int]:
        return {offset: line for offset, line in self.debug_rows("LineNumberTable", 2)}

    def line(self, offset: int) -> int | None:
        return self.line_starts.get(max((start for start in self.line_starts if start <= offset), default=-1))

    def variables(self, offset: int) -> list[Variable] | None:
        """Those in scope, or None if the class was compiled without -g."""
        rows = self.debug_rows("LocalVariableTable", 5)
        found = [
            Variable(self.file.constant(name), kind_of(self.file.constant(descriptor)), number)
            for start, length, name, descriptor, number in rows
            if start <= offset < start + length
        ]
        return sorted(found, key=lambda variable: variable.number) if rows else None

    @property
    def is_hidden(self) -> bool:
        """Glue that Java leaves out of stack traces."""
        annotations = int(self.record["info"]["annotations"]) if self.owner["trusted"] else 0
        return bool(self.owner["hidden"]) or bool(annotations & memory.constant("ANNOTATION_HIDDEN"))
