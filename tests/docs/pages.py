"""Reads the manual's pages, with their code blocks, links and headings."""

import re
from dataclasses import dataclass
from pathlib import Path

PAGES = sorted([*Path().glob("*.md"), *Path("docs").glob("*.md")])
_FENCED = re.compile(r"^```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    text: str
    following: str
    """The paragraph after the block, on one line."""

    def __str__(self) -> str:
        return f"{self.page}:{self.line}"


def blocks(language: str) -> list[Block]:
    found = []
    for page in PAGES:
        text = page.read_text()
        for match in _FENCED.finditer(text):
            if match[1] == language:
                following = text[match.end() :].lstrip().split("\n\n")[0]
                line = text.count("\n", 0, match.start()) + 1
                found.append(Block(page, line, match[2], " ".join(following.split())))
    return found


def _prose(page: Path) -> str:
    return _FENCED.sub("", page.read_text())


def links(page: Path) -> list[str]:
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", _prose(page)))


def anchors(page: Path) -> list[str]:
    return [
        re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
        for heading in re.findall(r"^#+ (.*)", _prose(page), re.MULTILINE)
    ]
