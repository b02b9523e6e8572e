"""A bug in a method that Qt calls must end in the bug dialog, not in a crash.

Python 3.11 builds an exception such as `IndexError` only when a handler needs it. If none does
before it leaves an overriding method, PySide takes its message for the exception, and crashes.
"""

import sys
from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any

from PySide6.QtCore import QObject


def guard_overrides() -> None:
    """Of every class that derives from `QObject`, now or later."""
    if sys.version_info < (3, 12):
        QObject.__init_subclass__ = classmethod(_guard)  # type: ignore[assignment, method-assign]
        _guard(QObject)


def _guard(derived: type) -> None:
    of_qt = [base for base in derived.__mro__ if base.__module__.startswith("PySide6")]
    for name, method in list(vars(derived).items()) if derived not in of_qt else ():
        overrides = isfunction(method) and name[0] != "_" and hasattr(of_qt[0], name)
        if overrides and not hasattr(method, "__wrapped__"):
            setattr(derived, name, _handled(method))
    further: list[type] = derived.__subclasses__()
    for one in further:
        _guard(one)


def _handled(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception:
            raise

    return call
