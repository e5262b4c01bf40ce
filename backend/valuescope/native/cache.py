"""Where compiled kernels are kept between starts."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.compiler_lock import global_compiler_lock

_PACKAGE = Path(__file__).parents[1]
_LAYERS = ("native", "environments", "approximators", "algorithms", "analysis")


@cache
def source_digest() -> str:
    """Changes whenever a kernel or a struct might have."""
    digest = hashlib.sha256()
    for pattern in ("limits.py", *(f"{layer}/*.py" for layer in _LAYERS), "runs/recorder.py"):
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _folder() -> Path:
    """A folder named after the sources, as numba misses edits to a helper in another file."""
    root = numba.config.CACHE_DIR or platformdirs.user_cache_dir("valuescope", appauthor=False)
    return Path(root, source_digest() + "-checked" * bool(numba.config.BOUNDSCHECK))


def enable_cache(dispatcher: Any) -> None:
    """Caches a kernel in our folder. Where that is read-only, it compiles at every start."""
    config = numba.config
    with global_compiler_lock, suppress(RuntimeError):
        before = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(_folder()), "UserProvidedCacheLocator"
        try:
            dispatcher.enable_caching()
        finally:
            config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = before
