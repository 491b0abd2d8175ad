"""What a kernel under construction can name: arrays, variables and counters."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from tests.generator.syntax import INTEGERS, REALS, Text, Type, statement

T = TypeVar("T")
ARRAY_NAMES = "abcdefg"


@dataclass
class Variable:
    name: str
    type: Type


@dataclass
class Array:
    """A pointer parameter. `layout` is a key of kernel.py's DECLARATORS."""

    name: str
    type: Type
    layout: str
    is_output: bool
    # The subscripts that most accesses stay close to, and the loops they need.
    home: list[str] = field(default_factory=list)
    home_loops: list["Loop"] = field(default_factory=list)


@dataclass(eq=False)
class Loop:
    counter: str
    extent: str
    step: int
    can_continue: bool
    # Statements before and after the loop, and expressions that end each iteration.
    setup: list[Text] = field(default_factory=list)
    ending: list[Text] = field(default_factory=list)
    bumps: list[str] = field(default_factory=list)
    walkers: dict[str, str] = field(default_factory=dict)


class Scope:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.palette = [
            self.pick(REALS if self.chance(0.3) else INTEGERS)
            for _ in range(self.pick([1, 1, 2, 2, 3]))
        ]
        # How often a choice is an odd one. Tame kernels get vectorized more often.
        self.wildness = self.pick([0.03, 0.1, 0.1, 0.2, 0.35])
        self.is_dense = self.chance(0.25)
        self.has_packed_rows = self.chance(0.25)
        self.arrays = [Array("a", self.integer_type(), "flat", False)]
        self.visible: list[Variable] = []
        self.carried_variables: list[Variable] = []
        self.loops: list[Loop] = []
        self.declarations: list[Text] = []
        self.results: list[Text] = []
        self.names = 0

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def wild(self) -> bool:
        return self.chance(self.wildness)

    def weighted(self, *choices: tuple[float, Callable[[], Text]]) -> Text:
        weights, makers = zip(*choices, strict=True)
        maker: Callable[[], Text] = self.random.choices(makers, weights)[0]
        return maker()

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def type(self) -> Type:
        return self.pick(INTEGERS + REALS if self.wild() else self.palette)

    def integer_type(self) -> Type:
        chosen = self.type()
        return self.pick(INTEGERS) if chosen.is_real else chosen

    @property
    def counter(self) -> str:
        return self.loops[-1].counter if self.loops else "0"

    @property
    def pitch(self) -> str:
        """The distance between the rows of a flat array."""
        return self.loops[-1].extent if self.has_packed_rows and self.loops else "ld"

    def array(self, kind: Type, is_output: bool) -> Array:
        """An array of that kind, as far as there is room for one."""
        matching = [
            array
            for array in self.arrays
            if array.type == kind and (array.is_output == is_output or self.wild())
        ]
        if matching and self.chance(0.65):
            return self.pick(matching)
        layouts = ["flat"] * 12 + ["pair", "triple"]
        if len(self.loops) > 1:
            layouts += ["vla", "vla", "fixed", "rows"]
        return self.new_array(kind, layouts, is_output)

    def new_array(self, kind: Type, layouts: list[str], is_output: bool) -> Array:
        """One with one of the layouts, or any array once there are enough."""
        if len(self.arrays) == len(ARRAY_NAMES):
            return self.pick([a for a in self.arrays if a.type.is_real <= kind.is_real])
        name = ARRAY_NAMES[len(self.arrays)]
        self.arrays.append(Array(name, kind, self.pick(layouts), is_output))
        return self.arrays[-1]

    def carried(self, kind: Type, initial: Text) -> Variable:
        """A new variable that outlives the innermost loop, and is a result."""
        variable = Variable(self.name("v"), kind)
        self.declarations.append(statement(f"{kind} {variable.name} = @;", initial))
        if len(self.loops) > 1 and self.chance(0.75):
            self.loops[-1].setup.append(statement(f"{variable.name} = @;", initial))
        if len(self.loops) < 2 or self.chance(0.4):
            self.results.append(statement(f"RESULT({variable.name});"))
        self.carried_variables.append(variable)
        return variable
