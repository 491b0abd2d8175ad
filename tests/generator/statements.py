"""Draws the statements of a loop's body: stores, branches and recurrences."""

import dataclasses

from tests.generator.expressions import (
    condition,
    element,
    element_of,
    invariant,
    value,
)
from tests.generator.language import construct
from tests.generator.recurrences import (
    appends,
    best_index,
    bisection,
    composite,
    ring,
    until_found,
)
from tests.generator.scope import Scope, Variable
from tests.generator.syntax import (
    BOOL,
    I32,
    I64,
    U8,
    U32,
    U64,
    Code,
    Text,
    Type,
    block,
    expression,
    fill,
    statement,
)


def sometimes_guarded(scope: Scope, probability: float, body: Text) -> Text:
    if not scope.chance(probability):
        return body
    return block("if (@) {\n@}", condition(scope), body)


def operator_for(scope: Scope, kind: Type) -> str:
    return scope.pick("++++-*" if kind.is_real else "+++++-*^|&")


def reveal(scope: Scope, variable: Variable, update: Text, probability: float) -> Text:
    """Sometimes lets the loop see a recurrence, before or after its update."""
    if not scope.chance(probability):
        return update
    if scope.chance(0.4):
        scope.visible.append(variable)
    target = element(scope, variable.type, True)
    parts: list[Text] = [update, statement(f"@ = {variable.name};", target)]
    scope.random.shuffle(parts)
    return Code(parts)


def store(scope: Scope) -> Text:
    kind = scope.type()
    source = kind if kind.is_real else scope.integer_type()
    operator = operator_for(scope, kind) if scope.chance(0.3) else ""
    stored = value(scope, source, scope.pick([1, 2, 2, 3]))
    return statement(f"@ {operator}= @;", element(scope, kind, True), stored)


def update_in_place(scope: Scope) -> Text:
    array = scope.array(scope.type(), True)
    operator = operator_for(scope, array.type)
    form = scope.pick([f"@ = @ {operator} @;"] * 3 + ["@ = MAX(@, @);"])
    places = [element_of(scope, array) for _ in range(2)]
    return statement(form, *places, value(scope, array.type, 1))


def store_group(scope: Scope) -> Text:
    array = scope.array(scope.type(), True)
    if array.layout != "flat":
        return store(scope)
    size = scope.pick([2, 2, 3, 3, 4, 4, 5, 8])
    start = scope.counter
    if not scope.loops or scope.loops[-1].step == 1:
        start += f" * {scope.pick([size] * 6 + [-size, size - 1, size + 1])}"
    members = scope.random.sample(range(size), size - scope.wild())
    source = scope.array(array.type, False)

    def member(index: int) -> Text:
        target = f"{array.name}[{start} + {index}]"
        if source.layout != "flat" or scope.chance(0.3):
            return statement(f"{target} = @;", value(scope, array.type, 1))
        read = f"{source.name}[{start} + {scope.random.randrange(size)}]"
        return statement(f"{target} = {read} + @;", invariant(scope, array.type))

    return Code([sometimes_guarded(scope, 0.05, member(index)) for index in members])


def unrolled(scope: Scope) -> Text:
    """One statement for each of a few neighbouring values of the counter."""
    loop, index = scope.loops[-1], scope.name("j")
    size = loop.step if loop.step > 1 else scope.pick([2, 2, 3, 4])
    first = f"{loop.counter} * {size // loop.step}"
    scope.loops[-1] = dataclasses.replace(loop, counter=index)
    draw = scope.pick([store, store, store, update_in_place, reduction])
    shared = Code([draw(scope)])
    scope.loops[-1] = loop
    members = scope.random.sample(range(size), size) if scope.wild() else range(size)
    form = "{{ __auto_type {} = {} + {};\n@}}"
    return Code([statement(form.format(index, first, k), shared) for k in members])


def temporary(scope: Scope) -> Text:
    variable = Variable(scope.name("t"), scope.type())
    initial = value(scope, variable.type)
    scope.declarations.append(statement(f"{variable.type} {variable.name} = 0;"))
    scope.visible.append(variable)
    return statement(f"{variable.name} = @;", initial)


def accumulator(scope: Scope, kind: Type) -> Variable:
    if not kind.is_real and scope.chance(0.5):
        kind = scope.pick([I32, U32, U32, I64, U64])
    return scope.carried(kind, invariant(scope, kind))


def reduction(scope: Scope) -> Text:
    kind = scope.type()
    total = accumulator(scope, kind)
    v, operator = total.name, operator_for(scope, kind)
    forms = [f"{v} {operator}= @;"] * 8 + [f"{v} += @ * @;"] * 2
    forms += [f"{v} = MIN({v}, @);", f"{v} = MAX(@, {v});", f"{v} = {v} + @ - @;"]
    if scope.wild():
        forms = [f"{v} = @ - {v};", f"{v} = {v} * 3 + @;", f"{v} = MAX({v} + @, 0);"]
        forms += [f"{v} = {v} / 2 + @;", f"{v} += {v} + @;", f"{v} = -{v};"]
        if not kind.is_real:
            forms += [f"{v} = ({scope.integer_type()})({v} + @);", f"{v} = {v} && @;"]
            forms += [f"{v} = ({v} + @) % 251;", f"{v} += abs((int)(@ - @));"]

    def step() -> Text:
        form = scope.pick(forms)
        terms = [value(scope, kind, scope.pick([0, 1])) for _ in range(form.count("@"))]
        return sometimes_guarded(scope, 0.25, statement(form, *terms))

    steps = [step() for _ in range(scope.pick([1, 1, 1, 2]))]
    if scope.chance(0.12):
        restart = statement(f"{v} = @;", value(scope, kind, 0))
        steps.insert(scope.pick([0, 1]), sometimes_guarded(scope, 1, restart))
    return reveal(scope, total, Code(steps), 0.35)


def reduction_in_memory(scope: Scope) -> Text:
    kind = scope.integer_type()
    array = scope.array(scope.type(), True)
    if array.layout != "flat" or scope.chance(0.3):
        return statement("header->total += @;", value(scope, kind, 1))
    outer = [loop.counter for loop in scope.loops[:-1]]
    index = scope.pick(["0", "o", *outer * 4, "@ & 15", "(uint8_t)@"])
    operands = [element(scope, kind)] if "@" in index else []
    form = f"{array.name}[{index}] {operator_for(scope, array.type)}= @;"
    return statement(form, *operands, value(scope, array.type, 1))


def cursor(scope: Scope) -> Text:
    kind = scope.pick([I32, I32, I64, U32, U64, U8])
    count = scope.carried(kind, scope.pick(["0", "0", "0", "o", "n"]))
    k, array = count.name, scope.array(scope.type(), True)
    bump = k + (scope.pick(["--", " += 2", " += s"]) if scope.wild() else "++")
    if array.layout != "flat":
        return reveal(scope, count, statement(f"if (@) {bump};", condition(scope)), 0.5)
    slot, kept = f"{array.name}[{k}]", value(scope, array.type, 1)
    test = condition(scope)
    return scope.weighted(
        (4, lambda: statement(f"if (@) {{ {slot} = @; {bump}; }}", test, kept)),
        (1, lambda: statement(f"if (@) {{ {bump}; {slot} = @; }}", test, kept)),
        (2, lambda: statement(f"{slot} = @; {k} += !!@;", kept, test)),
        (1, lambda: statement(f"{slot} = @; {bump};", kept)),
        (
            1,
            lambda: statement(
                f"if (@) {{ {slot} = @; {slot.replace(k, k + ' + 1')} = 1;"
                f" {k} += 2; }}",
                test,
                kept,
            ),
        ),
        (
            2,
            lambda: statement(
                f"if (@) {{ @ = {slot}; {bump}; }}",
                test,
                element(scope, array.type, True),
            ),
        ),
    )


def selection(scope: Scope) -> Text:
    kind = scope.type()
    candidate = value(scope, kind, 1)
    best = scope.carried(kind, invariant(scope, kind))
    where = scope.carried(scope.pick([I32, I32, I64, U8]), "-1")
    updates = [statement(f"{best.name} = @;", candidate)]
    if scope.chance(0.7):
        updates.append(statement(f"{where.name} = {scope.counter};"))
    for _ in range(scope.pick([0, 0, 0, 1, 2])):
        other = scope.carried(scope.type(), "0")
        updates.append(statement(f"{other.name} = @;", value(scope, other.type, 1)))
    test = scope.pick(["<", ">", "<=", ">="])
    form = scope.pick([f"@ {test} {best.name}"] * 4 + [f"!({best.name} {test} @)"])
    if scope.chance(0.8):
        form = form.replace("@", f"({kind})@")
    better, also = fill(f"({form})", candidate), condition(scope, 0)
    tie = f"@ || (({kind})@ == {best.name} && @)"
    wins = scope.pick(
        [better] * 8
        + [expression("@ && @", better, also), expression("@ && @", also, better)]
        + [expression(tie, better, candidate, also)]
    )
    update = statement("if (@) {\n@}", wins, Code(list(updates)))
    seen = scope.pick([best, where])
    return reveal(scope, seen, sometimes_guarded(scope, 0.2, update), 0.2)


def last_value(scope: Scope) -> Text:
    kind = scope.type()
    last = scope.carried(kind, invariant(scope, kind))
    kept = scope.counter if scope.chance(0.3) else value(scope, kind, 1)
    update = sometimes_guarded(scope, 0.7, statement(f"{last.name} = @;", kept))
    return reveal(scope, last, update, 0.3)


def previous_value(scope: Scope) -> Text:
    kind = scope.type()
    current = value(scope, kind, 1)
    chain = [scope.carried(kind, invariant(scope, kind)) for _ in range(2)]
    scope.visible += chain
    use = any_statement(scope, 0)
    shift = statement(f"{chain[1].name} = {chain[0].name};")
    return Code([use, shift, statement(f"{chain[0].name} = @;", current)])


def induction(scope: Scope) -> Text:
    kind = scope.type()
    variable = scope.carried(kind, invariant(scope, kind))
    step = statement(f"{variable.name} += @;", invariant(scope, kind))
    return reveal(scope, variable, step, 0.8)


def bit_set(scope: Scope) -> Text:
    kind = scope.pick([U8, U32, U64])
    bits = scope.carried(kind, scope.pick(["0", "p"]))
    position = scope.pick(["I", "I", "(I & 31)", "(I + 1)", "(7 - I)", "(63 - I)"])
    position = position.replace("I", scope.counter)
    forms = [f"V |= ({kind})!!@ << {position};", f"if (@) V |= 1ull << {position};"]
    form = scope.pick([*forms, "V = V << 1 | !!@;"]).replace("V", bits.name)
    return statement(form, condition(scope))


def local_array(scope: Scope) -> Text:
    """A few partial results in an array of the kernel's own."""
    kind, name, size = scope.type(), scope.name("u"), scope.pick([2, 4, 8, 16])
    scope.declarations.append(statement(f"{kind} {name}[{size}] = {{0}};"))
    scope.results += [statement(f"RESULT({name}[{i}]);") for i in (0, 1, size - 1)]

    def slot() -> Text:
        data = expression("@", element(scope, scope.integer_type()))
        indices: list[Text] = [scope.counter, scope.counter, "0", "1", data]
        return Code([f"{name}[", scope.pick(indices), f" & {size - 1}]"])

    return statement("@ = @ + @;", slot(), slot(), value(scope, kind, 1))


def flag(scope: Scope) -> Text:
    """A `_Bool` that gathers or follows conditions."""
    state = scope.carried(BOOL, scope.pick(["0", "1", "p & 1"]))
    forms = ["V = V || @;", "V = V && @;", "V |= @;", "V &= @;", "V ^= @;", "V = @;"]
    forms += ["if (@) V = 1;", "if (@) V = !V;", "V = !V && @;"]
    update = statement(scope.pick(forms).replace("V", state.name), condition(scope))
    if scope.chance(0.3):
        scope.visible.append(state)
    use = block(f"if ({state.name}) {{\n@}}", store(scope)) if scope.chance(0.4) else ""
    return Code([update, use] if scope.chance(0.5) else [use, update])


def jump(scope: Scope) -> Text:
    jumps = ["break;"] * 4 + [f"return {scope.counter};", "goto done;"]
    jumps += ["continue;"] * 3 * scope.loops[-1].can_continue
    before = any_statement(scope, 0) if scope.chance(0.3) else ""
    kind = scope.type()
    rare = Code(["(", value(scope, kind, 1), f" == {invariant(scope, kind)})"])
    if scope.chance(0.15):
        # The data past the exit may hold zeros.
        rare = expression("(p / @ & 1)", element(scope, scope.integer_type()))
    test = rare if scope.chance(0.6) else condition(scope)
    first = statement(f"if (@) {{\n@{scope.pick(jumps)} }}", test, before)
    return Code([first, jump(scope) if scope.chance(0.25) else ""])


def body(scope: Scope, count: int, depth: int) -> Code:
    visible = list(scope.visible)
    statements = [any_statement(scope, depth) for _ in range(count)]
    if not scope.wild():
        scope.visible = visible
    return Code(statements)


def branch(scope: Scope, depth: int) -> Text:
    test = condition(scope)
    arms = [body(scope, scope.pick([1, 1, 2]), depth - 1) for _ in range(2)]
    if scope.chance(0.1):
        cases = "switch (@ & 3) {\ncase 0: ;\n@break;\ncase 1: case 3: ;\n@}"
        return block(cases, value(scope, scope.integer_type(), 0), *arms)
    otherwise = statement("else {\n@}", arms[1]) if scope.chance(0.4) else ""
    whole = statement("if (@) {\n@} @", test, arms[0], otherwise)
    whole.simpler += arms
    return whole


def any_statement(scope: Scope, depth: int = 2) -> Text:
    return scope.weighted(
        (10, lambda: store(scope)),
        (3, lambda: update_in_place(scope)),
        (1.5, lambda: store_group(scope)),
        (1.5 * depth * bool(scope.loops), lambda: unrolled(scope)),
        (2, lambda: temporary(scope)),
        (6, lambda: reduction(scope)),
        (1.5, lambda: reduction_in_memory(scope)),
        (2, lambda: cursor(scope)),
        (2, lambda: selection(scope)),
        (1.5, lambda: last_value(scope)),
        (0.7 * depth, lambda: previous_value(scope)),
        (1, lambda: induction(scope)),
        (0.7, lambda: local_array(scope)),
        (1, lambda: flag(scope)),
        (6, lambda: construct(scope)),
        (3, lambda: composite(scope)),
        (0.5, lambda: best_index(scope)),
        (0.3 * depth, lambda: until_found(scope, body(scope, scope.pick([0, 1]), 0))),
        (0.7, lambda: ring(scope)),
        (0.4, lambda: Code([bisection(scope), store(scope)])),
        (1.5, lambda: appends(scope)),
        (0.5, lambda: bit_set(scope)),
        (1.5 * depth * bool(scope.loops), lambda: jump(scope)),
        (2 * depth, lambda: branch(scope, depth)),
    )
