"""Turns cells of text into numbers and flags."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from valuescope.datasets.errors import Cell, quoted
from valuescope.datasets.table import Column

_MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "null")
# Excel writes a flag in the language that it is set to.
_TRUE = ("true", "t", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
_FALSE = ("false", "f", "no", "falsch", "faux", "falso", "onwaar")
_MAYBE_THOUSANDS = r"^\s*[-+−]?[1-9]\d{0,2}[.,]\d{3}\s*$"
_THOUSANDS = r"^\s*[-+−]?\d{1,3}([.,'’\s]\d{2,3})+([.,]\d+)?\s*$"


def to_floats(texts: pl.Series) -> pl.Series:
    """With either decimal mark. Null where the text is not a number."""
    plain = texts.str.replace(",", ".", literal=True)
    values = plain.cast(pl.Float64, strict=False)
    if values.has_nulls():
        plain = plain.str.strip_chars().str.replace("−", "-", literal=True)
        return plain.cast(pl.Float64, strict=False)
    return values


def _to_words(texts: pl.Series) -> pl.Series:
    return texts.str.strip_chars().str.to_lowercase()


def refuse_missing(column: Column) -> None:
    column.refuse(_to_words(column.texts).is_in(_MISSING), "marks a missing value")


def read_flags(column: Column) -> NDArray[np.bool_]:
    spellings = column.distinct()
    words, numbers = _to_words(spellings.texts), to_floats(spellings.texts)
    true = words.is_in(_TRUE) | numbers.eq_missing(1)
    false = words.is_in(_FALSE) | numbers.eq_missing(0)
    spellings.refuse(~(true | false), "is not a flag; write true or false, or 1 or 0")
    return column.texts.is_in(spellings.texts.filter(true).implode()).to_numpy()


class Numbers:
    """Reads the numbers of one file, taking any point or comma for a decimal mark.

    Only the whole file can show that 1,234 is not over a thousand, so `confirm` must follow.
    """

    def __init__(self, separator: str) -> None:
        self._usual_mark = {",": ".", " ": ".", ";": ","}.get(separator)
        self._first: dict[str, Cell] = {}
        self._decimal: dict[str, Cell] = {}

    def read(self, column: Column, *, optional: bool = False) -> NDArray[np.float64]:
        """Finite numbers, and NaN for each missing value of an optional column."""
        values = column.texts.cast(pl.Float64, strict=False)
        if values.has_nulls():
            values = to_floats(column.texts)
            self._note(",", column)
        self._note(".", column)
        wrong = ~values.is_finite().fill_null(False)
        if wrong.any():
            if optional:
                wrong &= ~_to_words(column.texts).is_in((*_MISSING, "none"))
            _refuse_number(column, wrong)
        return values.to_numpy()

    def _note(self, mark: str, column: Column) -> None:
        """Keeps the first cell with this mark, and the first where it must be a decimal one."""
        if mark in self._decimal:
            return
        marked = column.texts.str.contains(mark, literal=True)
        if cell := column.first(marked):
            self._first.setdefault(mark, cell)
            if sure := column.first(marked & ~column.texts.str.contains(_MAYBE_THOUSANDS)):
                self._decimal[mark] = sure

    def confirm(self) -> None:
        """Refuses a file in which a mark may have been a thousands separator."""
        marks = sorted(
            self._first, key=lambda mark: (mark in self._decimal, mark == self._usual_mark)
        )
        if len(marks) == 2:
            other = self._decimal.get(marks[1], self._first[marks[1]])
            raise self._first[marks[0]].refusal(
                f"does not match {quoted(other.text)} in row {other.line}; "
                "save the file with one decimal mark and no thousands separators"
            )
        if marks and marks[0] not in (*self._decimal, self._usual_mark):
            raise self._first[marks[0]].refusal(
                "may have a decimal mark or a thousands separator; "
                "save the file with no thousands separators, or with other than three decimals"
            )


def _refuse_number(column: Column, wrong: pl.Series) -> None:
    cell = column.first(wrong)
    if cell is None:
        return
    text = pl.Series([cell.text])
    if _to_words(text).is_in(_MISSING).item():
        raise cell.refusal("marks a missing value, and a finite number is needed")
    if not to_floats(text).has_nulls():
        raise cell.refusal("is not a finite number")
    if text.str.contains(_THOUSANDS).item():
        raise cell.refusal("has thousands separators; save the file without them")
    if text.str.contains(r"^(\[|array\(|\(.*, )").item():
        raise cell.refusal("is a list; give each number a column, as in `state_0`, `state_1`")
    raise cell.refusal("is not a number")
