"""Draws recurrences that mix several operations or variables."""

import re

from tests.generator.expressions import condition, invariant, value
from tests.generator.scope import Scope
from tests.generator.syntax import I32, I64, U32, Code, Text, block, statement

# V and W are carried, and T is the next term.
COMPOSITES = [
    "V = V * 31 + T;",
    "V = (V << 5) - V + T;",
    "V = V * (int)q + T; W ^= V;",
    "V = (uint64_t)V << 2 | (T & 3);",
    "V = ((uint64_t)V << 5 ^ T) & (uint64_t)p; W += V;",
    "V = (V >> (o & 7) & 0x7fdf) ^ T;",
    "V = ((uint32_t)V << 7 | (uint32_t)V >> 25) ^ T;",
    "V = ((uint64_t)V << 1 | (uint64_t)V >> 63) ^ T; W = MIN(W, V);",
    "V += T; W += V;",
    "W += V; V += T;",
    "V = MAX(V + T, 0); W = MAX(W, V);",
    "W = V + T; V = CLAMP(W, -100, 300);",
    "V = V > 0 ? V + T : T; if (V > W) W = V;",
    "V -= T; if (V < p) V = p;",
    "if (T > V) { W = V; V = T; } else if (T > W) W = T;",
    "if (T < V) V = T; else if (T > W) W = T;",
    "V = MAX(V, T); W = MAX(W, V - T);",
    "if (T > V) { V = T; W = 1; } else if (T == V) W++;",
    "V = T ? V + 1 : 0; W = MAX(W, V);",
]


def renamed(text: str, words: dict[str, str]) -> str:
    return re.sub(r"\b[VWT]\b", lambda word: words[word[0]], text)


def composite(scope: Scope) -> Text:
    source = scope.integer_type()
    kind = scope.pick([source, I32, U32, U32, I64])
    term = scope.name("t")
    pair = [scope.carried(kind, invariant(scope, kind)) for _ in range(2)]
    words = {"V": pair[0].name, "W": pair[1].name, "T": term}
    steps = renamed(scope.pick(COMPOSITES), words)
    update = statement(f"{{ {kind} {term} = @; {steps} }}", value(scope, source, 1))
    if scope.chance(0.3):
        scope.visible.append(scope.pick(pair))
    return update


def best_index(scope: Scope) -> Text:
    """`if (a[i] > a[best]) best = i`"""
    best = scope.carried(scope.pick([I32, I64, U32]), scope.pick("0001o")).name
    test = scope.pick(["<", ">", "<=", ">="])
    return statement(
        f"if (a[{scope.counter}] {test} a[{best}]) {best} = {scope.counter};"
    )


def until_found(scope: Scope, work: Text) -> Text:
    """A flag that ends the work of a loop, but not the loop."""
    found = scope.carried(I32, scope.pick(["0", "0", "p & 1"])).name
    setting = statement(
        f"if (@) {found} = {scope.pick(['1', scope.counter])};", condition(scope)
    )
    return statement(f"if (!{found}) {{\n@}}", Code([work, setting]))


def ring(scope: Scope) -> Text:
    """A subscript that wraps around."""
    index = scope.carried(scope.pick([I32, U32, I64]), scope.pick("001o"))
    scope.visible.append(index)
    forms = ["V = (V + 1) % m;", "V = (V + 1) & 63;", "if (++V == m) V = 0;"]
    forms += ["if (++V >= m) V = 0;", "V = V < m - 1 ? V + 1 : 0;"]
    use = scope.pick(["a[V] = @;", "a[V] += @;"])
    text = f"{use} {scope.pick(forms)}".replace("V", index.name)
    return statement(text, value(scope, scope.integer_type(), 1))


def bisection(scope: Scope) -> Text:
    """A binary search in each iteration."""
    kind = scope.pick([I32, I32, U32, I64])
    low, high = (scope.carried(kind, "0") for _ in range(2))
    scope.visible.append(low)
    middle = scope.pick(["(V + W) / 2", "V + (W - V) / 2", "(V + W + 1) >> 1"])
    test, up, down = scope.pick(
        [("V < W", "T + 1", "T"), ("V <= W", "T + 1", "T - 1"), ("W - V > 1", "T", "T")]
    )
    text = (
        f"V = {scope.pick('000o')}; W = m; while ({test}) {{ {kind} T = {middle};"
        f" if (a[T] < @) V = {up}; else W = {down}; }}"
    )
    words = {"V": low.name, "W": high.name, "T": scope.name("t")}
    return statement(renamed(text, words), value(scope, scope.integer_type(), 0))


def appends(scope: Scope) -> Text:
    """Several stores through one cursor, which the conditions may look at."""
    array = scope.array(scope.type(), True)
    name = array.name if array.layout == "flat" else "a"
    kind = array.type if array.layout == "flat" else scope.integer_type()
    k = scope.carried(scope.pick([I32, U32, I64]), scope.pick("001o")).name
    if scope.chance(0.2):
        k = "header->total"

    def append() -> Text:
        return statement(f"{name}[{k}++] = @;", value(scope, kind, 1))

    def some() -> Text:
        tests = [f"{k} < m", f"{name}[{k} - 1] != a[{scope.counter}]"]
        test = scope.pick(tests) if scope.chance(0.25) else condition(scope, 0)
        stores = Code([append() for _ in range(scope.pick([1, 1, 2, 3]))])
        return block("if (@) {\n@}", test, stores) if scope.chance(0.7) else stores

    return Code([some() for _ in range(scope.pick([1, 2, 2]))])
