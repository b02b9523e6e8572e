"""Where the networks run, and in which precision."""

from functools import cache

import torch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@cache
def fast_type(device: torch.device) -> torch.dtype:
    """bfloat16 on a CPU that multiplies it natively; emulated, it is far slower than float32."""
    native = device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if native and torch.backends.mkldnn.is_available() else torch.float32


def fast_arithmetic(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, enabled=fast_type(device) == torch.bfloat16)
