"""Finds Java source files."""

import os
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import gdb

from . import memory
from .classfile import Method
from .frames import Frame

BOBBIN_SOURCES = Path(__file__).resolve().parents[3]
OWN_JAVA_FOLDERS = ("runtime-lib/java/java.base", "samples", "samples/bugs", "../samples", "../samples/bugs")


class SourcePath(gdb.Parameter):
    """Folders, separated by colons, in which to look first for Java sources.
After them come the class path, the current folder and the JDK's src.zip."""

    set_doc = "Set where Java sources are."
    show_doc = "Show where Java sources are."

    def __init__(self) -> None:
        super().__init__("java-source-path", gdb.COMMAND_FILES, gdb.PARAM_STRING_NOESCAPE)


def folders() -> Iterator[Path]:
    chosen = str(gdb.parameter("java-source-path") or "")
    yield from (Path(each).expanduser() for each in chosen.split(os.pathsep) if each)
    class_path = memory.variable("command")["class_path"]
    entries = [Path(each) for each in memory.text(class_path).split(os.pathsep)] if class_path else []
    for base in (*entries, *(entry.parent for entry in entries), Path()):
        yield from (base, base / "src", base / "src/main/java", base / "src/test/java")
    yield from (BOBBIN_SOURCES / each for each in OWN_JAVA_FOLDERS)


@cache
def archived_sources(archive: Path) -> dict[str, zipfile.Path]:
    """By their path inside their module."""
    if not archive.is_file():
        return {}
    opened = zipfile.ZipFile(archive)
    root = zipfile.Path(opened)
    return {name.partition("/")[2]: root / name for name in opened.namelist() if name.endswith(".java")}


def lines(method: Method) -> list[str] | None:
    if method.source_file is None:
        return None
    name = Path(memory.text(method.owner["package"]), method.source_file)
    found: Path | zipfile.Path | None = next((base / name for base in folders() if (base / name).is_file()), None)
    found = found or archived_sources(Path(memory.text(memory.variable("jdk")["home"]), "lib/src.zip")).get(str(name))
    return [line.decode("utf-8", "replace") for line in found.read_bytes().splitlines()] if found else None


def print_line(frame: Frame) -> None:
    """As gdb does after a stop."""
    text = lines(frame.method) if frame.line else None
    if frame.line and text and frame.line <= len(text):
        print(f"{frame.line}\t{text[frame.line - 1]}")
