"""The child's end of a job."""

import ctypes
import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from nahgui import i18n
from nahgui.errors import Cancelled, UserError
from nahgui.garbage import collect_seldom

_REPORT_INTERVAL = 0.1
_THIS_PROCESS = -1  # What Windows's GetCurrentProcess returns.


class Channel:
    """What a job's function gets: it reports progress, and asks before it writes."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._sending = threading.Lock()
        self._answered = threading.Event()
        self._cancelled = False
        self.recalled = False  # The parent wants back the turn that it gave.
        self.kept: object = None  # What the parent's `Resident` calls.
        self.forget_progress()

    def forget_progress(self) -> None:
        self._reported = (0.0, "")

    def __call__(self, fraction: float, message: str = "", data: object = None) -> None:
        if self._cancelled:
            raise Cancelled
        now, (then, last_message) = time.monotonic(), self._reported
        if message not in ("", last_message) or data is not None or now - then > _REPORT_INTERVAL:
            self._reported = now, message or last_message
            self.send("progress", (fraction, message, data))

    def await_turn(self) -> None:
        """Wait until the parent lets this job write. From then on it cannot be cancelled."""
        self._answered.clear()
        if not self._cancelled:
            self.send("ready", None)
            self._answered.wait()
        if self._cancelled:
            raise Cancelled

    def send(self, kind: str, content: object) -> None:
        with self._sending:
            self._pipe.send((kind, content))

    def listen(self) -> None:
        """Take the parent's answers, and end this process when the parent's end closes."""
        with suppress(EOFError, OSError):
            while True:
                word = self._pipe.recv()
                self._cancelled |= word == "cancel"
                self.recalled = word == "recall"
                if not self.recalled:
                    self._answered.set()
        _end_helpers()
        os._exit(1)


def _end_helpers() -> None:
    for helper in multiprocessing.active_children():
        helper.kill()


def _lower_priority() -> None:
    """The window comes first."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(
            ctypes.c_void_p(_THIS_PROCESS), subprocess.BELOW_NORMAL_PRIORITY_CLASS
        )
    else:
        os.nice(5)


def serve(orders: Connection, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.stderr is None:  # Started from a Windows shortcut; some libraries print regardless.
        sys.stdout = sys.stderr = io.StringIO()
    _lower_priority()
    collect_seldom()
    channel = Channel(pipe)
    threading.Thread(target=channel.listen, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            _do(orders, channel)


def _do(orders: Connection, channel: Channel) -> None:
    function, language = orders.recv()
    i18n.set_language(language)
    channel.forget_progress()
    try:
        channel.send("done", function(channel))
    except Cancelled:
        channel.send("cancelled", None)
    except (UserError, OSError) as error:
        channel.send("refused", str(error))
    except MemoryError:
        channel.send("refused", i18n._("The computer ran out of memory."))
    except Exception:
        channel.send("crashed", traceback.format_exc())
    finally:
        _end_helpers()
