"""Draws cases for each of weft's operations, as MLIR kernels and a C table.

A kernel takes (memory, inputs, outputs, count, stride). Its vector operands and
results lie in slots of `inputs` and `outputs`; run_cases.c has the model.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

SLOT = 32768
MASK_SLOT = 16
INTEGERS = ["i8", "i16", "i32", "i64"]
ELEMENTS = [*INTEGERS, "f32", "f64"]
MASKS = ["none", "data", "prefix", "both"]
SCANS = ["add", "mul", "minsi", "maxui", "xor", "and"]
IDIOMS = ["add_sat", "sub_sat", "average", "half_sum", "mul_high", "abs_diff"]
DIVISIONS = ["divui", "divsi", "remui", "remsi"]


@dataclass
class Kernel:
    """A function under construction, with one number of lanes and one mask."""

    element: str
    lanes: int
    scalable: bool
    mask_kind: str
    lines: list[str] = field(default_factory=list)
    types: dict[str, str] = field(
        default_factory=lambda: dict.fromkeys(["%memory", "%count", "%stride"], "i64")
    )

    @property
    def size(self) -> int:
        return int(self.element[1:]) // 8

    def vector(self, element: str = "", lanes: int = 0) -> str:
        count = f"[{lanes or self.lanes}]" if self.scalable else lanes or self.lanes
        return f"vector<{count}x{element or self.element}>"

    def define(self, text: str, result_type: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.types[name] = result_type
        return name

    def constant(self, value: int | str, result_type: str = "i64") -> str:
        return self.define(f"arith.constant {value} : {result_type}", result_type)

    def op(
        self, name: str, operands: list[str], results: list[str], attributes: str = ""
    ) -> list[str]:
        """Adds an operation in generic form. An empty operand is left out."""
        operands = [operand for operand in operands if operand]
        names = [f"%v{len(self.lines)}_{index}" for index in range(len(results))]
        self.types.update(zip(names, results, strict=True))
        self.lines.append(
            (f"{', '.join(names)} = " if names else "")
            + f'"{name}"({", ".join(operands)}) {{{attributes}}} : '
            + f"({', '.join(map(self.types.__getitem__, operands))})"
            + f" -> ({', '.join(results)})"
        )
        return names

    def place(self, base: str, slot: int, element: str) -> list[str]:
        """A view of the slot, and the subscript 0."""
        start = self.define(f"weft.advance {base}, {self.constant(slot * SLOT)}", "i64")
        memref = f"memref<?x{element}>"
        view = self.define(f"weft.view {start} : {memref}", memref)
        return [view, self.constant(0, "index")]

    def input(self, slot: int, element: str = "", lanes: int = 0) -> str:
        place = self.place("%in", slot, element or self.element)
        return self.op("vector.load", place, [self.vector(element, lanes)])[0]

    def output(self, values: list[str]) -> None:
        for slot, value in enumerate(values):
            element = self.types[value].split("x")[-1].rstrip(">")
            name = "memref.store" if self.types[value] == element else "vector.store"
            self.op(name, [value, *self.place("%out", slot, element)], [])

    def mask(self) -> str:
        mask_type, integer = self.vector("i1"), f"i{8 * self.size}"
        parts = []
        if self.mask_kind in ("prefix", "both"):
            parts += self.op("weft.lane_mask", ["%count"], [mask_type])
        if self.mask_kind in ("data", "both"):
            zero = self.constant("dense<0>", self.vector(integer))
            flags = self.input(MASK_SLOT, integer)
            text = f"arith.cmpi ne, {flags}, {zero} : {self.vector(integer)}"
            parts.append(self.define(text, mask_type))
        if len(parts) == 2:
            parts = self.op("arith.andi", parts, [mask_type])
        return parts[0] if parts else ""


# Each of these fills a kernel, and returns the model's name and parameters.
Model = tuple[str | int, ...]


def masked_load(k: Kernel) -> Model:
    zero = "dense<0.0>" if k.element[0] == "f" else "dense<0>"
    operands = [*k.place("%memory", 0, k.element), k.mask()]
    operands.append(k.constant(zero, k.vector()))
    k.output(k.op("vector.maskedload", operands, [k.vector()]))
    return "loadGroup", 1, 1


def masked_store(k: Kernel) -> Model:
    place = k.place("%memory", 0, k.element)
    k.op("vector.maskedstore", [*place, k.mask(), k.input(0)], [])
    return "storeGroup", 1, 1


def through(k: Kernel, value: str, cast: str) -> str:
    """`value` by way of a wider type, as in "extsi i32"; as it is if there is none."""
    if not cast:
        return value
    name, element = cast.split()
    narrow, wide = [k.vector()], [k.vector(element)]
    extended = k.op(f"arith.{name}", [value], wide)
    # The high bits are folded in, and cancel out only if they are right.
    bits = k.constant(f"dense<{8 * k.size}>", wide[0])
    high = k.op("arith.shrui", [*extended, bits], wide)
    if name == "extsi":
        top = k.constant(f"dense<{8 * k.size - 1}>", narrow[0])
        sign = k.op("arith.extsi", k.op("arith.shrsi", [value, top], narrow), wide)
        high = k.op("arith.xori", high + sign, wide)
    return k.op("arith.trunci", k.op("arith.xori", extended + high, wide), narrow)[0]


def group(k: Kernel, name: str, members: int, factor: int, cast: str = "") -> Model:
    """A factor of 0 is a stride that only the run knows.

    With `cast`, members are extended after their load or truncated for their store.
    """
    stride = k.constant(factor * k.size) if factor else "%stride"
    mask = k.mask()
    if name == "loadGroup":
        results = [k.vector()] * members
        values = k.op("weft.load_group", ["%memory", stride, mask], results)
        k.output([through(k, value, cast) for value in values])
    else:
        values = [through(k, k.input(member), cast) for member in range(members)]
        sizes = f"operandSegmentSizes = array<i32: 1, 1, {members}, {int(bool(mask))}>"
        k.op("weft.store_group", ["%memory", stride, *values, mask], [], sizes)
    return name, members, factor


def gather(k: Kernel, index_size: int, scale: int, entries: int) -> Model:
    operands = ["%memory", k.input(1, f"i{8 * index_size}"), k.mask()]
    table = f", entries = {entries}" if entries else ""
    attributes = f"scale = {scale * k.size}{table}"
    k.output(k.op("weft.gather", operands, [k.vector()], attributes))
    return "gather", index_size, scale, entries


def scatter(k: Kernel, index_size: int, scale: int) -> Model:
    operands = [k.input(0), "%memory", k.input(1, f"i{8 * index_size}"), k.mask()]
    k.op("weft.scatter", operands, [], f"scale = {scale * k.size}")
    return "scatter", index_size, scale


def compress_store(k: Kernel) -> Model:
    k.op("weft.compress_store", [k.input(0), "%memory", k.mask()], [])
    return ("compressStore",)


def expand_load(k: Kernel) -> Model:
    k.output(k.op("weft.expand_load", ["%memory", k.mask()], [k.vector()]))
    return ("expandLoad",)


def mask_queries(k: Kernel) -> Model:
    mask = k.mask()
    results = k.op("arith.extui", k.op("weft.any_lane", [mask], ["i1"]), ["i64"])
    for name in ["count_lanes", "first_lane", "last_lane"]:
        results += k.op(f"weft.{name}", [mask], ["i64"])
    k.output(results + k.op("arith.extui", [mask], [k.vector("i8")]))
    return ("maskQueries",)


def moves(k: Kernel, times: int) -> Model:
    first, second = k.input(0), k.input(1)
    results = k.op("weft.reverse", [first], [k.vector()])
    results += k.op("weft.shift_in", [first, second], [k.vector()])
    results += k.op("weft.repeat", [first], [k.vector(lanes=k.lanes * times)])
    k.output(results)
    return "moves", times


def scan(k: Kernel, kind: str) -> Model:
    attributes = f"kind = #vector.kind<{kind}>"
    value = k.input(0)
    results = k.op("weft.scan", [value, k.mask()], [k.vector()], attributes)
    k.output(results + k.op("vector.reduction", [value], [k.element], attributes))
    return "scan", SCANS.index(kind)


def dot(k: Kernel, name: str, lhs_signed: int, rhs_signed: int) -> Model:
    total = k.input(2, "i32", k.lanes * k.size // 4)
    signs = ", ".join(["lhs_signed"] * lhs_signed + ["rhs_signed"] * rhs_signed)
    operands = [total, k.input(0), k.input(1)]
    k.output(k.op(f"weft.{name}", operands, [k.types[total]], signs))
    return "dot", lhs_signed, rhs_signed, int(name == "sum_abs_diff")


def idiom(k: Kernel, kind: str, signed: int) -> Model:
    attributes = f'kind = "{kind}"' + ", is_signed" * signed
    k.output(k.op("weft.idiom", [k.input(0), k.input(1)], [k.vector()], attributes))
    return "idiom", IDIOMS.index(kind), signed


def divide(k: Kernel, name: str) -> Model:
    k.output(k.op(f"arith.{name}", [k.input(0), k.input(1)], [k.vector()]))
    return "divide", *divmod(DIVISIONS.index(name), 2)


def readable_bytes(k: Kernel) -> Model:
    upward = k.op("weft.readable_bytes", ["%memory"], ["i64"])
    downward = k.op("weft.readable_bytes", ["%memory"], ["i64"], "downward")
    k.output(upward + downward + k.op("weft.opaque", ["%memory"], ["i64"]))
    return ("readableBytes",)


@dataclass
class Family:
    fill: Callable[..., Model]
    arguments: tuple[str | int, ...]
    elements: list[str]
    masks: list[str]
    # How many cases to draw, and the most registers in one of their vectors.
    draws: int = 1
    registers: int = 4


def families() -> Iterator[Family]:
    for masked in [masked_load, masked_store, compress_store, expand_load]:
        for element in INTEGERS:
            yield Family(masked, (), [element], MASKS[1:], 2)
        yield Family(masked, (), ["f32", "f64"], MASKS[1:], registers=8)
    yield Family(mask_queries, (), INTEGERS, MASKS[1:], 8, 8)
    interleaved = [(members, members) for members in range(2, 9)]
    gaps = [(1, 2), (1, 3), (2, 3), (3, 4), (1, 8), (2, 1), (1, -1), (2, -3)]
    rows = [(1, 0), (2, 0), (3, 0), (4, 0), (8, 0), (16, 0), (7, 11)]
    for members, factor in interleaved + gaps + rows:
        names = ["loadGroup"] + ["storeGroup"] * (abs(factor or 16) >= members)
        for name in names:
            for masks in [MASKS[:1], MASKS[1:]]:
                yield Family(group, (name, members, factor), ELEMENTS, masks, 1, 2)
    for name in ["loadGroup", "storeGroup"]:
        for members in [2, 4, 8]:
            for cast, elements in [("extui i16", ["i8"]), ("extsi i32", ["i8", "i16"])]:
                yield Family(group, (name, members, members, cast), elements, MASKS)
    for index_size, scale in [(4, 1), (8, 3), (4, -2)]:
        yield Family(gather, (index_size, scale, 0), ELEMENTS, MASKS, 2, 2)
        yield Family(scatter, (index_size, scale), ELEMENTS, MASKS, 2, 2)
    for index_size, entries in [(1, 5), (4, 16), (2, 40), (1, 256), (8, 100), (2, 300)]:
        yield Family(gather, (index_size, 1, entries), ELEMENTS, MASKS, 3, 2)
    for times in [2, 4, 8]:
        yield Family(moves, (times,), ELEMENTS, ["none"], 2, 2)
    for kind in SCANS:
        yield Family(scan, (kind,), INTEGERS, MASKS[:2], 2)
    yield Family(scan, ("add",), ["f32", "f64"], MASKS[:2], 2)
    for signs in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        for element in ["i8", "i16"]:
            yield Family(dot, ("dot", *signs), [element], ["none"])
    yield Family(dot, ("sum_abs_diff", 0, 0), ["i8"], ["none"], 3)
    for kind in IDIOMS:
        for signed in [0, 1]:
            yield Family(idiom, (kind, signed), INTEGERS, ["none"], 2)
    for name in DIVISIONS:
        yield Family(divide, (name,), INTEGERS, ["none"], 2, 2)
    yield Family(readable_bytes, (), ["i8"], ["none"])


def draw(family: Family, rng: random.Random, bits: int, scalable: bool) -> Kernel:
    element = rng.choice(family.elements)
    quarters = rng.choice([1, 2, 4, 4, 4, 8, 4 * family.registers])
    fewest = 8 if family.fill is dot else 2
    lanes = max(bits * quarters // 4 // int(element[1:]), fewest)
    return Kernel(element, lanes, scalable, rng.choice(family.masks))


PRELUDE = """\
func.func @vscale() -> i64 {
  %vscale = vector.vscale
  %result = arith.index_cast %vscale : index to i64
  return %result : i64
}
"""
SIGNATURE = "(%memory: i64, %in: i64, %out: i64, %count: i64, %stride: i64)"


def generate(seed: str, bits: int, scalable: bool) -> tuple[str, str]:
    """The kernels for registers of `bits`, and their table."""
    rng = random.Random(seed)
    functions, rows = [PRELUDE] * scalable, list[str]()
    for family in families():
        for _ in range(family.draws):
            k = draw(family, rng, bits, scalable)
            model = ", ".join(map(str, family.fill(k, *family.arguments)))
            name = f"{family.fill.__name__}_{len(rows)}"
            body = "".join(f"  {line}\n" for line in [*k.lines, "return"])
            functions.append(f"func.func @{name}{SIGNATURE} {{\n{body}}}\n")
            shape = f"{k.size}, {int(k.element[0] == 'f')}, {k.lanes}"
            rows.append(f"CASE({name}, {shape}, {MASKS.index(k.mask_kind)}, {model})\n")
    return "".join(functions), "".join(rows)
