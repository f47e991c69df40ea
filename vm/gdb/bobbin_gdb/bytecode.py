"""Decodes bytecode (JVMS 6) by the VM's own table, and works out what kind of value each slot holds."""

import json
import re
import struct
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from . import classfile, memory
from .classfile import Method

UNKNOWN = "-"  # Not set on every path, or the second half of a long or double.
ARRAY_TYPES = dict(enumerate("boolean char float double byte short int long".split(), 4))
CONSTANT_KINDS = {classfile.INTEGER: "I", classfile.FLOAT: "F", classfile.LONG: "J", classfile.DOUBLE: "D"}
# The top positions of the stack, deepest first, and what takes their place.
SHUFFLES = {"pop": "a>", "pop2": "ab>", "dup": "a>aa", "dup_x1": "ab>bab", "dup_x2": "abc>cabc", "dup2": "ab>abab",
            "dup2_x1": "abc>bcabc", "dup2_x2": "abcd>cdabcd", "swap": "ab>ba"}
LOCAL = re.compile(r"[ilfda](load|store)(?:_(\d))?$|iinc$|ret$")
NAMES_CONSTANT = re.compile(r"ldc|get|put|invoke|new$|anewarray|checkcast|instanceof|multianewarray")
ENDS_RUN = re.compile(r"goto|ret|.return|athrow|.*switch")


class Bytecode(NamedTuple):
    offset: int
    end: int
    name: str
    pops: str | None  # None where the operand decides.
    pushes: str
    operand: int = 0  # A local, a constant's index, or a number.
    value: int = 0  # iinc's amount, or the number of dimensions.
    targets: tuple[int, ...] = ()  # A switch's default comes first.
    keys: tuple[int, ...] = ()


@cache
def table_entry(opcode: int) -> tuple[str, int, str | None, str]:
    entry = memory.variable("bytecode_table")[opcode]
    pops, pushes = (memory.text(entry[side]).replace("A", "L") if entry[side] else None for side in ("pops", "pushes"))
    return memory.text(entry["name"]), int(entry["length"]), pops, pushes or ""


def decode_switch(code: bytes, plain: Bytecode) -> Bytecode:
    start = plain.offset + 4 & ~3
    default, count = struct.unpack_from(">ii", code, start)
    if plain.name == "tableswitch":
        keys = tuple(range(count, struct.unpack_from(">i", code, start + 8)[0] + 1))
        jumps, end = struct.unpack_from(f">{len(keys)}i", code, start + 12), start + 12 + 4 * len(keys)
    else:
        pairs = struct.unpack_from(f">{2 * count}i", code, start + 8)
        keys, jumps, end = pairs[::2], pairs[1::2], start + 8 + 8 * count
    return plain._replace(end=end, keys=keys, targets=tuple(plain.offset + jump for jump in (default, *jumps)))


def decode(code: bytes, offset: int) -> Bytecode:
    wide = table_entry(code[offset])[0] == "wide"
    name, length, pops, pushes = table_entry(code[offset + wide])
    plain = Bytecode(offset, offset + length * (1 + wide), name, pops, pushes)
    body = code[offset + 1 + wide:plain.end]
    if name.endswith("switch"):
        return decode_switch(code, plain)
    if name.startswith(("if", "goto", "jsr")):
        return plain._replace(targets=(offset + int.from_bytes(body, "big", signed=True),))
    if name == "iinc":
        local, amount = struct.unpack(">Hh" if wide else ">Bb", body)
        return plain._replace(operand=local, value=amount)
    if (match := LOCAL.match(name)) and match[2]:
        return plain._replace(operand=int(match[2]))
    return plain._replace(operand=int.from_bytes(body[:2], "big", signed=name.endswith("ipush")), value=sum(body[2:]))


def decode_all(method: Method) -> Iterator[Bytecode]:
    offset = 0
    while offset < len(method.bytecode):
        yield (bytecode := decode(method.bytecode, offset))
        offset = bytecode.end


def describe(method: Method, bytecode: Bytecode) -> str:
    operand = str(bytecode.operand) if bytecode.end > bytecode.offset + 1 else ""
    if NAMES_CONSTANT.match(bytecode.name):
        operand = method.file.constant(bytecode.operand)
        if method.file.tag(bytecode.operand) == classfile.STRING:
            operand = json.dumps(operand, ensure_ascii=False)
    elif bytecode.name.endswith("switch"):
        cases = [*zip(bytecode.keys, bytecode.targets[1:]), ("default", bytecode.targets[0])]
        operand = ", ".join(f"{key}: {target}" for key, target in cases)
    elif bytecode.targets:
        operand = str(bytecode.targets[0])
    elif bytecode.name == "newarray":
        operand = ARRAY_TYPES[bytecode.operand]
    elif bytecode.name == "iinc":
        operand += f", {bytecode.value}"
    return f"{bytecode.name} {operand}".rstrip()


class Kinds(NamedTuple):
    """A letter for each local and for each position of the operand stack."""

    locals: str
    stack: str


def positions(kinds: str) -> str:
    return re.sub("([JD])", r"\1" + UNKNOWN, kinds.replace("V", ""))


def effect(method: Method, bytecode: Bytecode) -> tuple[str, str]:
    """The kinds that it pops and pushes."""
    name = bytecode.name
    if bytecode.pops is not None:
        return bytecode.pops, bytecode.pushes
    if name == "multianewarray":
        return "I" * bytecode.value, "L"
    if name.startswith("ldc") and (tag := method.file.tag(bytecode.operand)) != classfile.DYNAMIC:
        return "", CONSTANT_KINDS.get(tag, "L")
    descriptor = method.file.descriptor(bytecode.operand)
    receiver = "" if name.endswith(("static", "dynamic")) or name.startswith("ldc") else "L"
    if name.startswith("invoke"):
        return receiver + classfile.parameter_kinds(descriptor), classfile.kind_of(descriptor.rpartition(")")[2])
    kind = classfile.kind_of(descriptor)
    return (receiver + kind, "") if name.startswith("put") else (receiver, kind)


def step(method: Method, bytecode: Bytecode, before: Kinds) -> Kinds:
    if bytecode.name in SHUFFLES:
        taken, given = SHUFFLES[bytecode.name].split(">")
        rest, top = before.stack[:-len(taken)], before.stack[-len(taken):]
        return before._replace(stack=rest + given.translate(str.maketrans(taken, top)))
    pops, pushes = map(positions, effect(method, bytecode))
    depth = len(before.stack) - len(pops)
    variables = before.locals
    if (match := LOCAL.match(bytecode.name)) and match[1] == "store":
        variables = variables[:bytecode.operand] + before.stack[depth:] + variables[bytecode.operand + len(pops):]
    return Kinds(variables, before.stack[:depth] + pushes)


def merge(one: str, other: str) -> str:
    return "".join(a if a == b else "I" if a in "ZBCSI" and b in "ZBCSI" else UNKNOWN for a, b in zip(one, other))


def entry_kinds(method: Method) -> Kinds:
    parameters = positions(("" if method.is_static else "L") + classfile.parameter_kinds(method.descriptor))
    return Kinds(parameters.ljust(int(method.record["info"]["max_locals"]), UNKNOWN), "")


def kinds_before(method: Method, goal: int) -> Kinds:
    """A data-flow analysis, like the collector's in translator/reference_map.c."""
    known: dict[int, Kinds] = {}
    arrivals = [(0, entry_kinds(method))]
    while arrivals:
        offset, state = arrivals.pop()
        if offset in known:
            state = Kinds(*map(merge, known[offset], state))
        if known.get(offset) == state:
            continue
        known[offset] = state
        bytecode = decode(method.bytecode, offset)
        after = step(method, bytecode, state)
        caught = state._replace(stack="L")
        arrivals += [(target, caught) for start, end, target, _ in method.handlers if start <= offset < end]
        arrivals += [(target, after) for target in bytecode.targets]
        if not ENDS_RUN.match(bytecode.name):
            arrivals.append((bytecode.end, state if bytecode.name.startswith("jsr") else after))
    return known[goal]
