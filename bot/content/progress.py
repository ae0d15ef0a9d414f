"""A progress bar for long runs."""

import sys
from collections.abc import Iterable


def counting(count: int) -> Iterable[int]:
    """Count from 0, with a bar on standard error if that is a terminal."""
    if count == 1 or not sys.stderr.isatty():
        return range(count)
    from rich.console import Console
    from rich.progress import track

    return track(range(count), "Playing", console=Console(stderr=True), transient=True)
