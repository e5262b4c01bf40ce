"""Keeps a user's text from being run as a formula in a spreadsheet."""

import re

# A spreadsheet that expects another separator starts a cell after that one too.
_CELL_START = r"(^|[;\t\n])"
_FORMULA = r"""(?=['"\s]*[-+=@])"""


def escape(label: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would take for a formula."""
    if re.fullmatch(r"[-+]?[0-9.]+([eE][-+]?[0-9]+)?", label):
        return label
    return re.sub(_CELL_START + _FORMULA, r"\1'", label)


def unescape(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)
