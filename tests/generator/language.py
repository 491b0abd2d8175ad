"""Draws statements that test the frontend: calls, aggregates, jumps and globals."""

import re
from collections.abc import Callable

from tests.generator.expressions import condition, element_of, value
from tests.generator.scope import Scope
from tests.generator.syntax import Text, expression, statement

# <in> is read, <out> is written, <value> and <test> are drawn. V and the struct S
# are carried, G is global, and the functions are prelude.h's, for the type T.
FORMS = [
    "<out> = clamp_T(<value>, 3, 100);",
    "swap_T(&<out>, &<out>);",
    "swap_T(&V, &<out>);",
    "if (addUnlessZero_T(&V, <value>)) <out> = V;",
    "<out> = sum_T(&<in>, o & 7);",
    "<out> = sum_T(&<in>, 3);",
    "V += find_T(&<in>, 4, <value>);",
    "<out> = order_T(<value>, <value>).y;",
    "{ struct Pair_T z = order_T(V, <value>); V = z.y; <out> = z.x; }",
    "{ struct Triple_T z = {.y = <value>}, w = z; w.z = <value>; <out> = w.x + w.y; }",
    "{ T z[3] = {<value>, <value>}; <out> = z[<test> + <test>]; }",
    "{ T z[4] = {0}; z[<test> + 2 * <test>] = <value>; <out> = z[o & 3] - z[1]; }",
    "{ T z[24]; for (int w = 0; w < 24; w++) z[w] = w + <value>;"
    " for (int w = 1; w < (m & 15); w++) z[w] -= z[w - 1]; <out> = z[9 + <test>]; }",
    "{ T z[8] = {1}; for (int w = 0; w < 7 && <test>; w++) z[w + 1] = z[w] + <value>;"
    " if (<test>) z[o & 7] = V; V = z[s & 7]; }",
    "{ T z = <value>, w = V, *at = <test> ? &z : &w; *at += 1; <out> = z; V = w; }",
    "*(<test> ? &<out> : &<out>) = <value>;",
    "<out> = *(<test> ? &<in> : &<in>);",
    "V += &<in> == &<in> + 1;",
    "V = <out> = <value>;",
    "<out> = V++;",
    "<out> = (V = <value>, --V);",
    "(void)(<test> && (V = <value>));",
    "(void)(<test> || (<out> = <value>));",
    "<out> = ({ T z = <value>; if (<test>) z = 1; z; });",
    "do { if (<test>) break; <out> = <value>; if (<test>) continue; V++; } while (0);",
    "{ if (<test>) goto L; <out> = <value>; if (<test>) goto L; V += 2; L: V++; }",
    "{ for (int z = 0; z < 3; z++) if (<test>) goto L; <out> = 1; L:; }",
    "switch (<test> + 2 * <test>) { case 1: V++; default: <out> = V; break; case 3:; }",
    "switch (<test> - <test>) { case -1 ... 0: if (<test>) break; case 5: V = 0; }",
    "{ S.x += <value>; if (<test>) S.y = S.x; <out> = S.y; }",
    "{ S = order_T(S.x, <value>); V = S.y; }",
    "{ G += <value>; V = G; }",
    "{ <out> = G; if (<test>) G = <value>; }",
]
# The bytes of a NaN are unspecified.
INTEGER_FORMS = [
    "{ union { T whole; uint8_t bytes[8]; } z = {<value>}; <out> = z.bytes[0]; }",
    "{ T *at = &<in>, z; TOUCH(at[0]); TOUCH(at[1]);"
    " memcpy(&z, (char *)at + sizeof z / 2, sizeof z); <out> = z; }",
    "{ T *at = &<out>, z = <value>; TOUCH(at[0]); TOUCH(at[1]);"
    " memcpy((char *)at + sizeof z / 2, &z, sizeof z); }",
    "{ T *at = &<out>; TOUCH(at[0]); TOUCH(at[1]); memset(at, p, 2 * sizeof *at); }",
    "{ T *to = &<out>, *at = &<in>; TOUCH(to[0]); TOUCH(to[1]); TOUCH(at[0]);"
    " TOUCH(at[1]); memmove(to, at, 2 * sizeof *at); }",
    "<out> = ((uint8_t *)&<in>)[0];",
    "{ T *at = &<in>; TOUCH(at[0]); TOUCH(at[1]);"
    " V += ((struct Packed_T *)at)->value; }",
]


def construct(scope: Scope) -> Text:
    target = scope.array(scope.type(), True)
    kind = target.type
    source = scope.array(kind, False)
    if source.type != kind:
        source = target
    form = scope.pick(FORMS if kind.is_real else FORMS + INTEGER_FORMS * 2)
    words = {"T": kind.name, "L": scope.name("label"), "G": f"global_{kind}"}
    if "V" in form:
        words["V"] = scope.carried(kind, "0").name
    if "G" in form:
        scope.declarations.append(statement(f"{words['G']} = 0;"))
        scope.results.append(statement(f"RESULT({words['G']});"))
    if "S" in form:
        pair = words["S"] = scope.name("v")
        scope.declarations.append(statement(f"struct Pair_{kind} {pair} = {{1, 2}};"))
        scope.results += [statement(f"RESULT({pair}.{field});") for field in "xy"]
    form = re.sub(r"(?<![A-Z])[TLGVS]\b", lambda word: words[word[0]], form)
    makers: dict[str, Callable[[], Text]] = {
        "in": lambda: element_of(scope, source),
        "out": lambda: element_of(scope, target),
        "value": lambda: value(scope, kind, 1),
        "test": lambda: expression("!!@", condition(scope, 0)),
    }
    holes = re.compile("<(in|out|value|test)>")
    return statement(holes.sub("@", form), *(makers[h]() for h in holes.findall(form)))
