"""The errors of a file that cannot be read, which say where and why."""

from dataclasses import dataclass

from valuescope.settings import SpecError

FIELD = "dataset"


def refusal(cause: str, line: int | None = None, column: str | None = None) -> SpecError:
    place = f"row {line}" if column is None else f"row {line}, column {quoted(column)}"
    return SpecError(FIELD, cause if line is None else f"{place}: {cause}")


def quoted(text: str) -> str:
    """Text from the file, on one line and short enough for a message."""
    text = " ".join(text.split())
    return f"`{text}`" if len(text) <= 40 else f"`{text[:40]}…`"


@dataclass(frozen=True)
class Cell:
    line: int
    column: str
    text: str

    def refusal(self, cause: str) -> SpecError:
        """`cause` follows the cell's text, as in "is not a number"."""
        problem = f"{quoted(self.text)} {cause}" if self.text else "the value is missing"
        return refusal(problem, self.line, self.column)
