"""A bug in a method that Qt calls must end in the bug dialog, not in a crash.

PySide can crash when an exception leaves an overriding method, such as `showEvent`. So none does:
it goes to `sys.excepthook` at once, as it would from a slot.
"""

import sys
from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any

from PySide6.QtCore import QObject


def guard_overrides() -> None:
    """Of every class that derives from `QObject`, now or later."""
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
        except Exception as error:
            return sys.excepthook(type(error), error, error.__traceback__)

    return call
