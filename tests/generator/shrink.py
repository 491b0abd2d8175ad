"""Makes a failing kernel as small as it can be while it still fails."""

from collections.abc import Callable

from tests.generator.syntax import Code


def shrink(code: Code, still_fails: Callable[[], bool]) -> None:
    """Replaces subtrees of `code` by simpler ones, until none can be."""
    passing: set[str] = set()

    def simplify(parent: Code, index: int) -> bool:
        original = parent.parts[index]
        if isinstance(original, str):
            return False
        for simpler in original.simpler:
            if len(str(simpler)) >= len(str(original)):
                continue
            parent.parts[index] = simpler
            if str(code) not in passing and still_fails():
                return True
            passing.add(str(code))
        parent.parts[index] = original
        return False

    size = None
    while size != len(str(code)):
        size = len(str(code))
        for parent, index in code.slots():
            while simplify(parent, index):
                pass
