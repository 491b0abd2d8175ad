"""Draws well-known nests, with the small changes that make a rewrite illegal."""

import re
from pathlib import Path

from tests.generator.dense import cell
from tests.generator.expressions import condition, invariant
from tests.generator.scope import Array, Loop, Scope
from tests.generator.statements import any_statement
from tests.generator.syntax import I32, I64, U32, U64, Code, Text, block, statement

NESTS = Path(__file__).with_name("textbook_nests.txt").read_text().split("\n\n")[1:]
ELEMENT = re.compile(r"\b([A-EPQ])((?:\[[^]]+\])+)")


class Textbook:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.kind = scope.type()
        self.lines = scope.pick(NESTS).splitlines()
        # About as many changes in a nest of any size.
        self.rate = scope.pick([0, 0.5, 1, 1, 2]) / (6 * len(self.lines))
        self.arrays: dict[str, Array] = {}
        self.counter_type = scope.pick([I32] * 6 + [I64, U64, U32])
        self.words = {letter: scope.carried(self.kind, "0").name for letter in "ST"}
        if scope.chance(0.7):
            scope.results.clear()
        self.words["X"] = invariant(scope, self.kind)
        self.words["R"] = scope.pick(["3", "4", "(l & 7)", "(l & 7)"])
        for pointer, target in [("P", "A"), ("Q", "B")]:
            if any(pointer in line for line in self.lines):
                self.declare_pointer(pointer, self.array(target, 1))

    def declare_pointer(self, letter: str, target: Array) -> None:
        name = self.words[letter] = self.scope.name("w")
        start = cell(self.scope, target, "0", "0")
        self.scope.declarations.append(f"{target.type} *{name} = &{start};\n")
        self.arrays[letter] = Array(name, target.type, "flat", True)

    def changes(self) -> bool:
        return self.scope.chance(self.rate)

    def spelled(self, text: str) -> str:
        return re.sub(r"\b\w\b", lambda word: self.words.get(word[0], word[0]), text)

    def varied(self, index: str) -> str:
        """A subscript or a bound, or now and then one like it."""
        if not self.changes():
            return f"({index})"
        other = self.scope.pick(["0", *(loop.counter for loop in self.scope.loops)])
        forms = ["# + 1", "# - 1", "# + 2", "# + o", "2 * #", "# / 2", "# >> 2", "n"]
        forms += [other, other, f"# + {other}", f"MIN(#, {other})", "m - 1 - #", "m"]
        return f"({self.scope.pick(forms).replace('#', f'({index})')})"

    def array(self, letter: str, dimensions: int) -> Array:
        if self.arrays and self.changes():
            return self.scope.pick(list(self.arrays.values()))
        if letter not in self.arrays:
            layouts = ["flat"] * 6 + ["vla", "vla", "fixed", "rows"] * (dimensions > 1)
            is_same = self.kind.is_real or self.scope.chance(0.9)
            kind = self.kind if is_same else self.scope.integer_type()
            self.arrays[letter] = self.scope.new_array(kind, layouts, letter in "BC")
        return self.arrays[letter]

    def element(self, found: re.Match[str]) -> str:
        indices = [self.varied(index) for index in found[2][1:-1].split("][")]
        if self.changes():
            indices.reverse()
        array = self.array(found[1], len(indices))
        *rows, column = indices
        row = f"({' * n + '.join(rows) or 0})"
        pitch = "m" if self.scope.has_packed_rows else "ld"
        return cell(self.scope, array, row, column, pitch)

    def loop(self, line: str, depth: int) -> Text:
        direction, letter, *ends = line.split()
        low, high = (self.spelled(self.varied(end)) for end in ends)
        i = self.words[letter] = self.scope.name("i")
        kind = self.counter_type
        step = self.scope.pick([2, 3]) if self.changes() else 1
        head = f"for ({kind} {i} = {low}; {i} < {high}; {i} += {step})"
        if (direction == "down") != self.changes():
            head = f"for (long {i} = {high} - 1; {i} >= {low}; {i} -= {step})"
        self.scope.loops.append(Loop(i, "m", step, can_continue=True))
        body = self.body(depth + 1)
        loop = self.scope.loops.pop()
        head = head[:-1] + "".join(f", {bump}" for bump in loop.bumps) + ")"
        return statement(f"{{ @{head} {{\n@}} }}", Code(loop.setup), body)

    def part(self, depth: int) -> Text:
        line = self.lines.pop(0).strip()
        if line.startswith(("for ", "down ")):
            return self.loop(line, depth)
        line = self.spelled(ELEMENT.sub(self.element, line))
        if line.startswith("if "):
            return block(f"if ({line[3:]}) {{\n@}}", self.body(depth + 1))
        return statement(line + ";")

    def body(self, depth: int) -> Code:
        parts: list[Text] = []
        while self.lines and self.lines[0].startswith("  " * depth):
            parts.append(self.part(depth))
            if depth and self.changes():
                parts[-1] = block("if (@) {\n@}", condition(self.scope, 0), parts[-1])
            if depth and self.changes():
                parts.append(any_statement(self.scope, 1))
        if self.changes():
            self.scope.random.shuffle(parts)
        return Code(parts)


def textbook_nest(scope: Scope) -> Text:
    return Textbook(scope).body(0)
