"""Safetensors files, with some facts as JSON in their header."""

import json
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save


def write_tensors(path: Path, tensors: dict[str, torch.Tensor], facts: dict) -> None:
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    # A run that is killed while it writes keeps the file before.
    partial = path.with_suffix(".partial")
    partial.write_bytes(save(plain, {"facts": json.dumps(facts)}))
    partial.replace(path)


def read_tensors(path: Path) -> tuple[dict[str, torch.Tensor], dict]:
    with safe_open(path, "pt") as file:
        names = file.keys()
        # Copied, because Windows cannot replace a file that is still mapped.
        tensors = {name: file.get_tensor(name).clone() for name in names}
        return tensors, json.loads((file.metadata() or {})["facts"])
