"""The decorator for numba kernels. Importing numba is slow, so import this only when needed."""

import os
from collections.abc import Callable
from typing import Any

from platformdirs import user_cache_path

# An installed package may be read-only, and numba reads this setting when it is imported.
os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("nahgui", False) / "numba"))

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class _Cache(FunctionCache):
    """numba's own readies the whole compiler before it looks, which takes 0.3 s of each command.
    Compiled code needs only the allocator, and the compiler readies itself if it is called."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile once, cache on disk and release the GIL, so that threads use every core.

    The cache only notices changes to the kernel's own file: keep kernels that call each other
    in one file.
    """
    compiled: Any = njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _Cache(function)
    return compiled
