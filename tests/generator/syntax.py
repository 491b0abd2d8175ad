"""C text as a tree that knows how to get smaller, and C's arithmetic types."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(eq=False)
class Code:
    """Some text, and the simpler texts that may stand in its place."""

    parts: list[Code | str]
    simpler: list[Code | str] = field(default_factory=list)

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def slots(self) -> Iterator[tuple[Code, int]]:
        """The place of each subtree, outermost first. The caller may refill it."""
        for index in range(len(self.parts)):
            yield self, index
            if isinstance(part := self.parts[index], Code):
                yield from part.slots()


Text = Code | str


def fill(template: str, *operands: Text) -> Code:
    """Puts an operand in the place of each `@`."""
    first, *rest = template.split("@")
    parts: list[Text] = [first]
    for operand, piece in zip(operands, rest, strict=True):
        parts += [operand, piece]
    return Code(parts)


def expression(template: str, *operands: Text) -> Code:
    return Code(fill(template, *operands).parts, list(operands) or ["1"])


def statement(template: str, *operands: Text) -> Code:
    return Code(fill(template + "\n", *operands).parts, [""])


def block(template: str, *operands: Text) -> Code:
    """A statement whose last operand is a body that can stand alone."""
    return Code(fill(template + "\n", *operands).parts, ["", operands[-1]])


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    is_signed: bool = True
    is_real: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @property
    def high(self) -> int:
        return (1 << self.bits - self.is_signed) - 1

    @property
    def suffix(self) -> str:
        """That of its literals and libm functions."""
        return "f" if self == F32 else ""


I8, I16, I32, I64 = (Type(f"int{bits}_t", bits) for bits in (8, 16, 32, 64))
U8, U16, U32, U64 = (Type(f"uint{bits}_t", bits, False) for bits in (8, 16, 32, 64))
F32, F64 = Type("float", 32, is_real=True), Type("double", 64, is_real=True)
BOOL = Type("bool", 8, False)
INTEGERS = [I8, U8, U8, I16, U16, I32, I32, U32, U32, I64, U64]
REALS = [F32, F32, F64]


def literal(value: int) -> str:
    if value == I64.low:
        return "INT64_MIN"
    if value > I64.high:
        return f"{value}u"
    return f"({value})" if value < 0 else str(value)
