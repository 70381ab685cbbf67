"""Lets modules that the build has joined into one file be imported by their own names."""

import sys


class Package:
    """Stands for a package whose `__init__.py` is empty, and so was left off the flash."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        self.__path__ = "/" + name.replace(".", "/")


def enter_joined(joined_name: str, packages: str, modules: str) -> None:
    """Make each of `modules` a name for the joined module.

    The names have spaces between them, and leave out "firmware.". As a tuple, they would take 5 KB.
    """
    package_names = packages.split()
    for short_name in package_names + modules.split():
        name = _interned("firmware." + short_name)
        module = Package(name) if short_name in package_names else sys.modules[joined_name]
        sys.modules[name] = module  # type: ignore[assignment]
        parent, child = name.rsplit(".", 1)
        setattr(sys.modules[parent], child, module)


def _interned(name: str) -> str:
    """MicroPython's one shared copy of a name, which an import would make beside ours anyway."""
    hasattr(sys, name)  # Asking for an attribute makes that copy, and a slice then finds it.
    return name[:]
