"""The modules in the folder of a user's bot, kept apart from other bots' and from the game's.

Python has one table of modules, by name. But two versions of a bot have the same file names, and
a neural bot may well have a `net.py`, which is also a package of this program. So a folder's
modules are in that table only while its bot runs.
"""

import sys
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

_THE_PROGRAM = ("cli", "net")
"""A bot may take these names. It needs only `daifugo`, which imports neither."""


class OwnModules:
    """In a `with` block, an import finds this folder's modules before any others."""

    def __init__(self, folder: Path) -> None:
        self._folder = str(folder)
        stems = (path.name.partition(".")[0] for path in folder.glob("*"))
        self._names = set(filter(self._is_own, stems))
        self._set_aside: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        self._swap()
        sys.meta_path.insert(0, self)
        sys.path.insert(0, self._folder)

    def __exit__(self, *_: object) -> None:
        with suppress(ValueError):  # The bot may have set a path of its own.
            sys.path.remove(self._folder)
        sys.meta_path.remove(self)
        self._swap()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """By `sys.path` alone, a folder with no `__init__.py` would lose to our `cli`."""
        return PathFinder.find_spec(name, [self._folder]) if name in self._names else None

    def import_file(self, file: Path) -> ModuleType:
        """Under its own name if that is free, so that its neighbours can import it too."""
        name = file.stem if file.stem in self._names else f"bot_{file.stem.replace('.', '_')}"
        if name in sys.modules:
            return sys.modules[name]
        spec = spec_from_file_location(name, file)
        if spec is None or spec.loader is None or not file.is_file():
            raise ModuleNotFoundError(name=file.stem)
        self._names.add(name)
        module = sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        return module

    def _is_own(self, name: str) -> bool:
        if name == "daifugo" or (name in sys.stdlib_module_names and name in sys.modules):
            return False
        if not name.isidentifier() or not (spec := PathFinder.find_spec(name, [self._folder])):
            return False
        # As in any Python program, a mere folder does not hide an installed package.
        is_mere_folder = spec.origin is None
        return not is_mere_folder or name in _THE_PROGRAM or not _is_installed(name)

    def _swap(self) -> None:
        """Exchange the modules that have this folder's names for those that were set aside."""
        names = list(sys.modules.keys() & self._names)
        if packages := tuple(f"{it}." for it in names if hasattr(sys.modules[it], "__path__")):
            names += [name for name in list(sys.modules) if name.startswith(packages)]
        taken_out = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(self._set_aside)
        self._set_aside = taken_out


def _is_installed(name: str) -> bool:
    return name in sys.modules or find_spec(name) is not None


@cache
def modules_in(folder: Path) -> OwnModules:
    """One for each folder, so that a bot which sits in several seats is imported once."""
    return OwnModules(folder)
