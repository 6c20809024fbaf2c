#!/usr/bin/env python3
"""Cuts the embedded fonts in assets/fonts out of Debian's fonts-noto-core, -mono and -cjk. Needs fonttools."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

NOTO = Path("/usr/share/fonts/truetype/noto")
CJK = Path("/usr/share/fonts/opentype/noto")
SIMPLIFIED_CHINESE = 2
OUT = Path(__file__).resolve().parent.parent / "assets" / "fonts"

TEXT = [*range(0x20, 0x180), *range(0x2B0, 0x530), *range(0x1D62, 0x1D6B), *range(0x2000, 0x2190), 0x2212, 0xFFFD]
MATHS = [*range(0x2190, 0x2300), 0x27E6, 0x27E7]
SYMBOLS = [*range(0x23E9, 0x23FB), *range(0x25A0, 0x2600), 0x2605, 0x2713, 0x2715, 0x2717]


def gb2312() -> set[int]:
    """Returns all of GB2312, since its first level lacks characters that the course needs."""
    pairs = (bytes([high, low]) for high in range(0xA1, 0xF8) for low in range(0xA1, 0xFF))
    return {ord(character) for pair in pairs for character in pair.decode("gb2312", "ignore")}


def big5() -> set[int]:
    """Returns the common Traditional characters, which are the first level of Big5."""
    pairs = (code.to_bytes(2, "big") for code in range(0xA440, 0xC67F))
    return {ord(character) for pair in pairs for character in pair.decode("big5", "ignore") if not character.isascii()}


def subset(source: Path, name: str, characters: Iterable[int], face: int = 0) -> None:
    options = ["--no-hinting", "--layout-features=kern", f"--font-number={face}", f"--output-file={OUT / name}"]
    codes = ",".join(f"{code:x}" for code in sorted(characters))
    subprocess.run(["pyftsubset", source, f"--unicodes={codes}", *options], check=True)


if __name__ == "__main__":
    subset(NOTO / "NotoSans-Regular.ttf", "sans.ttf", TEXT)
    subset(NOTO / "NotoSans-Bold.ttf", "sans-bold.ttf", TEXT)
    subset(NOTO / "NotoSansMono-Regular.ttf", "mono.ttf", range(0x20, 0x100))
    subset(NOTO / "NotoSansMath-Regular.ttf", "maths.ttf", MATHS)
    subset(NOTO / "NotoSansSymbols2-Regular.ttf", "symbols.ttf", SYMBOLS)
    subset(CJK / "NotoSansCJK-Regular.ttc", "chinese.otf", gb2312() | big5(), SIMPLIFIED_CHINESE)
    subset(CJK / "NotoSansCJK-Bold.ttc", "chinese-bold.otf", gb2312() | big5(), SIMPLIFIED_CHINESE)
