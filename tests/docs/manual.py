"""The fenced examples of the README and the manual."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def examples(language, page=None):
    """By page and line."""
    found = {}
    for file in PAGES:
        text = file.read_text()
        for block in re.finditer(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S):
            if block[1] == language and page in (None, file.stem):
                found[f"{file.name}:{text.count(chr(10), 0, block.start()) + 1}"] = block[2]
    return found
