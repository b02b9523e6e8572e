"""Where the networks run, and in which precision."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache

import torch


@cache
def best_device() -> torch.device:
    """The GPU if it can compute: PyTorch also lists a card that is full, or too old for it."""
    with suppress(RuntimeError):
        if torch.cuda.is_available() and torch.ones(1, device="cuda").item():
            return torch.device("cuda")
    return torch.device("cpu")


@cache
def fast_type(device: torch.device) -> torch.dtype:
    """bfloat16 on a CPU that multiplies it natively; emulated, it is far slower than float32."""
    native = device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if native and torch.backends.mkldnn.is_available() else torch.float32


def fast_arithmetic(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, enabled=fast_type(device) == torch.bfloat16)


@contextmanager
def workers(count: int = 0) -> Iterator[ThreadPoolExecutor]:
    """Threads that divide the cores among them; by default, one for each.

    Matrices this small gain little from being shared among cores, and on a busy machine the
    cores would mostly wait for each other.
    """
    cores = torch.get_num_threads()
    count = count or cores

    def prepare() -> None:
        torch.get_num_threads()  # A thread's first call would overwrite the next one.
        torch.set_num_threads(max(1, cores // count))
        torch.set_flush_denormal(True)

    pool = ThreadPoolExecutor(count, initializer=prepare)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)
