"""The examples and commands of the README and the manual, and how each command is tested."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
_FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
_PROGRAMS = "valuescope|make|pip|pytest|python3?|docker|dask|npm|uv|git|curl|source|cp|cd"
_COMMAND = re.compile(
    rf"(\w+=\S+ )*({_PROGRAMS}|\.venv/bin/\w+) |(valuescope|result|pandas)\.\w+\("
)

NOT_RUN = {
    r"docker (build|run)\b": "it needs an engine: see docs/hosting.md",
    r"pandas\.": "pandas and Matplotlib are the reader's own, and no dependency of ours",
    r"valuescope\.watch|\.venv/bin/python examples/own_problem\.py$": (
        "it opens a browser and waits: tests/server/test_batch.py runs the example with --quick"
    ),
}
KINDS = {
    "not run": "|".join(NOT_RUN),
    "proxied": r"valuescope serve .*--no-browser --root-path",  # tests/browser/test_proxy.py
    "cluster": r"valuescope .*--dask-scheduler",
    "serve": r"valuescope serve|make run$",
    "make": r"make ",
    "pip": r"pip ",
    "pytest": r"pytest ",
    "compose": r"docker compose ",
    "benchmarks": r"\.venv/bin/python -m benchmarks ",
    "call": r"(valuescope|result)\.",
}
"""The first that matches names the test of a command. The rest are of no kind."""


def examples(language, page=None):
    """The fenced ones, by page and line."""
    found = {}
    for file in PAGES:
        text = file.read_text()
        for block in _FENCE.finditer(text):
            if block[1] == language and page in (None, file.stem):
                found[f"{file.name}:{text.count(chr(10), 0, block.start()) + 1}"] = block[2]
    return found


def inline_code():
    """All that stands between backticks, in prose and in tables."""
    texts = (_FENCE.sub("", page.read_text()) for page in PAGES)
    return [" ".join(code.split()) for text in texts for code in re.findall("`([^`]+)`", text)]


def _uncommented(line):
    return re.sub(r"\s+# .*", "", line)


def kind_of(line):
    return next(
        (kind for kind, start in KINDS.items() if re.match(start, _uncommented(line))), None
    )


def commands(kind):
    """Each once. Those of no kind that are fenced belong to their scripts, and are left out."""
    fenced = [_uncommented(line) for text in examples("sh").values() for line in text.splitlines()]
    lines = [*filter(_COMMAND.match, inline_code()), *filter(kind_of, fenced)]
    found = sorted({line for line in lines if kind_of(line) == kind})
    assert found, f"the docs have no command of the kind {kind}"
    return found
