"""Draws array elements, values and conditions."""

from tests.generator.scope import Array, Scope
from tests.generator.syntax import (
    INTEGERS,
    U8,
    Code,
    Text,
    Type,
    expression,
    fill,
    literal,
)

COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
NUMBERS = [0, 1, 1, 2, 3, 4, 5, 7, 8, 10, 15, 16, 31, 100, 127, 128, 255, 256, -1, -3]
REAL_NUMBERS = ["0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "0.1", "3.0", "100.25"]
ODD_SUBSCRIPTS = [
    *["(I + o) % m", "(I + o) & 31", "(I - o) & (m - 1)", "(unsigned)(I + o) % 20"],
    *["2 * I", "2 * I + 1", "3 * I", "4 * I + 2"],
    *["5 * I", "8 * I", "n - 1 - I", "n - I"],
    *["-I", "-2 * I", "I * s", "I * ld"],
    *["I + o", "I - o", "I + n", "I / 2"],
    *["I >> 1", "I >> 2", "I / 3", "(I + 1) / 2"],
    *["I % 4", "I & 7", "I ^ 1", "I % m"],
    *["(uint8_t)I", "(uint8_t)(I + o)", "(int8_t)I", "(uint16_t)(I + o)"],
    *["(unsigned)(I + o)", "0", "o", "(I > 0 ? I - 1 : 0)"],
    *["(I + 1 < n ? I + 1 : I)", "(I << 1)", "(I << 1 | 1)", "(I & ~1)"],
    *["I / m", "I * 3 / 4", "(I * (q & 511) + 128) >> 8", "I * n / m", "I * 5 >> 2"],
]
ODD_FLAT_SUBSCRIPTS = [
    *["I + J", "I - J", "J * 4 + I", "I * 3 + J"],
    *["J * m + I", "I * n + J", "J * 16 + I", "J * ld + I * s"],
    *[
        "J * ld + 2 * I",
        "J * (J + 1) / 2 + I",
        "J * ld + m - 1 - I",
        "(J & 1) * ld + I",
    ],
]
INTEGER_FORMS = [
    *["(@ + @)", "(@ - @)", "(@ * @)"] * 4,
    *["(@ & @)", "(@ | @)", "(@ ^ @)"] * 2,
    *["(~@)", "(-@)", "(!@)", "(@ / (@ | 1))", "(@ % (@ | 1))", "(@ >> (@ & 7))"],
    *["((unsigned)@ << (@ & 31))", "abs((int)@)", "((@ + @ + 1) >> 1)"],
    *["((@ + @) >> 1)", "((@ + @) / 2)", "abs((int)(@ - @))", "((@ * @) >> 8)"],
    *["((@ * @) >> 16)", "((@ * @ + 16384) >> 15)", "((int64_t)@ * @ >> 32)"],
    *["((uint64_t)@ * @ >> 32)", "__builtin_popcount(@)", "__builtin_clz(@ | 1)"],
    *["__builtin_bswap16(@)", "__builtin_bswap32(@)", "MIN(@, @)", "MAX(@, @)"],
    *["DIFFERENCE(@, @)", "MONUS(@, @)", "(@ * @ / 255)"],
    *["((@ * (int)q + @ * (255 - (int)q)) >> 8)", "((@ * @ + 2048) >> 12)"],
    *["((@ * (int)p) >> 14)", "((@ * 181 + 128) >> 8)"],
    *["((uint16_t)@ * 31 / ((uint8_t)@ + 1))", "((int16_t)@ % ((int8_t)q | 1))"],
    *["((uint16_t)@ / ((uint8_t)p + 1))", "((uint8_t)@ * (uint8_t)@ / 7)"],
    *["({ int u = @; u & ~255 ? ~u >> 31 & 255 : u; })"],
    *["({ int u = @; u + 0x8000u > 0xffff ? u >> 31 ^ 0x7fff : u; })"],
    *["__builtin_ctz(@ | 64)", "__builtin_ffs(@)", "__builtin_parityll(@)"],
    *["__builtin_rotateleft32(@, @)", "__builtin_rotateright8(@, 3)"],
    *["((uint64_t)@ << (@ & 63))", "llabs(@)", "__builtin_bswap64(@)"],
]
# Conditions on a value, each with an operation that its first test makes defined.
PROTECTED = [
    "({ int u = @; u != 0 && 1000 / u > 3; })",
    "({ int64_t u = @; u > 0 && p % u == 1; })",
    "({ unsigned u = @; u < 32 && (0x9e3779b9u >> u & 1); })",
    "({ unsigned u = @; u == 0 || __builtin_clz(u) > 24; })",
    "({ int u = @; u < 1000 && u + 2147480000 > p; })",
    "({ unsigned u = @; u < 256 && table[u] > 99; })",
    "({ float u = @ * 1e7f; u > -1 && u < 4e9f && (uint32_t)u & 128; })",
]
# The sign of a zero that fmin or fmax returns is unspecified; adding 0 drops it.
REAL_FORMS = [
    *["(@ + @)", "(@ - @)", "(@ * @)"] * 5,
    *["(@ / @)", "(-@)", "fabs#(@)", "sqrt#(@)", "floor#(@)", "trunc#(@)", "rint#(@)"],
    *["MIN(@, @)", "MAX(@, @)", "(fmin#(@, @) + 0)", "(fmax#(@, @) + 0)"],
    *["ceil#(@)", "round#(@)", "fma#(@, @, @)", "copysign#(@, p)"],
    *[f"({test}(@ * 1.0#) ? @ : @)" for test in ["isnan", "isinf", "isnormal"]],
]


def subscripts(scope: Scope, array: Array) -> list[str]:
    """New subscripts for an array, in terms of the loops around."""
    counters = [loop.counter for loop in scope.loops] or ["0"]
    inner, outer = counters[-1], scope.pick(counters[:-1] or ["0"])
    if len(counters) > 1 and scope.chance(0.3):
        outer, inner = scope.random.sample(counters, 2)
    column = scope.pick(ODD_SUBSCRIPTS) if scope.wild() or scope.wild() else "I"
    column = column.replace("I", inner)
    if array.layout in ("vla", "fixed", "rows"):
        return [outer, column]
    if outer == "0" or scope.chance(0.25):
        return [column]
    if scope.wild():
        return [scope.pick(ODD_FLAT_SUBSCRIPTS).replace("I", inner).replace("J", outer)]
    return [outer, column]


def nudged(scope: Scope, subscript: str, array: Array) -> str:
    if scope.chance(0.8 if array.is_output else 0.6):
        return subscript
    distance = scope.pick([1, 1, 1, 1, 2, 2, 3, 4, 7, 8, 16, 17, 33])
    sign = scope.pick("+-" if array.layout == "flat" else "+++-")
    return f"({subscript}) {sign} {distance}"


def walker(scope: Scope, array: Array) -> str:
    """An element reached through a pointer that the innermost loop bumps."""
    loop = scope.loops[-1]
    if array.name not in loop.walkers:
        name = loop.walkers[array.name] = scope.name("w")
        row = f" + {scope.loops[-2].counter} * ld" if len(scope.loops) > 1 else ""
        loop.setup.append(f"{array.type} *{name} = {array.name}{row};\n")
        steps = ["++"] * 6 + ["--", " += 2", " += 3", " += 4", " += s", " += ld"]
        loop.bumps.append(name + scope.pick(steps))
    return f"{loop.walkers[array.name]}[{scope.pick([0, 0, 0, 0, 1, 2, -1])}]"


def element_of(scope: Scope, array: Array) -> Text:
    if array.layout == "flat" and scope.loops:
        if array.name in scope.loops[-1].walkers or scope.chance(0.06):
            return walker(scope, array)
        indices = [v.name for v in scope.visible if not v.type.is_real]
        if indices and scope.chance(0.15):
            form = scope.pick(["[@]", "[@]", "[@ & 63]", "[(uint8_t)@]"])
            return fill(array.name + form, scope.pick(indices))
        if scope.wild() and scope.chance(0.3):
            mask = scope.pick([3, 15, 63, 255])
            index = element(scope, scope.integer_type())
            form = scope.pick([f"[@ & {mask}]"] * 2 + ["[@]"])
            return fill(array.name + form, index)
    in_reach = all(loop in scope.loops for loop in array.home_loops)
    if not array.home or not in_reach or scope.wild():
        array.home, array.home_loops = subscripts(scope, array), list(scope.loops)
    indices = [f"({nudged(scope, subscript, array)})" for subscript in array.home]
    if array.layout in ("vla", "fixed", "rows"):
        return f"{array.name}[{indices[0]}][{indices[1]}]"
    flat = indices[0] if len(indices) == 1 else f" * {scope.pitch} + ".join(indices)
    fields = {"flat": [""], "pair": [".x", ".y"], "triple": [".x", ".y", ".z"]}
    return f"{array.name}[{flat}]{scope.pick(fields[array.layout])}"


def element(scope: Scope, kind: Type, is_output: bool = False) -> Text:
    return element_of(scope, scope.array(kind, is_output))


def constant(scope: Scope, kind: Type) -> str:
    if kind.is_real:
        odd = ["INFINITY", "(-INFINITY)", "NAN", "1e-40f", "3e38f"]
        plain = f"({scope.pick(REAL_NUMBERS)}{kind.suffix})"
        return scope.pick(odd) if scope.wild() else plain
    if scope.chance(0.15):
        return literal(scope.pick([kind.low, kind.high, kind.high // 2 + 1]))
    return literal(scope.pick(NUMBERS))


def invariant(scope: Scope, kind: Type) -> str:
    if scope.chance(0.5):
        return constant(scope, kind)
    return f"({kind}){scope.pick('xy' if kind.is_real else 'pq')}"


def leaf(scope: Scope, kind: Type) -> Text:
    names = [v.name for v in scope.visible if v.type.is_real == kind.is_real]
    counters = [loop.counter for loop in scope.loops] or ["n"]
    return scope.weighted(
        (10, lambda: expression("@", element(scope, kind))),
        (3, lambda: invariant(scope, kind)),
        (8 * bool(names), lambda: expression(scope.pick(names))),
        (1, lambda: expression(f"({kind}){scope.pick(counters)}")),
        (0.2, lambda: f"({kind})header->total"),
    )


def converted(scope: Scope, kind: Type, depth: int) -> Text:
    source = scope.type()
    operand = value(scope, source, depth)
    if source.is_real and not kind.is_real:
        low, high = max(kind.low, -(2**30)), min(kind.high, 2**30)
        rounding = scope.pick(["", "", "", "lrint", "lroundf"])
        return expression(f"({kind}){rounding}(CLAMP(@, {low}, {high}))", operand)
    return expression(f"({kind})@", operand)


def with_constant(scope: Scope, kind: Type, depth: int) -> Text:
    narrow = scope.pick([kind, scope.pick(INTEGERS)])
    low, high = max(narrow.low, -(2**31)), min(narrow.high, 2**31 - 1)
    high -= scope.wild()
    shift = scope.random.randrange(1, min(kind.bits + 2, 32))
    divisor = scope.pick([2, 3, 4, 7, 9, 10, 16, 255, 256, 1000, -2, -5])
    forms = [
        *[f"(@ >> {shift})", f"CLAMP(@, {low}, {high})"] * 2,
        *[f"(@ * {1 << shift % 9})", f"((unsigned)@ << {shift})", f"(@ / {divisor})"],
        *[f"(@ % {divisor})", f"MIN(@, {high})", f"MAX(@, {low})", f"({narrow})@"],
        *[f"(@ & {(1 << shift) - 1})", f"((@ + {1 << shift - 1}) >> {shift})"],
        *["table[(uint8_t)@]", "table[@ & 15]"],
    ]
    return expression(scope.pick(forms), value(scope, kind, depth))


def value(scope: Scope, kind: Type, depth: int = 2) -> Text:
    """An expression that is real if and only if `kind` is."""
    if depth == 0 or scope.chance(0.2):
        return leaf(scope, kind)

    def operation() -> Code:
        form = scope.pick(REAL_FORMS if kind.is_real else INTEGER_FORMS)
        operands = [value(scope, kind, depth - 1) for _ in range(form.count("@"))]
        return expression(form.replace("#", kind.suffix), *operands)

    def choice() -> Code:
        arms = [value(scope, kind, depth - 1) for _ in range(2)]
        return Code(fill("(@ ? @ : @)", condition(scope, 0), *arms).parts, arms)

    return scope.weighted(
        (10, operation),
        (1.5, choice),
        (2, lambda: converted(scope, kind, depth - 1)),
        (0 if kind.is_real else 4, lambda: with_constant(scope, kind, depth - 1)),
        (0.3, lambda: expression(f"({kind})@", condition(scope, 0))),
    )


def condition(scope: Scope, depth: int = 1) -> Text:
    kind, test = scope.type(), scope.pick(COMPARISONS)
    left = f"(@ {test} @)"

    def on_counter() -> str:
        others = [loop.counter for loop in scope.loops[:-1]]
        bound = scope.pick(["0", "3", "o", "m", "n - 1", "n / 2", *others])
        forms = [f"{test} {bound}"] * 3 + ["& 1", "% 3 == 0"]
        return f"({scope.counter} {scope.pick(forms)})"

    def protected() -> Code:
        return expression(scope.pick(PROTECTED), leaf(scope, scope.integer_type()))

    def joined() -> Code:
        form = scope.pick(["(@ && @)", "(@ || @)", "(@ && !@)", "(@ & @)"])
        return expression(form, condition(scope, 0), condition(scope, 0))

    return scope.weighted(
        (
            5,
            lambda: expression(left, value(scope, kind, depth), invariant(scope, kind)),
        ),
        (4, lambda: expression(left, value(scope, kind, depth), leaf(scope, kind))),
        (1, lambda: expression("(@ & 1)", element(scope, U8))),
        (0.7, protected),
        (1.5, on_counter),
        (0.5, lambda: f"(p {test} q)"),
        (2 * depth, joined),
    )
