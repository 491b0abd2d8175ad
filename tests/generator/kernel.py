"""Makes a kernel from a seed, and a C file for driver.c from kernels."""

import re

from tests.generator.loops import nest
from tests.generator.scope import Array, Scope
from tests.generator.syntax import I16, I32, I64, U8, U32, U64, Code
from tests.generator.textbook import textbook_nest

DECLARATORS = {
    "flat": "{type} *{name}",
    "pair": "struct Pair_{type} *{name}",
    "triple": "struct Triple_{type} *{name}",
    "vla": "{type} (*{name})[ld]",
    "fixed": "{type} (*{name})[72]",
    "rows": "{type} **{name}",
}
FAMILIES = ["mixed", "textbook"]
MEMBERS = {"pair": 2, "triple": 3}


class Kernel:
    def __init__(self, seed: int, family: str = "") -> None:
        """`family` is one of FAMILIES, or empty to let the seed decide."""
        self.seed = seed
        scope = Scope(seed)
        self.depth = scope.pick(
            [1, 2, 2, 3, 3] if scope.is_dense else [1] * 7 + [2] * 3 + [3]
        )
        if family == "textbook" or (not family and scope.chance(0.15)):
            self.depth = 3
            nests = [textbook_nest(scope)]
        else:
            extents = ["n", "m", "l"][: self.depth]
            nests = [nest(scope, extents) for _ in range(scope.pick([1] * 19 + [2]))]
        self.body = Code([*scope.declarations, *nests, "done:;\n", *scope.results])
        self.arrays = scope.arrays
        self.extent = scope.pick([I32] * 6 + [I64, U64, U64, U32, I16, U8])
        self.pitch = scope.pick([I32] * 4 + [I64, U64, U32])
        self.is_restrict = scope.chance(0.25)
        # Pointers that are read from a struct, which a store of bytes may alias.
        self.is_indirect = scope.chance(0.1)

    def declarator(self, array: Array) -> str:
        name = f"restrict {array.name}" if self.is_restrict else array.name
        return DECLARATORS[array.layout].format(type=array.type, name=name)

    def source(self) -> str:
        """The kernel, and a function that calls it with a round's arguments."""
        body = str(self.body)
        scalars = {name: self.extent.name for name in "nml"}
        scalars |= {"ld": self.pitch.name, "s": "int", "o": "int"}
        scalars |= {"p": "int64_t", "q": "int64_t", "x": "double", "y": "double"}
        parameters = [f"{kind} {name}" for name, kind in scalars.items()]
        arguments = [f"round->{name}" for name in scalars]
        parameters.append("struct Header *header")
        arguments.append("round->arrays[0]")
        fields, values = [], []
        for slot, array in enumerate(self.arrays, start=1):
            mention = rf"(?<![\w.>]){array.name}\b"
            if not re.search(mention, body):
                continue
            pointer = f"round->arrays[{slot}]"
            if array.layout == "rows":
                pointer = f"ROWS({array.type}, {pointer}, round->ld)"
            if self.is_indirect and array.layout != "vla":
                body = re.sub(mention, f"context->{array.name}", body)
                fields.append(self.declarator(array) + ";")
                values.append(pointer)
            else:
                parameters.append(self.declarator(array))
                arguments.append(pointer)
        context = ""
        if fields:
            context = f"struct Context{self.seed} {{ {' '.join(fields)} }};\n"
            parameters.append(f"struct Context{self.seed} *context")
            arguments.append(f"&(struct Context{self.seed}){{{', '.join(values)}}}")
        return (
            f"{context}KERNEL static long kernel{self.seed}({', '.join(parameters)},"
            f" struct Results *results) {{\n{body}return -1;\n}}\n"
            f"static long call{self.seed}(const struct Round *round,"
            " struct Results *results) {\n"
            f"return kernel{self.seed}({', '.join(arguments)}, results);\n}}\n"
        )

    def entry(self) -> str:
        shapes = ", ".join(
            f"{{{array.type.bits // 8}, {MEMBERS.get(array.layout, 1)},"
            f" {int(array.type.is_real)}}}"
            for array in self.arrays
        )
        return (
            f"{{{self.seed}, call{self.seed}, {self.depth}, {int(self.is_restrict)},"
            f" {len(self.arrays) + 1}, {{HEADER_SHAPE, {shapes}}}}},\n"
        )


def program(kernels: list[Kernel]) -> str:
    return (
        '#include "tests/generator/prelude.h"\n'
        + "".join(kernel.source() for kernel in kernels)
        + "const struct Case CASES[] = {\n"
        + "".join(kernel.entry() for kernel in kernels)
        + "{0}};\n"
    )
