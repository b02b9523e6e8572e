"""The decorator for numba kernels. Importing numba is slow, so import this only when needed."""

import os
from collections.abc import Callable
from typing import Any

from platformdirs import user_cache_path

# An installed package may be read-only, and numba reads this setting when it is imported.
os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("nahgui", False) / "numba"))

from numba import njit


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile once, cache on disk and release the GIL, so that threads use every core.

    The cache only notices changes to the kernel's own file: keep kernels that call each other
    in one file.
    """
    return njit(cache=True, nogil=True, error_model="numpy")(function)
