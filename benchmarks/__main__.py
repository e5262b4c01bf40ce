import sys
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import (
    batch,
    hall,
    learning,
    page,
    published,
    serving,
    studies,
    timeline,
    views,
    wide,
)
from benchmarks.harness import Peers

GROUPS = {
    "learning": learning.rows,
    "batch": batch.rows,
    "serving": serving.rows,
    "studies": studies.rows,
    "timeline": timeline.rows,
    "hall": hall.rows,
    "soak": hall.soak,
    "bandwidth": hall.bandwidth,
    "page": page.rows,
    "views": views.rows,
    "wide": wide.rows,
    "interfaces": wide.interfaces,
    "published": published.rows,
}


def main(
    groups: Annotated[list[str], typer.Argument(help=f"Any of: {', '.join(GROUPS)}.")],
    peers: Annotated[
        Path | None, typer.Option(help="A folder of outside programs to time too.")
    ] = None,
    peer_python: Annotated[str, typer.Option(help="The Python that runs them.")] = sys.executable,
) -> None:
    for group in groups:
        if group not in GROUPS:
            raise typer.BadParameter(f"there is no group `{group}`")
        for row in GROUPS[group](Peers(peers, peer_python)):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
