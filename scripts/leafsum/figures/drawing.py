"""What every figure function returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

# Charts are this many units wide, so that their text is still legible when a phone shrinks them.
WIDTH = 480


@dataclass(frozen=True)
class Drawing:
    """A figure without its number and caption. Each picture in it is an `<svg class="chart">`."""

    html: Markup
    header: Sequence[str]  # the numbers behind the picture, which readers download as CSV
    rows: Sequence[Sequence[str | int | float | None]]
    live: bool = False  # whether it has controls
    # File name -> classic script. Each is written under assets/data/ and loaded once per page.
    scripts: Mapping[str, bytes] = field(default_factory=dict)
