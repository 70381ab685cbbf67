"""The games that are on this box's flash."""

GAMES_FOLDER = "/firmware/games"


class Catalogue:
    """`names` has the built-in games in their own order, and then the `added` ones by name."""

    def __init__(self, built_in: list[str], added: list[str]) -> None:
        self.names = built_in + added
        self.added = added

    def string_folders(self) -> list[str]:
        """Where the added games keep their words. The others' are in the box's languages."""
        return ["%s/%s/strings" % (GAMES_FOLDER, name) for name in self.added]
