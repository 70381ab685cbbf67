"""Joins the firmware's modules that load together, since an import costs an ESP32 25 to 50 ms.

The modules are put one after another as they are written, and share one namespace. What would
mean something else there is refused, by file and line. Constants are folded, and nothing is
renamed or copied.
"""

import ast
from collections.abc import Iterable
from dataclasses import dataclass

from host_tools.build.joining.checks import check_unit
from host_tools.build.joining.constants import foldable, names_taken
from host_tools.build.joining.modules import ROOT, Module, parse_modules
from host_tools.build.joining.units import assign_units

_ALIASES = "firmware.core.joined"

_Imports = dict[ast.ImportFrom, list[ast.alias]]


@dataclass(frozen=True)
class Unit:
    """One file on flash. `origins` has each source's path, with the number of lines before it."""

    path: str
    source: str
    origins: list[tuple[int, str]]


def join(sources: dict[str, bytes]) -> list[Unit]:
    """The units for the firmware's sources, which come by their paths on flash."""
    modules = parse_modules(sources)
    assigned, units = assign_units(modules), []
    taken = names_taken(modules)
    for name, members in assigned.items():
        head, path = modules[name], modules[name].path
        if not any(other.startswith(f"{name}.") for other in assigned) and name != ROOT:
            path = path.replace("/__init__.py", ".py")  # A folder would take 8 KB of flash.
        if len(members) > 1:
            check_unit(head, members, modules)
            units.append(_joined(path, head, members, modules, taken))
        else:
            units.append(Unit(head.path, _text(head, {}, set()), []))
    return units


def _joined(
    path: str, head: Module, members: list[Module], modules: dict[str, Module], taken: set[str]
) -> Unit:
    others = [member for member in members if member is not head]
    packages = _short_names(member for member in others if member.is_package)
    names = _short_names(member for member in others if not member.is_package)
    entry = f"enter_joined(__name__, {packages!r}, {names!r})\n"
    if head.name == ROOT:  # The function that enters the names is one of the modules being joined.
        first = modules[_ALIASES]
        members = [first, *(member for member in members if member is not first)]
        source = ""
    else:
        source, entry = f"from {_ALIASES} import enter_joined\n{entry}", ""
    imports, constants = _imports_to_make(members, modules), foldable(members, taken)
    origins = []
    for member in members:
        if not member.is_empty:
            origins.append((source.count("\n"), member.path))
            source += _text(member, imports, constants) + entry
            entry = ""
    return Unit(path, source, origins)


def _short_names(modules: Iterable[Module]) -> str:
    return " ".join(sorted(module.name.removeprefix(f"{ROOT}.") for module in modules))


def _imports_to_make(members: list[Module], modules: dict[str, Module]) -> _Imports:
    """For each `from` import that binds a name which the unit already has, the other names."""
    unit = {member.name for member in members}
    bound: set[str] = set()
    shortened: _Imports = {}
    for member in members:
        for node in member.tree.body:
            if isinstance(node, ast.ImportFrom) and member.has_own_lines(node):
                needed = []
                for alias in node.names:
                    name = alias.asname or alias.name
                    is_module = f"{node.module}.{alias.name}" in modules
                    is_own = node.module in unit and name == alias.name and not is_module
                    if not is_own and name not in bound:
                        needed.append(alias)
                    bound.add(name)
                if needed != node.names:
                    shortened[node] = needed
    return shortened


def _text(module: Module, imports: _Imports, constants: set[ast.Assign]) -> str:
    """The source, line for line, with constants folded, and less the imports that do nothing."""
    lines = module.source.split("\n")
    for node in module.tree.body:
        match node:
            case ast.If(ast.Name("TYPE_CHECKING")):  # So that the compiler leaves its body out.
                lines[node.lineno - 1] = lines[node.lineno - 1].replace("TYPE_CHECKING", "False", 1)
            case ast.Assign([ast.Name(name)], value) if node in constants:
                _replace(lines, node, f"{name} = const({ast.unparse(value)})")
            case ast.ImportFrom(source) if node in imports:
                names = ", ".join(map(ast.unparse, imports[node]))
                _replace(lines, node, names and f"from {source} import {names}")
    return "\n".join(lines) + "\n"


def _replace(lines: list[str], statement: ast.stmt, text: str) -> None:
    first, end = statement.lineno - 1, statement.end_lineno or statement.lineno
    lines[first:end] = [text] + [""] * (end - first - 1)
