"""Runs the programs of this folder."""

from pathlib import Path

from tests import support


def classes() -> Path:
    return support.compile_java(Path(__file__).with_name("programs").glob("*.java"))


def command(*words: support.Word) -> list[support.Word]:
    return [support.BOBBIN, "-cp", classes(), *words]
