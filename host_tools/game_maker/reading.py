"""What can be found wrong with a game by reading its code: its imports, keys and art."""

import ast
import importlib
import importlib.util
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from host_tools.build.art import BOX_ART, Clip, read_clips
from host_tools.build.code import code_files
from host_tools.build.game_folder import GameFolder
from host_tools.build.game_source import modules_among, read_sources
from host_tools.build.languages.build import built_in_texts, game_languages
from host_tools.sim.box import VirtualBox
from host_tools.sim.engines import micropython
from host_tools.sim.engines.cpython import STOCK_MODULES

_BOARD_MODULES = ("errno", "framebuf", "gc", "micropython", "os", "random", "sys", "time")
STOCK = tuple(sorted((*STOCK_MODULES, *_BOARD_MODULES)))
_HARDWARE = ("bluetooth", "esp", "esp32", "machine", "neopixel", "network", "socket", "_thread")
_VOICE = "firmware.ui.voice"  # The host cannot import it, as it imports a driver.
_OPEN_LAYERS = ("core", "gamekit", "storage", "ui")


def problems_in(game: GameFolder) -> list[str]:
    """Each names its file and line. The game's syntax and strings must be known to be sound."""
    sources = modules_among(read_sources(game.path))
    modules = _module_names([*code_files(False), *(f"{game.flash_path}/{p}" for p in sources)])
    texts = built_in_texts("en") | game_languages(game)["en"].texts
    members = _stock_members() | _library_members(modules)
    clips = _clips(game)
    problems = []
    for path, source in sources.items():
        package = ".".join(["firmware", "games", game.name, *Path(path).parent.parts])
        nodes = list(_nodes_that_run(ast.parse(source)))
        found = [
            *_import_problems(nodes, package, game.name, modules),
            *_member_problems(nodes, members),
            *_key_problems(nodes, game.name, texts),
            *_art_problems(nodes, game.name, clips),
        ]
        problems += [
            f"{game.path / path}: line {line}: {text}" for line, text in sorted(set(found))
        ]
    return problems


def _module_names(paths: Collection[str]) -> set[str]:
    """The modules and packages that files at these paths on flash make."""
    split = [path.strip("/").removesuffix(".py").split("/") for path in paths]
    return {".".join(names[:end]) for names in split for end in range(1, len(names) + 1)}


def _stock_members() -> dict[str, list[str]]:
    """What each stock module holds, as the box's own MicroPython tells it."""
    if not micropython.IS_AVAILABLE:
        return {}
    with VirtualBox("micropython") as box:
        return {name: box.run(f"import {name}\nresult = dir({name})") for name in STOCK}


def _library_members(modules: Collection[str]) -> dict[str, list[str]]:
    """What each module of the games' library holds, such as the tunes in `cues`."""
    packages = tuple(f"firmware.{layer}." for layer in _OPEN_LAYERS)
    return {
        name: dir(importlib.import_module(name))
        for name in set(modules) - {_VOICE}
        if name.startswith(packages) and f"/{name.replace('.', '/')}.py" in code_files(False)
    }


def _clips(game: GameFolder) -> dict[str, Clip]:
    """The box's art and the game's, by the names that code has for them."""
    own = read_clips(game.path / "art")
    return read_clips(BOX_ART) | {f"{game.name}/{name}": clip for name, clip in own.items()}


def _nodes_that_run(node: ast.AST) -> Iterator[ast.AST]:
    """All but what stands under `if TYPE_CHECKING`, and annotations, which MicroPython skips."""
    yield node
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns") and not (is_for_types and field == "body"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _nodes_that_run(child)


def _import_problems(
    nodes: list[ast.AST], package: str, game: str, modules: Collection[str]
) -> Iterator[tuple[int, str]]:
    for node in nodes:
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            try:
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            except ImportError:
                base = "." * node.level
            children = (f"{base}.{alias.name}" for alias in node.names)
            names = [child for child in children if child in modules] or [base]
        else:
            continue
        for name in names:
            if problem := _refusal(name, game, modules):
                yield node.lineno, problem


def _refusal(name: str, game: str, modules: Collection[str]) -> str | None:
    """Why the game may not import the module `name`."""
    own = f"firmware.games.{game}"
    top, layer, *_ = (*name.split("."), "")
    if name in STOCK:
        return None
    if top in _HARDWARE:
        return f"a game may not use {top}. It reaches the lights and the sound through `stage`."
    if f"{own}.{name}" in modules:
        return f"the box knows the game's own {name} as {own}.{name}. Import it by that name."
    if top in ("typing", "__future__"):
        return (
            f"the box has no module {top}, and skips annotations. Remove the import, or write "
            "`TYPE_CHECKING = False` and put it under `if TYPE_CHECKING:`."
        )
    if top != "firmware":
        return f"a game cannot count on a module {name}. The box has {', '.join(STOCK)}."
    if name not in modules:
        return f"the box has no module {name}. Check the name."
    if layer not in _OPEN_LAYERS and not f"{name}.".startswith(f"{own}."):
        layers = ", ".join(f"firmware.{layer}" for layer in _OPEN_LAYERS)
        return f"a game may not use {name}. Keep to its own folder and {layers}."
    return None


def _member_problems(
    nodes: list[ast.AST], members: Mapping[str, Collection[str]]
) -> Iterator[tuple[int, str]]:
    """MicroPython's modules have only a part of what Python's have: no `random.shuffle`."""
    imported = {
        alias.asname or alias.name: alias.name
        for node in nodes
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    imported |= {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    for node in nodes:  # A variable may hide a module of its name.
        if isinstance(node, ast.arg):
            imported.pop(node.arg, None)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            imported.pop(node.id, None)
    used: list[tuple[int, str, str]] = []
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            used += [(node.lineno, node.module, a.name) for a in node.names if a.name != "*"]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            used.append((node.lineno, imported.get(node.value.id, ""), node.attr))
    for line, module, member in used:
        if module in members and member not in members[module]:
            public = ", ".join(sorted(name for name in members[module] if name[0] != "_"))
            yield line, f"on the box, {module} has no {member}. Make do with: {public}."


def _art_problems(
    nodes: list[ast.AST], game: str, clips: Mapping[str, Clip]
) -> Iterator[tuple[int, str]]:
    """The box leaves out art that it cannot find, and says nothing."""
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Attribute(attr="art"), "tune"), [argument]):
                kind = "tune"
            case (
                ast.Call(ast.Attribute(attr="animate"), [argument, _, _])
                | ast.Call(ast.Attribute(ast.Attribute(attr="art"), "draw"), [_, argument, *_])
                | ast.keyword("picture", argument)
            ):
                kind = "picture"
            case _:
                continue
        if not (name := _clip_name(argument, game)):
            continue
        if name not in clips or (kind == "tune" and not clips[name].tune):
            file = f"art/{name.rpartition('/')[2]}{'.tune' if kind == 'tune' else '.png'}"
            own_name = f"{game}/{name.rpartition('/')[2]}"
            yield node.lineno, f'there is no {kind} "{name}". "{own_name}" would be {file}.'


def _clip_name(node: ast.expr, game: str) -> str | None:
    """None for a name that is worked out in play."""
    match node:
        case ast.Constant(str(name)):
            return name
        case ast.BinOp(ast.Attribute(attr="name"), ast.Add(), ast.Constant(str(rest))):
            return game + rest
    return None


def _key_problems(
    nodes: list[ast.AST], game: str, texts: Mapping[str, str]
) -> Iterator[tuple[int, str]]:
    """`Game.say` puts the game's name before a key, and the stage takes a whole one."""
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(owner, "say" | "notify"), [ast.Constant(str(key))], given):
                whole = f"{game}.{key}"
                is_stage = ast.unparse(owner).endswith("stage")
            case _:
                continue
        text = texts.get(key if is_stage or whole not in texts else whole)
        if text is None and whole in texts:
            yield node.lineno, f'the stage takes a whole key. Write "{whole}".'
        elif text is None:
            missing = key if is_stage else whole
            yield node.lineno, f"strings/en.csv has no key {missing}. Add a row for it."
        elif None not in (names := {keyword.arg for keyword in given}):
            for blank in set(re.findall(r"(?<!{){(\w+)", text)) - names:
                yield (
                    node.lineno,
                    f"the string {key} has a blank {{{blank}}}. Add {blank}=... here.",
                )
