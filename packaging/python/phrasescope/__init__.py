"""Maps, topics and scores of the texts in a data frame, by way of the Phrasescope program.

>>> import phrasescope
>>> project = phrasescope.explore(frame, text="message", label="category")
>>> project.rows()
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import Error, UsageError

if TYPE_CHECKING:
    from .display import Figure, Map
    from .opening import explore
    from .opening import open as open
    from .project import Project

# `open` is left out, so that `import *` does not hide the built-in.
__all__ = ["Error", "Figure", "Map", "Project", "UsageError", "explore"]

# The `phrasescope` command imports this package too, and must not wait for pandas or need it.
_MODULE_OF = {"explore": "opening", "open": "opening", "Project": "project", "Figure": "display", "Map": "display"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "__version__":
            return import_module(".launch", __name__).version()
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
        except ModuleNotFoundError as error:
            advice = f"phrasescope.{name} needs {error.name}: pip install numpy pandas pyarrow tqdm"
            raise ModuleNotFoundError(advice, name=error.name) from None


def __dir__() -> list[str]:
    return sorted({*__all__, *_MODULE_OF})
