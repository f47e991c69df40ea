"""Runs the programs of this folder."""

from pathlib import Path

from tests import support


def classes(jdk: support.Jdk | None = None) -> Path:
    return support.compile_java(Path(__file__).with_name("programs").glob("*.java"), jdk)


def command(*words: support.Word, jdk: support.Jdk | None = None) -> list[support.Word]:
    return [support.BOBBIN, "-cp", classes(jdk), *words]
