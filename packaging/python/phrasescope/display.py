"""Pictures and pages that show inline in a notebook."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .command import PathLike, absolute, scratch_file
from .errors import UsageError

# Draws into a file, with options that hold unless the caller gave others.
Draw = Callable[..., object]


class Figure:
    """A figure of the program, which a notebook shows as a picture."""

    _DPI = 192  # enough for a screen of double density

    def __init__(self, kind: str, draw: Draw, dpi: float | None = None) -> None:
        self.kind = kind
        self._draw = draw
        self._dpi = dpi or self._DPI
        with scratch_file("figure.png") as file:
            draw(out=file, dpi=self._dpi)
            self.png = file.read_bytes()
            """The picture that a notebook shows."""

    def save(self, path: PathLike) -> Path:
        """Draws it from the project as that is now: as .pdf, .svg, .png or .html, or its numbers as .csv."""
        self._draw(out=absolute(path))
        return absolute(path)

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        pixels = int.from_bytes(self.png[16:20], "big")
        return self.png, {"width": round(pixels * 96 / self._dpi)}  # its size in print

    def __repr__(self) -> str:
        return f"<phrasescope.Figure {self.kind}>"


class Map:
    """A map that can be zoomed, searched and filtered in a browser. It holds the text of every row on it."""

    def __init__(self, draw: Draw, height: int) -> None:
        self.height = height
        with scratch_file("map.html") as file:
            draw(out=file)
            self.html = file.read_bytes().decode()
            """A whole page, which needs no network."""

    def save(self, path: PathLike) -> Path:
        """Writes the page, to a file whose name ends in .html."""
        file = absolute(path)
        if file.suffix.lower() != ".html":
            raise UsageError(f"{file}: a map is saved as .html; figure('map') gives a picture")
        file.write_bytes(self.html.encode())
        return file

    def _repr_html_(self) -> str:
        # The sandbox keeps the page's script and styles apart from the notebook's.
        style = f"width: 100%; height: {int(self.height)}px; border: 1px solid #ddd; background: white"
        page = html.escape(self.html)
        return f'<iframe title="Map" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def __repr__(self) -> str:
        return "<phrasescope.Map>"
