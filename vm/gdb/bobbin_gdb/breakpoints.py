"""Java breakpoints. Each is an ordinary gdb breakpoint, whose condition names its Java location:

    break debugger_stop if $java_at("Main.java:12")
    break unwind if $java_throws("IOException")

So gdb numbers, counts, disables and deletes them. `publish` copies the locations to the VM: see debugger.h."""

import re
from typing import NamedTuple

import gdb

from . import memory, objects, threads
from .classfile import Method, java_name
from .command import command, function

CONDITION = re.compile(r'\$java_(at|throws)\("([^"]*)"\)(?: && \$java_in_thread\("[^"]*"\))?')
NAME = r"[^\s\"\\:()]+"


class Location(NamedTuple):
    """A JavaBreakpoint."""

    line: int
    owner: str
    method: str

    @staticmethod
    def parse(text: str) -> "Location":
        if match := re.fullmatch(rf"(?:{NAME}/)?({NAME}):([1-9]\d{{0,4}})", text):
            return Location(int(match[2]), match[1] if "." in match[1] else match[1] + ".java", "")
        if not re.fullmatch(rf"(?!\d){NAME}(?<!\.)", text) or text.endswith(".java"):
            raise gdb.GdbError(f'"{text}" is not a Java location. Write File.java:LINE or Class.method.')
        owner, _, method = text.rpartition(".")
        # By convention, a dot after a capitalised name leads to a nested class.
        return Location(0, re.sub(r"(\b[A-Z][\w$]*)\.", r"\1$", owner).replace(".", "/"), method)


published: list[Location] = []  # In the order of debugger.breakpoints.
tests: dict[int, str] = {}  # The Java part of each Java breakpoint's condition, by the breakpoint's number.
hit_counts: dict[int, int] = {}
hits: list[int] = []  # Those whose count has just risen. A stop event lists all at the address, hit or not.
starting = False  # From C's main to Java's.


def is_live() -> bool:
    connection = getattr(gdb.selected_inferior(), "connection")  # The type stubs lack it.
    return gdb.selected_thread() is not None and connection is not None and connection.type != "core"


def store(place: gdb.Value, value: int | str) -> None:
    if isinstance(value, str):
        data = value.encode()[:place.type.sizeof - 1] + b"\0"
    else:
        data = value.to_bytes(place.type.sizeof, "little", signed=value < 0)
    gdb.selected_inferior().write_memory(int(place.address), data)


def ask_for_hooks() -> None:
    version = memory.variable("debugger")["version"]
    store(version, int(version) + 1)
    if memory.variable("debugger_needs_poll"):
        for thread in threads.all_threads():
            store(thread.native["requests"], int(thread.native["requests"]) | memory.constant("REQUEST_EXCEPTION"))


def subject_of(breakpoint: gdb.Breakpoint, kind: str) -> str | None:
    """The location of a java-break ("at"), or the class of a java-catch ("throws")."""
    match = CONDITION.match(tests.get(breakpoint.number, ""))
    return match[2] if match and match[1] == kind else None


def wanted_locations() -> list[Location]:
    texts = (subject_of(each, "at") for each in gdb.breakpoints() if each.enabled)
    return list(dict.fromkeys(Location.parse(text) for text in texts if text))


def publish() -> None:
    if not memory.vm_is_loaded() or not is_live() or starting or (wanted := wanted_locations()) == published:
        return
    debugger = memory.variable("debugger")
    published[:] = wanted[:memory.constant("DEBUGGER_BREAKPOINT_LIMIT")]
    for index, location in enumerate(published):
        for name, value in location._asdict().items():
            store(debugger["breakpoints"][index][name], value)
    store(debugger["breakpoint_count"], len(published))
    ask_for_hooks()


def set_starting(now: bool) -> None:
    global starting
    starting = now
    published.clear()
    hit_counts.clear()
    publish()


def note_change(breakpoint: gdb.Breakpoint) -> None:
    if match := CONDITION.match(condition := breakpoint.condition or ""):
        tests[breakpoint.number] = match[0]
        if breakpoint.hit_count > hit_counts.get(breakpoint.number, 0):
            hits.append(breakpoint.number)
        hit_counts[breakpoint.number] = breakpoint.hit_count
        publish()
    elif breakpoint.number in tests:  # gdb's `condition` command has replaced the location too.
        breakpoint.condition = tests[breakpoint.number] + (f" && ({condition})" if condition else "")


def note_deletion(breakpoint: gdb.Breakpoint) -> None:
    if tests.pop(breakpoint.number, None):
        publish()


def add(place: str, test: str, options: str, temporary: bool = False) -> gdb.Breakpoint:
    match = re.fullmatch(r'(?:thread\s+("[^"\\]+"|[^\s"\\]+))?\s*(?:if\b\s*(.+))?', options)
    if match is None:
        raise gdb.GdbError(f'Cannot read "{options}". Only "thread THREAD" and "if CONDITION" may follow.')
    thread = None
    if match[1] and match[1].isdigit():
        thread = threads.find(match[1]).in_gdb
    elif match[1]:  # The name may be a fiber's, or that of a thread that has yet to start.
        test += ' && $java_in_thread("{}")'.format(match[1].strip('"'))
    condition = test + (f" && ({match[2]})" if match[2] else "")
    gdb.execute(f"{'tbreak' if temporary else 'break'} {place} if {condition}", to_string=True)
    breakpoint = gdb.breakpoints()[-1]
    breakpoint.silent = True  # session.py tells of the stop in Java's terms.
    if thread is not None:
        breakpoint.thread = thread.global_num
    return breakpoint


def class_names() -> list[str]:
    classes = objects.loaded_classes() if gdb.selected_thread() else ()
    return [re.split(r"[.$]", java_name(each))[-1] for each in classes if each["file"] and not each["hidden"]]


def location_names(text: str) -> list[str]:
    owner, dot, _ = text.rpartition(".")
    if not dot or (class_ := objects.find_class(owner)) is None:
        return class_names()
    return [Method(class_["methods"][index].address).name for index in range(int(class_["method_count"]))]


def add_at(argument: str, temporary: bool) -> gdb.Breakpoint:
    text, _, options = argument.partition(" ")
    if len({*wanted_locations(), Location.parse(text)}) > (limit := memory.constant("DEBUGGER_BREAKPOINT_LIMIT")):
        raise gdb.GdbError(f"At most {limit} Java breakpoints can be enabled at once.")
    return add("debugger_stop", f'$java_at("{text}")', options.strip(), temporary)


@command(complete=location_names, before_run=True)
def java_break(argument: str) -> None:
    """Set a breakpoint on a Java line or method, whether or not its class is loaded.
    Usage: java-break File.java:LINE | [Class.]method [thread THREAD] [if CONDITION]
    The class may lack its package; a constructor is Class.<init>. A condition is gdb's: if $java("i") == 3
    It is an ordinary breakpoint for delete, disable, ignore and commands. It takes effect from main on."""
    print(f"Java breakpoint {add_at(argument, temporary=False).number} at {argument}")


@command(complete=location_names, before_run=True)
def java_tbreak(argument: str) -> None:
    """Set a Java breakpoint that is deleted when it is reached.
    Usage: as for java-break."""
    print(f"Temporary Java breakpoint {add_at(argument, temporary=True).number} at {argument}")


@command(complete=lambda text: class_names(), before_run=True)
def java_catch(argument: str) -> None:
    """Stop where an exception of a class, or of a subclass, is thrown or rethrown.
    Usage: java-catch [ExceptionClass [thread THREAD] [if CONDITION]]
    The default is Throwable. It is an ordinary breakpoint, and takes effect from main on."""
    name, _, options = (argument or "Throwable").partition(" ")
    if not re.fullmatch(r"[\w$.]+", name):
        raise gdb.GdbError(f'"{name}" is not the name of a class.')
    breakpoint = add("unwind", f'$java_throws("{name}")', options.strip())
    print(f"Java catchpoint {breakpoint.number} for {name}")


@function
def java_at(text: str) -> bool:
    """$java_at("LOCATION") is the condition of a java-break."""
    location, reached = Location.parse(text), int(gdb.newest_frame().read_var("reached"))
    return location in published and bool(reached >> published.index(location) & 1)


@function
def java_throws(name: str) -> bool:
    """$java_throws("CLASS") is true if the thread's pending exception is of that class."""
    if starting or not (exception := threads.current().record["exception"]):
        return False
    return any(objects.names_class(name, each) for each in objects.superclasses(exception["class"]))


@function
def java_in_thread(name: str) -> bool:
    """$java_in_thread("NAME") is true if Thread.currentThread() has that name."""
    current = threads.current().record["current"]
    return bool(current) and objects.Object(current).inherited("java.lang.Thread", "name").object.string() == name


@function
def java_started() -> bool:
    """$java_started() is false until the VM has started up: break op_monitorenter if $java_started()"""
    return not starting
