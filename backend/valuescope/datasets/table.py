"""Splits a file into cells of text, a block of rows at a time.

polars parses the cells. It does not say which line a row came from and it pads short rows, so the
rows are found, and their fields counted, here.
"""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from valuescope import limits
from valuescope.datasets.errors import FIELD, Cell, refusal
from valuescope.datasets.header import Header, find_header, split
from valuescope.settings import require_within

BLOCK_BYTES = 4 * 2**20
HEADER_LINES = 100
_HEADER_BYTES = 2**18
_NEWLINE, _SPACE, _QUOTE = b'\n "'


@dataclass(frozen=True)
class Column:
    """One column of a block. An empty cell holds the empty string."""

    name: str
    texts: pl.Series
    lines: NDArray[np.int64]

    def cell(self, row: int) -> Cell:
        return Cell(int(self.lines[row]), self.name, self.texts[row].strip())

    def distinct(self) -> "Column":
        """The first cell with each text."""
        rows = self.texts.arg_unique().sort()
        return Column(self.name, self.texts.gather(rows), self.lines[rows.to_numpy()])

    def first(self, chosen: pl.Series) -> Cell | None:
        return self.cell(chosen.arg_true()[0]) if chosen.any() else None

    def refuse(self, wrong: pl.Series, cause: str) -> None:
        if cell := self.first(wrong):
            raise cell.refusal(cause)


class Table:
    """The rows of a file below its header."""

    def __init__(self, content: bytes) -> None:
        self._content = _plain_lines(content)
        top = list(islice(io.BytesIO(self._content[:_HEADER_BYTES]), 2 * HEADER_LINES))
        lines = [line.decode(errors="ignore").rstrip("\n") for line in top]
        header = find_header(lines[:HEADER_LINES])
        self._start = sum(map(len, top[: header.line]))
        require_within(self._content.count(b"\n", self._start), limits.SAMPLES, FIELD, "rows")
        self.header, self._width = _fit_to_rows(header, lines[header.line :])

    def blocks(self, places: list[int]) -> Iterator[dict[int, Column]]:
        """The columns at the given places, without the rows that are wholly empty."""
        start, line = self._start, self.header.line + 1
        while start < len(self._content):
            block = self._block_from(start, line)
            rows, lines = self._filled_rows(block, line)
            if len(lines):
                cells = self._parse(rows, places)
                names = self.header.names
                yield {place: Column(names[place], cells[str(place)], lines) for place in places}
            start, line = start + len(block), line + block.count(b"\n")

    def _block_from(self, start: int, line: int) -> bytes:
        end = self._content.rfind(b"\n", start, start + BLOCK_BYTES) + 1
        if not end:
            raise refusal(f"this row is longer than {BLOCK_BYTES:,} bytes", line)
        block = self._content[start:end]
        if b'"' not in block:
            return block
        data = np.frombuffer(block, np.uint8)
        _refuse_stray_quotes(data, self.header.separator, line)
        ends = np.flatnonzero((data == _NEWLINE) & _unquoted(block))
        if not len(ends):
            raise refusal("a quotation mark opens a field and none closes it", line)
        return block[: ends[-1] + 1]

    def _filled_rows(self, block: bytes, line: int) -> tuple[bytes, NDArray[np.int64]]:
        """The block's rows that hold anything, and the line on which each starts."""
        data = np.frombuffer(block, np.uint8)
        unquoted, separators = _unquoted(block), data == ord(self.header.separator)
        newlines = np.flatnonzero(data == _NEWLINE)
        last_lines = np.flatnonzero(unquoted[newlines])
        ends = newlines[last_lines]
        starts = np.r_[0, ends[:-1] + 1]
        lines = line + np.r_[0, last_lines[:-1] + 1]
        filled = np.logical_or.reduceat((data > _SPACE) & (data != _QUOTE) & ~separators, starts)
        widths = np.diff(np.flatnonzero(separators & unquoted).searchsorted(ends), prepend=0) + 1
        overflowing = (widths > len(self.header.names)) & ~separators[ends - 1]
        for row in np.flatnonzero(filled & ((widths != self._width) | overflowing))[:1]:
            raise refusal(self._misfit(widths[row]), lines[row])
        if not filled.all():
            block = data[np.repeat(filled, ends + 1 - starts)].tobytes()
        return block, lines[filled]

    def _misfit(self, width: int) -> str:
        expected = len(self.header.names) if width == self._width else self._width
        cause = f"this row has {width} field{'s' * int(width > 1)} where {expected} are expected"
        if width > expected and self.header.separator == ",":
            return f"{cause}; a decimal comma or a thousands separator may have split a number"
        return cause

    def _parse(self, rows: bytes, places: list[int]) -> pl.DataFrame:
        names = self.header.separator.join(map(str, range(self._width)))
        return pl.read_csv(
            f"{names}\n".encode() + rows,
            separator=self.header.separator,
            columns=[str(place) for place in places],
            infer_schema=False,
            empty_string_is_null=False,
        )


def _plain_lines(content: bytes) -> bytes:
    """UTF-8 without a byte-order mark, every line ended by a line feed."""
    require_within(len(content), limits.DATASET_BYTES, FIELD, "bytes")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise refusal("this is an Excel workbook (.xlsx, .xls) or a zip file; save it as CSV UTF-8")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise refusal("this is not UTF-8 text; save the file as CSV UTF-8", line) from None
    if not text or text.isspace():
        raise refusal("the file is empty")
    if "\0" in text:
        raise refusal("this is not UTF-8 text; save the file as CSV UTF-8")
    return (text if text.endswith("\n") else text + "\n").encode()


def _fit_to_rows(header: Header, lines: list[str]) -> tuple[Header, int]:
    """The header with a name for each column, and the number of fields in a row.

    Either the header or the rows may end in a spare separator, and R names no column of row names.
    """
    rows = [fields for line in lines if any(fields := split(line, header.separator))]
    names = header.names
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else len(names)
    if width == len(names) + 1:
        rows = [row for row in rows if len(row) == width]
        if not any(row[-1] for row in rows):
            return header, width
        labels = {row[0] for row in rows}
        textual = all(line.startswith('"') for line in lines if line)
        if len(labels) == len(rows) and (textual or all(map(str.isdigit, labels))):
            return replace(header, names=["", *names]), width
    return header, width if width < len(names) and not any(names[width:]) else len(names)


def _unquoted(block: bytes) -> NDArray[np.bool_]:
    """True for each byte that is not within quotation marks."""
    if b'"' not in block:
        return np.ones(len(block), np.bool_)
    return ~np.logical_xor.accumulate(np.frombuffer(block, np.uint8) == _QUOTE)


def _refuse_stray_quotes(data: NDArray[np.uint8], separator: str, line: int) -> None:
    """A quotation mark inside a field would swallow the rows up to the next one."""
    quotes = np.flatnonzero(data == _QUOTE)
    outside = quotes + 1
    outside[::2] -= 2  # before a block's first byte comes its last, a line feed
    for stray in quotes[~np.isin(data[outside], [ord(separator), _NEWLINE, _QUOTE])][:1]:
        raise refusal(
            "a quotation mark stands inside a field; quote the whole field, with no space "
            "around it, and write any mark within it twice",
            line + int(np.count_nonzero(data[:stray] == _NEWLINE)),
        )
