"""What the app tells a test about its screen. Positions are in CSS pixels."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple, Self


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, right: float, down: float) -> "Point":
        return Point(self.x + right, self.y + down)


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)


# A string must equal the whole label, and a pattern may match any part of it.
Label = str | re.Pattern[str]


@dataclass(frozen=True)
class Widget:
    id: str
    role: str
    """The name of an AccessKit role, such as Button, Label, TextInput or Slider."""
    label: str
    value: str | None
    rect: Rect
    visible_rect: Rect | None
    """The part that has not been scrolled or clipped away."""
    is_behind_dialog: bool
    is_focused: bool
    is_enabled: bool
    is_checked: bool

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        rects: dict[str, Any] = {name: fields[name] and Rect(*fields[name]) for name in ("rect", "visible_rect")}
        return cls(**fields | rects)

    def has_label(self, label: Label) -> bool:
        return self.label == label if isinstance(label, str) else label.search(self.label) is not None
