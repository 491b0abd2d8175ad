"""Writes compile_commands.json at the root of the checkout, for editors."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(os.environ["BUILD_WORKSPACE_DIRECTORY"])


def bazel(*arguments: str) -> str:
    return subprocess.check_output([ROOT / "bazelw", *arguments], cwd=ROOT, text=True)


def without_pch(arguments: list[str]) -> list[str]:
    """A precompiled header suits only the exact Clang that made it."""
    return [a for a in arguments if a != "-include-pch" and not a.endswith(".pch")]


def main() -> None:
    generated_includes = bazel("query", r'filter("\.(inc|bc)$", //...:*)')
    bazel("build", *generated_includes.split())
    graph = json.loads(
        bazel("aquery", "--output=jsonproto", "mnemonic(CppCompile, //...)")
    )
    commands = [without_pch(action["arguments"]) for action in graph["actions"]]
    entries = [
        {
            "directory": str(ROOT),
            "file": command[command.index("-c") + 1],
            "arguments": command,
        }
        for command in commands
    ]
    path = ROOT / "compile_commands.json"
    path.write_text(json.dumps(entries, indent=1))
    print(f"wrote {len(entries)} commands to {path}")


if __name__ == "__main__":
    main()
