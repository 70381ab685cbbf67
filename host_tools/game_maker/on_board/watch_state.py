"""Runs beside the virtual board, and makes a game fail if its state would not outlive JSON.

The box itself says nothing: it loses such a game, or gives it back with other keys.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

board: "Any" = globals()["board"]  # `VirtualBox.run` provides it.


def check(value: object, where: str) -> None:
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise TypeError("%s has the key %r, but saved keys must be text." % (where, key))
            check(value[key], "%s[%r]" % (where, key))
    elif isinstance(value, (list, tuple)):
        for at, item in enumerate(value):
            check(item, "%s[%d]" % (where, at))
    elif not (value is None or isinstance(value, (bool, int, float, str))):
        kind = type(value).__name__
        raise TypeError("%s is a %s, which cannot be saved. Use lists and dicts." % (where, kind))


def watch(module: str, kind: str, method: str) -> None:
    """Each program loads the class anew."""
    owner: Any = getattr(board.interpreter.loaded(module), kind, None)
    if owner and not hasattr(owner, "is_watched"):
        plain = getattr(owner, method)

        def checked(self: "Any", *given: object) -> None:
            check(given[0] if given else self.state, "state")
            plain(self, *given)

        owner.is_watched = True
        setattr(owner, method, checked)


watch("firmware.gamekit.setup", "Setup", "begin")
watch("firmware.gamekit.game", "Game", "save")
