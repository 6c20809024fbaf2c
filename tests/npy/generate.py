"""Writes the files in this folder, so that our reader and writer are tested against NumPy's own bytes."""

import numpy as np

NAMES = [
    "f4",
    "f8-big-endian",
    "f4-fortran",
    "i1",
    "i2-big-endian-v2",
    "i4",
    "i8-v3",
    "u1",
    "u2",
    "u4-big-endian-fortran",
    "u8",
]

for name in NAMES:
    first = 200 if name.startswith("u") else -12
    dtype = (">" if "big-endian" in name else "<") + name[:2]
    array = np.arange(first, first + 24).reshape(2, 3, 4).astype(dtype, order="F" if "fortran" in name else "C")
    version = int(name[-1]) if "-v" in name else 1
    with open(f"{name}.npy", "wb") as file:
        np.lib.format.write_array(file, array, version=(version, 0))
