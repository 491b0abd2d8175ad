"""Draws loops in each of C's spellings, and nests of them."""

from tests.generator.dense import outer_load, product, stencil
from tests.generator.expressions import condition, element, value
from tests.generator.scope import Loop, Scope, Variable
from tests.generator.statements import any_statement, body, store
from tests.generator.syntax import (
    BOOL,
    I32,
    I64,
    INTEGERS,
    U8,
    U32,
    U64,
    Code,
    Text,
    statement,
)

# I is the counter, L and H are its bounds, K is its step, and B stands for the
# bumps of pointers. The last `@` is the body, and one before it is a condition.
PLAIN = "for (I = L; I < H; I += K B) {\n@}"
SPELLINGS = [
    "for (I = L; I <= H - 1; I += K B) {\n@}",
    "for (I = L; I <= H; I += K B) {\n@}",
    "for (I = L; I != H; I += K B) {\n@}",
    "for (I = L; I + K <= H; I += K B) {\n@}",
    "for (I = L; H - I > 0; I += K B) {\n@}",
    "for (I = L; I < H; I += s B) {\n@}",
    "for (I = H - 1; I >= L; I -= K B) {\n@}",
    "for (I = H; I > L; I -= K B) {\n@}",
    "for (I = H; I != L; I -= K B) {\n@}",
    "for (I = H; I-- > L; (void)0 B) {\n@}",
    "for (I = H - 1; I < H; I -= K B) {\n@}",
    "for (I = L; I < H && I < m; I += K B) {\n@}",
    "for (I = L; I < H && @; I += K B) {\n@}",
    "for (I = L; @; I += K B) {\n@}",
    "for (I = L;; I += K B) {\nif (I >= H) break;\n@}",
    "I = L; while (I < H) {\n@I += K B; }",
    "I = L; while (I++ < H) {\n@(void)0 B; }",
    "I = L; do {\n@(void)0 B; } while ((I += K) < H);",
    "I = L; if (I < H) do {\n@I += K B; } while (I != H);",
    "I = H; do {\n@(void)0 B; } while (--I > L);",
    "I = L; for (;;) {\n@if (++I >= H) break;\n(void)0 B; }",
    "I = L; for (__auto_type left = H; left--; I += K B) {\n@}",
    "I = L; for (long left = H; left >= K; left -= K, I += K B) {\n@}",
    "I = L; for (__auto_type at = P; at < P + H; at += K, I += K B) {\n@}",
    "I = L; for (__auto_type at = P + H; at != P; at--, I += K B) {\n@}",
]


def bounds(scope: Scope, extent: str) -> tuple[str, str]:
    outer = [loop.counter for loop in scope.loops]
    if outer and scope.chance(0.2):
        i = scope.pick(outer)
        return scope.pick(
            [("0", i), (i, extent), (f"{i} + 1", extent), ("0", f"({i} + 1)")]
            + [(i, f"({i} + 3)"), ("0", f"({extent} - {i})"), ("-1", "2")]
        )
    if scope.chance(0.25 if outer else 0.08):
        return "0", str(scope.pick([2, 3, 3, 4, 4, 5, 8, 8, 16, 17, 32, 64, 100]))
    if not scope.wild() and not scope.wild():
        return scope.pick("00001"), extent
    highs = ["E", "(E - 1)", "(E / 2)", "(E & ~3)", "(E + o)", "MIN(E, 40)", "(2 * E)"]
    highs += ["header->E"] * 3
    if outer:
        highs.append(f"(header->counts[{outer[-1]} & 7] & 15)")
    return scope.pick(["0", "0", "1", "2", "o"]), scope.pick(highs).replace("E", extent)


def converge(scope: Scope) -> Text:
    """An inner `while` whose trip count depends on the data."""
    kind = scope.type()
    state = scope.carried(kind, "0")
    steps = scope.carried(I32, "0")
    v, k = state.name, steps.name
    start = statement(f"{v} = @; {k} = 0;", value(scope, kind, 1))
    test = scope.pick([f"{v} > 1", f"{v} != 0", f"{v} < 50"])
    step = scope.pick([f"{v} / 2", f"{v} - 3", f"{v} * 2 + 1", f"{v} / 3 + {k}"])
    scope.visible += [state, steps]
    extra = any_statement(scope, 1) if scope.chance(0.4) else ""
    form = f"while ({test} && {k}++ < {scope.pick(['9', 'm'])}) {{\n{v} = {step};\n@}}"
    return Code([start, statement(form, extra), store(scope)])


def contents(scope: Scope, extents: list[str]) -> Code:
    if scope.is_dense and extents and not scope.wild():
        is_perfect = scope.chance(0.7)
        return Code(["" if is_perfect else outer_load(scope), nest(scope, extents)])
    if scope.is_dense and not extents:
        draw = product if len(scope.loops) > scope.pick([1, 2, 2, 3]) else stencil
        return Code([draw(scope), body(scope, scope.wild(), 1)])
    if not extents:
        statements = body(scope, scope.pick([1, 1, 1, 1, 2, 2, 2, 3]), 2)
        return Code([statements, converge(scope) if scope.chance(0.05) else ""])
    before = body(scope, scope.pick([0, 0, 0, 1]), 1)
    inner = [nest(scope, extents) for _ in range(scope.pick([1] * 7 + [2]))]
    if scope.chance(0.1):
        inner = [statement("if (@) {\n@}", condition(scope), Code(list(inner)))]
    return Code([before, *inner, body(scope, scope.pick([0, 0, 0, 1]), 1)])


def nest(scope: Scope, extents: list[str]) -> Text:
    """A loop for each extent, one inside the other."""
    spelling = scope.pick(SPELLINGS) if scope.chance(scope.wildness * 2.5) else PLAIN
    low, high = bounds(scope, extents[0])
    kind = scope.pick(INTEGERS if scope.wild() else [I32] * 4 + [I64, U64, U32])
    step = scope.pick([2, 2, 3, 4, 8]) if scope.wild() else 1
    loop = Loop(scope.name("i"), extents[0], step, spelling.endswith("{\n@}"))
    scope.declarations.append(statement(f"{kind} {loop.counter} = 0;"))
    if scope.chance(0.3):
        scope.results.append(statement(f"RESULT({loop.counter});"))

    known = len(scope.carried_variables)
    scope.loops.append(loop)
    tests = [condition(scope, 0) for _ in range(spelling.count("@") - 1)]
    inside = contents(scope, extents[1:])
    scope.loops.pop()

    words = {"I": loop.counter, "L": low, "H": high, "K": str(step), "P": "a"}
    words["B"] = "".join(f", {bump}" for bump in loop.bumps)
    text = "".join(words.get(letter, letter) for letter in spelling)
    whole = statement(text, *tests, inside)
    plain = "".join(words.get(letter, letter) for letter in PLAIN)
    whole.simpler += [inside, statement(plain, inside)]
    kept = [keep(scope, variable) for variable in scope.carried_variables[known:]]
    return statement("{\n@@@}", Code(loop.setup), whole, Code([*loop.ending, *kept]))


def keep(scope: Scope, variable: Variable) -> Text:
    """Stores what an inner loop has computed, once for each outer iteration."""
    if not scope.loops or scope.chance(0.3):
        return ""
    kind = U8 if variable.type == BOOL else variable.type
    return statement(f"@ = {variable.name};", element(scope, kind, True))
