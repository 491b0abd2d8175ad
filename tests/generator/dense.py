"""Draws the bodies of dense nests: matrix products, stencils and transposes."""

from tests.generator.expressions import invariant
from tests.generator.scope import Array, Scope, Variable
from tests.generator.syntax import Text, expression, statement

# Ways to keep a subscript that is near a border below its extent.
BORDERS = [
    "MIN(MAX({i}, 0), {e} - 1)",
    "CLAMP({i}, 0, {e} - 1)",
    "({i} < 0 ? 0 : {i})",
    "({i} >= {e} ? {e} - 1 : {i})",
    "({i} + {e}) % {e}",
    "({i} < 0 ? -{i} : {i})",
]


def cell(scope: Scope, array: Array, row: str, column: str, pitch: str = "") -> str:
    if array.layout in ("vla", "fixed", "rows"):
        return f"{array.name}[{row}][{column}]"
    pitch = pitch or (scope.pick("nml") if scope.wild() else scope.pitch)
    member = "" if array.layout == "flat" else scope.pick([".x", ".y"])
    return f"{array.name}[({row}) * {pitch} + {column}]{member}"


def product(scope: Scope) -> Text:
    """`c[i][j] += a[i][k] * b[k][j]`, with the loops in any order."""
    counters = [loop.counter for loop in scope.loops]
    i, j, k = scope.random.sample([*counters, "0", "0"][:3], 3)
    kind = scope.type()
    result = scope.array(kind, True)
    source = kind if kind.is_real else scope.integer_type()

    def factor(row: str, column: str) -> str:
        if scope.visible and scope.chance(0.4):
            return scope.visible[-1].name
        array = result if scope.wild() else scope.array(source, False)
        if scope.chance(0.1):
            column = f"{row} + {column}"
        if scope.chance(0.25):
            row, column = column, row
        return cell(scope, array, row, column)

    term = expression(
        scope.pick(["(@ * @)"] * 4 + ["(@ + @)"]), factor(i, k), factor(k, j)
    )
    target = cell(scope, result, i, j)
    if scope.chance(0.3) and k == counters[-1]:
        total = scope.carried(kind, "0").name
        start = scope.pick(["0", target, invariant(scope, kind)])
        scope.loops[-1].setup.append(statement(f"{total} = {start};"))
        scope.loops[-1].ending.append(statement(f"{target} = {total};"))
        target = total
    elif scope.chance(0.3) and k == counters[-1]:
        scope.loops[-1].setup.append(statement(f"{target} = 0;"))
    forms = ["# += @;"] * 4 + ["# -= @;", "# = MIN(#, @);", "if (@ > #) # = 1;"]
    return statement(scope.pick(forms).replace("#", target), term)


def stencil(scope: Scope) -> Text:
    """A sum of neighbours, which may be clamped or skipped at the borders."""
    loops = scope.loops[-2:] if scope.chance(0.7) else scope.loops[:2]
    kind = scope.type()
    result = scope.array(kind, True)
    source = result if scope.chance(0.2) else scope.array(kind, False)
    border = scope.pick(["{i}"] * 5 + BORDERS)
    is_skipped = border == "{i}" and scope.chance(0.4)

    def tap() -> Text:
        places, tests = ["0"], []
        for loop in loops:
            moved = f"({loop.counter} + {scope.pick([-2, -1, -1, 0, 0, 1, 1, 3])})"
            if loop is not scope.loops[-1] and scope.loops[-1] not in loops:
                moved = f"({moved} + {scope.counter})"
            places.append(border.format(i=moved, e=loop.extent))
            tests += [f"{moved} >= 0", f"{moved} < {loop.extent}"]
        read = cell(scope, source, *places[-2:])
        return expression(
            f"({' && '.join(tests)} ? {read} : 0)" if is_skipped else read
        )

    total: Text = tap()
    for _ in range(scope.pick([0, 1, 2, 2, 4])):
        total = expression(scope.pick(["(@ + @)", "(@ - 2 * @)"]), total, tap())
    for variable in scope.visible[-1:]:
        total = expression("(@ - @)", total, variable.name)
    row, column = ["0", *(loop.counter for loop in loops)][-2:]
    if scope.chance(0.15):
        row, column = column, row
    operator = "+" * (len(scope.loops) > 2)
    return statement(f"{cell(scope, result, row, column)} {operator}= @;", total)


def outer_load(scope: Scope) -> Text:
    """Reads an element for the loops inside, which may overwrite it."""
    array = scope.array(scope.type(), scope.chance(0.5))
    variable = Variable(scope.name("t"), array.type)
    scope.declarations.append(statement(f"{array.type} {variable.name} = 0;"))
    scope.visible.append(variable)
    place = scope.random.sample([scope.counter, "0"], 2)
    return statement(f"{variable.name} = {cell(scope, array, *place)};")
