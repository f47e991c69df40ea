"""Writes a random Java program that always ends, and prints a digest of what each of its methods computed.

    python3 tests/differential/generator.py SEED > Program.java      compile it together with Support.java

Every expression has exactly the type asked for. Side effects are allowed anywhere inside one, since a translation
to registers goes wrong where a local changes while its old value still waits on the operand stack.
"""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

INTEGRAL = ("byte", "short", "char", "int", "long")
NUMERIC = (*INTEGRAL, "float", "double")
TYPES = (*NUMERIC, "boolean", "Node")
COMMON_TYPES = (*TYPES, "int", "int", "int", "long", "long", "double")
EDGES = {
    "int": "0 1 -1 2 3 5 7 8 31 32 33 64 127 128 -128 255 256 32767 32768 -32769 65535 0x7fffffff 0x80000000".split(),
    "long": "0L 1L -1L 63L 64L 0x7fffffffL 0x80000000L -0x80000001L 0xffffffffL Long.MAX_VALUE Long.MIN_VALUE".split(),
    "float": "0f -0f 1f 2f -1.5f 0.1f 3e9f -1e19f Float.NaN Float.MIN_VALUE Float.MAX_VALUE".split(),
    "double": "0d -0d 1d -2.5 0.1 3e9 -1e19 1e308 Double.NaN Double.MIN_VALUE Double.NEGATIVE_INFINITY".split(),
    "boolean": ["true", "false"],
}
CAUGHT = ("RuntimeException", "ArithmeticException", "NullPointerException | IndexOutOfBoundsException")
METHODS = 10


@dataclass(frozen=True)
class Variable:
    type: str
    name: str
    assignable: bool = True


@dataclass(frozen=True)
class Method:
    name: str
    result: str
    parameters: list[Variable]
    virtual: bool  # Declared in Shape, written in Node, and overridden in Leaf.

    def signature(self) -> str:
        return f"{self.result} {self.name}({', '.join(f'{p.type} {p.name}' for p in self.parameters)})"


class Expressions:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.variables: list[Variable] = []
        self.methods = [self.plan_method(index) for index in range(METHODS)]

    def fresh_name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def plan_method(self, index: int) -> Method:
        count = self.random.choice((0, 1, 2, 3, 4, 7, 14))
        parameters = [Variable(self.any_type(), self.fresh_name("p")) for _ in range(count)]
        return Method(f"m{index}", TYPES[index] if index < len(TYPES) else "int", parameters, self.chance(0.4))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def any_type(self) -> str:
        return self.random.choice(COMMON_TYPES)

    def one_of(self, *forms: tuple[float, Callable[[], str]]) -> str:
        """Writes one of several forms, chosen by weight."""
        return self.random.choices([form for _, form in forms], [weight for weight, _ in forms])[0]()

    def literal(self, type: str) -> str:
        if type == "Node":
            return "((Node) null)" if self.chance(0.04) else self.random.choice(("new Node()", "((Node) new Leaf())"))
        if type in EDGES and (type == "boolean" or self.chance(0.5)):
            return f"({self.random.choice(EDGES[type])})"
        bits = self.random.choice((3, 7, 15, 31, 63))
        return f"(({type}) {self.random.randint(-(1 << bits), 1 << bits if bits < 63 else (1 << 63) - 1)}L)"

    def local(self, type: str, assignable: bool) -> str:
        names = [v.name for v in self.variables if v.type == type and (v.assignable or not assignable)]
        return self.random.choice(names[-3:]) if names else f"{type}Static"

    def index(self, depth: int) -> str:
        return self.value("int", depth) + (" % 9" if self.chance(0.03) else " & 7")

    def place(self, type: str, depth: int) -> str:
        """Something to assign to."""
        return self.one_of(
            (9, lambda: self.local(type, True)),
            (1, lambda: f"{type}Static"),
            (2, lambda: f"{self.value('Node', depth - 1)}.{type}Field"),
            (0.3, lambda: f"{self.value('Node', depth - 1)}.{type}Volatile"),
            (2, lambda: f"{type}Array[{self.index(depth - 1)}]"),
            (0.5, lambda: f"{type}Grid[{self.index(0)}][{self.index(depth - 1)}]"),
        )

    def operation(self, type: str, depth: int) -> tuple[str, str]:
        """An operator that suits a left operand of this type, and its right operand."""
        if type == "boolean":
            return self.random.choice("&|^"), self.value(type, depth)
        operator = self.random.choice(("+ - + - * / %" + (" & | ^ << >> >>>" if type in INTEGRAL else "")).split())
        if operator in ("<<", ">>", ">>>"):
            return operator, self.value(self.random.choice(("int", "int", "long")), depth)
        right = self.value(type, depth)
        return operator, f"({right} | 1)" if operator in "/%" and type in INTEGRAL and self.chance(0.85) else right

    def assignment(self, type: str, depth: int) -> str:
        place = self.place(type, depth)
        if type == "Node" or self.chance(0.4):
            return f"{place} = {self.value(type, depth - 1)}"
        if type == "boolean" or self.chance(0.5):
            return "{} {}= {}".format(place, *self.operation(type, depth - 1))
        return self.one_of(
            (4, lambda: self.random.choice(("{}++", "{}--", "++{}", "--{}")).format(place)),
            (1, lambda: f"{place} += {self.literal('int')}"),
            (1, lambda: f"{place} {self.random.choice('+-*')}= {self.value(self.random.choice(NUMERIC), depth - 1)}"),
        )

    def call(self, method: Method, depth: int) -> str:
        receiver = "Program"
        if method.virtual:
            receiver = self.random.choice(("{}", "((Shape) {})")).format(self.value("Node", depth))
        return f"{receiver}.{method.name}({', '.join(self.value(p.type, depth) for p in method.parameters)})"

    def value(self, type: str, depth: int) -> str:
        if depth <= 0:
            return self.literal(type) if self.chance(0.3) else self.local(type, False)

        def inner() -> str:
            return self.value(type, depth - 1)

        special = self.condition if type == "boolean" else self.reference if type == "Node" else self.number
        return self.one_of(
            (4, lambda: self.value(type, 0)),
            (9, lambda: special(type, depth - 1)),
            (2, lambda: self.place(type, depth)),
            (4, lambda: f"({self.assignment(type, depth)})"),
            (2, lambda: f"({self.value('boolean', depth - 1)} ? {inner()} : {inner()})"),
            (0.7, lambda: self.call(self.random.choice([m for m in self.methods if m.result == type]), depth - 2)),
            (0.7, lambda: f"{self.value('Node', depth - 1)}.{type}Getter()"),
            (0.3, lambda: f"(new {type}[] {{{inner()}, {inner()}}})[{self.value('int', 0)} & 1]"),
            (0.3, lambda: f"(switch ({self.index(0)}) {{ case 0, 3 -> {inner()}; default -> {inner()}; }})"),
        )

    def number(self, type: str, depth: int) -> str:
        def inner() -> str:
            return self.value(type, depth)

        text = self.one_of(
            (12, lambda: "{} {} {}".format(inner(), *self.operation(type, depth))),
            (1, lambda: ("~" if type in INTEGRAL and self.chance(0.5) else "- ") + inner()),
            (4, lambda: self.value(self.random.choice(NUMERIC), depth)),
            (0.7, lambda: f"Math.{self.random.choice(('min', 'max'))}({inner()}, {inner()})"),
            (0.5, lambda: f"Math.{self.random.choice(('abs', 'sqrt', 'floor'))}({inner()})"),
            (0.3, lambda: f"Long.{self.random.choice(('bitCount', 'numberOfLeadingZeros'))}({self.value('long', 0)})"),
            (0.3, lambda: f"new {self.any_type()}[{self.index(depth)}].length"),
            (0.2, lambda: f'("" + {self.value("long", depth)} + {self.value("char", depth)}).hashCode()'),
        )
        return f"(({type}) ({text}))"

    def comparison(self, depth: int) -> str:
        type = self.any_type()
        operator = self.random.choice(("==", "!=", "<", "<=", ">", ">=") if type in NUMERIC else ("==", "!="))
        zero = {"Node": "null", "boolean": "false"}.get(type, "0")
        return f"({self.value(type, depth)} {operator} {zero if self.chance(0.25) else self.value(type, depth)})"

    def condition(self, type: str, depth: int) -> str:
        logic = self.random.choice(("&&", "||", "&&", "||", "&", "|", "^"))
        return self.one_of(
            (6, lambda: self.comparison(depth)),
            (3, lambda: f"({self.comparison(depth - 1)} {logic} {self.value(type, depth)})"),
            (1, lambda: f"(!{self.comparison(depth)})"),
            (0.5, lambda: f"({self.value('Node', depth)} instanceof Leaf)"),
        )

    def reference(self, type: str, depth: int) -> str:
        return self.one_of(
            (3, lambda: f"new Node({self.value('long', depth)}, {self.value(type, depth)})"),
            (1, lambda: f"collect({self.value(type, depth)})"),
            (1, lambda: f"((Node) (Object) {self.value(type, depth)})"),
            (0.1, lambda: f"((Node) (Leaf) {self.value(type, depth)})"),
        )


class Statements(Expressions):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.loops: list[str] = []  # The labels of the loops that are open.
        self.result = "int"

    @contextmanager
    def scope(self, *variables: Variable) -> Iterator[None]:
        outer = self.variables
        self.variables = [*outer, *variables]
        yield
        self.variables = outer

    def declaration(self, type: str, depth: int) -> str:
        value = self.value(type, depth)
        self.variables.append(Variable(type, self.fresh_name("v")))
        return f"{type} {self.variables[-1].name} = {value};"

    def mix_locals(self, variables: list[Variable]) -> str:
        """Leaves some out, so that they die early."""
        return " ".join(f"mix({variable.name});" for variable in variables if self.chance(0.85))

    def block(self, depth: int) -> str:
        with self.scope():
            known = len(self.variables)
            lines = [self.statement(depth - 1) for _ in range(self.random.randint(1, 3))]
            return "\n".join(["{", *lines, self.mix_locals(self.variables[known:]) + "}"])

    def statement(self, depth: int) -> str:
        nested = 1 if depth > 0 else 0
        type = self.any_type()
        return self.one_of(
            (6, lambda: self.assignment(type, 3) + ";"),
            (3, lambda: f"mix({self.value(type, 3)});"),
            (3, lambda: self.declaration(type, 2)),
            (0.5, lambda: self.call(self.random.choice(self.methods), 1) + ";"),
            (0.5, lambda: f"{self.value('Node', 1)}.{type}Setter({self.value(type, 2)});"),
            (1.5, self.jump),
            (3 * nested, lambda: self.choice(depth)),
            (4 * nested, lambda: self.loop(depth)),
            (1.5 * nested, lambda: self.switch(depth)),
            (2.5 * nested, lambda: self.attempt(depth)),
            (0.5 * nested, lambda: f"synchronized ({self.value('Node', 1)}) {self.block(depth)}"),
        )

    def jump(self) -> str:
        """Under a condition, so that javac takes what follows to be reachable."""
        leave = self.one_of(
            (4 if self.loops else 0, lambda: f"break {self.random.choice(self.loops)}"),
            (4 if self.loops else 0, lambda: f"continue {self.random.choice(self.loops)}"),
            (0.5, lambda: f"return {self.value(self.result, 2)}"),
            (1, lambda: "throw new IllegalStateException()"),
        )
        return f"if ({self.comparison(1)} && {self.comparison(0)}) {leave};"

    def choice(self, depth: int) -> str:
        text = f"if ({self.condition('boolean', 2)}) {self.block(depth)}"
        return f"{text} else {self.block(depth)}" if self.chance(0.5) else text

    def loop(self, depth: int) -> str:
        label, i, times = self.fresh_name("loop"), self.fresh_name("i"), self.random.randint(1, 4)
        type, step = self.random.choice(("int", "int", "int", "long", "short")), self.random.choice((2, 3, 200))
        limit = self.random.choice((str(times), f"({self.value('int', 0)} & 3)", "intArray.length"))
        self.loops.append(label)
        with self.scope(Variable(type, i, assignable=False)):
            body, also = self.block(depth), self.comparison(1)
        self.loops.pop()
        forms = (
            f"{label}: for ({type} {i} = 0; {i} < {limit}; {i}++) {body}",
            f"{label}: for ({type} {i} = {times}; {i} >= 0; {i}--) {body}",
            f"{label}: for ({type} {i} = 0; {i} != {times * step}; {i} += {step}) {body}",
            f"{label}: for ({type} {i} : {type}Array) {body}",
            f"{{ {type} {i} = {times}; {label}: while ({i}-- > 0 && {also}) {body} }}",
            f"{{ {type} {i} = 0; {label}: do {body} while (++{i} <= {limit}); }}",
        )
        return self.random.choice(forms)

    def switch(self, depth: int) -> str:
        spread, base = self.random.choice((1, 1, 1000)), self.random.choice((0, -3, 0x7FFFE000, -0x80000000))
        labels = [f"case {base + key * spread}" for key in self.random.sample(range(8), self.random.randint(1, 4))]
        if self.chance(0.7):
            labels.insert(self.random.randint(0, len(labels)), "default")
        head = f"switch (({self.index(2)}) * {spread} + {base}) {{"
        arms = [f"{label}: {self.block(depth - 1)}{' break;' if self.chance(0.7) else ''}" for label in labels]
        return "\n".join([head, *arms, "}"])

    def attempt(self, depth: int) -> str:
        text, thrown, catches = f"try {self.block(depth)}", self.fresh_name("e"), self.chance(0.75)
        if catches:
            text += f" catch ({self.random.choice(CAUGHT)} {thrown}) {{ mix({thrown}); {self.block(depth - 1)} }}"
        return text if catches and self.chance(0.6) else f"{text} finally {self.block(depth - 1)}"

    def guarded(self, statement: str) -> str:
        """Lets the rest of the method run, and shows what the locals held when the exception came."""
        return f"try {{\n{statement}\n}} catch (RuntimeException e) {{ mix(e); {self.mix_locals(self.variables)} }}"

    def body(self, method: Method) -> str:
        self.result = method.result
        lines = [f"{method.signature()} {{", f"if (--fuel < 0) return {self.literal(method.result)};"]
        if self.chance(0.1):  # Pushes the other locals past slot 255, where instructions take the wide prefix.
            lines.append(f"long {', '.join(f'unused{n}' for n in range(130))};")
        with self.scope(*method.parameters):
            lines += [self.declaration(type, 0) for type in self.random.sample(COMMON_TYPES, 11)]
            for _ in range(self.random.randint(2, 8)):
                with self.scope():
                    statement = self.statement(3)
                lines.append(self.guarded(statement) if self.chance(0.9) else f"{{ {statement} }}")
            lines += [self.mix_locals(self.variables), f"return {self.value(method.result, 2)};", "}"]
        return "\n".join(lines)

    def state(self, type: str) -> str:
        values = ", ".join(self.literal(type).replace("(Node) null", "new Node()") for _ in range(8))
        rows = ", ".join([f"{type}Array.clone()"] * 8)
        return (
            f"static {type}[] {type}Array = {{{values}}};\nstatic {type}[][] {type}Grid = {{{rows}}};\n"
            f"static {type} {type}Static = {type}Array[0];"
        )

    def node_members(self, type: str) -> str:
        start = "this" if type == "Node" else self.literal(type)
        return (
            f"{type} {type}Field = {start}; volatile {type} {type}Volatile = {start};\n"
            f"{type} {type}Getter() {{ return {type}Field; }} void {type}Setter({type} x) {{ {type}Field = x; }}"
        )

    def main(self) -> str:
        lines = ["public static void main(String[] args) {"]
        for method in self.methods * 3:
            lines.append(f'begin(); {self.guarded(f"mix({self.call(method, 0)});")} end("{method.name}");')
        lines += [f"mix({type}Static); for ({type} x : {type}Array) mix(x);" for type in TYPES]
        return "\n".join([*lines, 'end("state");', "}"])

    def program(self) -> str:
        virtual = [method for method in self.methods if method.virtual]
        lines = [
            "interface Shape {",
            *(method.signature() + ";" for method in virtual),
            "}\nclass State extends Support {",
            *map(self.state, TYPES),
            "}\nclass Node extends State implements Shape {",
            "final int serial = fuel * 31 + (int) digest;",
            "Node() {}\nNode(long value, Node next) { longField = value; NodeField = next; }",
            *map(self.node_members, TYPES),
            *("public " + self.body(method) for method in virtual),
            "}\nclass Leaf extends Node {",
            "int intGetter() { return intVolatile; }",
            *("public " + self.body(method) for method in virtual[::2]),
            "}\nclass Program extends State {",
            *("static " + self.body(method) for method in self.methods if not method.virtual),
            self.main(),
            "}\n",
        ]
        return "\n".join(lines)


def generate(seed: int) -> str:
    return Statements(seed).program()


if __name__ == "__main__":
    print(generate(int(sys.argv[1])), end="")
