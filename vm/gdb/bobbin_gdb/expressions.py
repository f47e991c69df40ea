"""The expressions of java-print: names, fields and array elements. Nothing runs, so there are no calls."""

import re

import gdb

from . import memory, objects
from .classfile import java_name
from .frames import Frame
from .objects import Value

NAME = r"[^\W\d][\w$]*|\$[\w$]*"
TOKEN = re.compile(rf"0x[0-9a-fA-F]+|\d+|{NAME}|\S")


def static_value(class_: gdb.Value, name: str) -> Value | None:
    field = objects.find_field(class_, name)
    return objects.field_value(field) if field is not None and objects.is_static(field) else None


def enclosing_static(class_: gdb.Value | None, name: str) -> Value | None:
    if class_ is None:
        return None
    enclosing = java_name(class_).rpartition("$")[0]
    return static_value(class_, name) or (enclosing_static(objects.find_class(enclosing), name) if enclosing else None)


def look_up(frame: Frame, name: str) -> Value | None:
    """A local, then a field of `this` or of the objects around it, then a static of the class or those around it."""
    variables = {each.name: each for each in frame.variables()}
    if name not in variables and re.fullmatch(r"v\d+|this", name):
        variables = {each.name: each for each in frame.numbered_variables()}
    if name in variables:
        return frame.local(variables[name])
    scope = None if frame.method.is_static else frame.slot(0, "L")
    class_ = frame.method.owner
    while scope is not None and scope.raw:
        for candidate in (name, "val$" + name):  # The second is a captured local.
            if (field := objects.find_field(class_, candidate)) is not None:
                return objects.field_value(field, int(scope.raw))
        outer = next((each for each in objects.fields(class_) if memory.text(each["name"]).startswith("this$")), None)
        scope = None if outer is None else objects.field_value(outer, int(scope.raw))
        class_ = scope.object.class_ if scope is not None and scope.raw else class_
    return enclosing_static(frame.method.owner, name)


class Parser:
    def __init__(self, text: str, frame: Frame | None) -> None:
        self.tokens = TOKEN.findall(text)
        self.frame = frame

    def accept(self, token: str) -> bool:
        found = self.tokens[:1] == [token]
        del self.tokens[:found]
        return found

    def take(self, pattern: str) -> str:
        if not self.tokens or not re.fullmatch(pattern, self.tokens[0]):
            raise self.complaint()
        return str(self.tokens.pop(0))

    def complaint(self) -> gdb.GdbError:
        where = f'"{self.tokens[0]}"' if self.tokens else "the end"
        return gdb.GdbError(f"Cannot read the expression at {where}. It may have names, .fields and [indices].")

    def primary(self) -> Value:
        name = self.take(rf"0x\w+|\d+|{NAME}")
        if name[0].isdigit():
            return Value("L", int(name, 16)) if name.startswith("0x") else Value("I", int(name))
        if self.frame is not None and (value := look_up(self.frame, name)) is not None:
            return value
        path = name
        while self.accept("."):
            member, class_ = self.take(NAME), objects.find_class(path)
            if class_ is not None and (value := static_value(class_, member)) is not None:
                return value
            path += "." + member
        raise gdb.GdbError(f'No variable, field or static of a loaded class is called {path}. Try "java-locals".')

    def expression(self) -> Value:
        value = self.primary()
        while True:
            if self.accept("."):
                value = value.object[self.take(NAME)]
            elif self.accept("["):
                index = self.expression()
                self.take(r"\]")
                if index.kind not in "BCSI":
                    raise gdb.GdbError(f"{index} is not an index.")
                value = value.object.element(int(index.raw))
            else:
                return value


def evaluate(text: str, frame: Frame | None) -> Value:
    parser = Parser(text, frame)
    value = parser.expression()
    if parser.tokens:
        raise parser.complaint()
    return value


def complete(text: str, frame: Frame) -> list[str]:
    """The names that may stand at the end of `text`."""
    if match := re.search(r"([\w$.]+)\.[\w$]*$", text):
        class_ = objects.find_class(match[1]) or evaluate(match[1], frame).object.class_
        return [memory.text(field["name"]) for field in objects.fields(class_)]
    fields = [memory.text(field["name"]) for field in objects.fields(frame.method.owner)]
    return [each.name for each in frame.variables()] + fields
