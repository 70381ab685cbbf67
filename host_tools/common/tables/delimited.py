"""CSV, TSV and plain lists: text that is parted into cells by a separator."""

import itertools
import re
from collections.abc import Iterator

from host_tools.common.messages import tr
from host_tools.common.tables import grid
from host_tools.common.tables.grid import Cell, Line, Sheet, Unreadable

WHOLE_LINES = "\0"  # As a separator, it leaves each line in one cell, commas and all.
SEPARATORS = ",;\t|"
_EXCELS_SETTING = re.compile(r'\A"?sep=.?"?[,;\t]*(?=\n)')  # Excel shows no such row.
_FENCE = re.compile(r"```\w*")  # Round a table that is copied from a chat.
_RULE = re.compile(r"[-:+ ]*(?:--|:-|-:)[-:+ ]*")  # A cell of the line under a Markdown header.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # How exports keep a spreadsheet's hands off 007.
_SEVERAL_THINGS = re.compile(r"[,;|]\S|[,;|].*[,;|]|[^\W\d] [-–=] [^\W\d]|^[^?_]*\d ?= ?\d+$")
_FEWEST_PAIRS = 3


def sheet(text: str, separator: str, most_lines: int | None = None) -> Sheet:
    parted = Sheet(separator=separator)
    for number, cells, fault in itertools.islice(_split(text, separator), most_lines):
        line = parted.line(number)
        line.fault, line.width = fault, len(cells)
        for column, cell in enumerate(cells):
            if cell:
                formula = _TEXT_FORMULA.fullmatch(cell)
                parted.put(number, column, Cell(formula[1] if formula else cell))
        is_rule = separator == "|" and all(map(_RULE.fullmatch, line.texts))
        if is_rule or _FENCE.fullmatch("".join(cells).strip()):
            parted.leave_out(line, tr("it is Markdown's framing of a table, so it is left out."))
    return parted


def trimmed(text: str) -> str:
    """A spreadsheet saves every row that was ever formatted, which can be a million empty ones."""
    text = _EXCELS_SETTING.sub("", text.rstrip("\0") + "\n")
    return text[: text.index("\n", len(text.rstrip(",;\t \n"))) + 1]


def a_pair_to_a_line(text: str) -> str:
    """Quizlet can put a whole set on one line, with a semicolon after each pair."""
    pairs = text.strip().removesuffix(";").split(";")
    is_set = len(pairs) >= _FEWEST_PAIRS and all(re.search("[,\t]", pair) for pair in pairs)
    return text.replace(";", "\n") if is_set and "\n" not in text.strip() else text


def separator_of_rows(text: str, has_header: bool) -> str:
    """The separator of a file whose header, if it has one, is a single cell and so shows none.

    Nobody types a tab into a sentence. A comma or a semicolon is taken for punctuation, unless
    most lines have one with no space after it, or there is no header and nearly all have one.
    """
    lines = [line for line in text.split("\n", 200)[:200] if line.strip()]
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    if re.search(r"\S *\t", text):
        return "\t"
    for separator in ";|,":
        # Under a lone heading, 3,5 is a number.
        unspaced = rf"(?!\d+,\d+$).*[{separator}](?! )" if has_header else rf".*[{separator}](?! )"
        if 2 * sum(bool(re.match(unspaced, line)) for line in bare) > len(lines):
            return separator
        pairs = sum(line.count(separator) == 1 for line in bare)
        if not has_header and pairs >= max(_FEWEST_PAIRS, 0.8 * len(lines)):
            return separator
    return WHOLE_LINES


def rejoin_pairs(parted: Sheet) -> None:
    """Quizlet quotes nothing. Of a line's commas, only the one between the sides has no space."""
    for line in parted.lines.values() if parted.separator == "," else ():
        sides = re.split(",(?! )", ",".join(map(line.text, range(line.width))))
        if line.width > 2 and len(sides) == 2 and all(sides):
            line.cells, line.width = dict(enumerate(map(Cell, sides))), 2


def overflows(line: Line, header: Line) -> bool:
    """Whether a line has more cells than its header.

    An empty cell too many is harmless, unless a sentence seems to have been cut at a comma.
    """

    def is_spaced(one: Line) -> bool:
        return any(column and cell.text.startswith(" ") for column, cell in one.cells.items())

    return line.width > header.width and (
        max(line.cells, default=0) >= header.width or (is_spaced(line) and not is_spaced(header))
    )


def doubts(parted: Sheet, header: Line, places: set[int]) -> Iterator[tuple[int, str]]:
    """Rows that may be several rows, or a part of one. `places` are the columns that are read."""
    lines = [line for line in parted.in_order() if line.number > header.number]
    are_wide = 4 * sum(line.width > 1 for line in lines) >= 3 * len(lines)
    for line in lines if parted.separator else ():
        for place, cell in line.cells.items():
            swallowed = cell.text.strip().partition("\n")[2]
            if swallowed and (parted.separator in swallowed or place not in places):
                note = tr(
                    "a cell in quotes runs on over more lines ({lines!r}). If those are rows of "
                    "their own, remove the quotes.",
                    lines=swallowed[:60],
                )
                yield line.number, note
        if header.width == 1 and len(line.cells) > 1:
            yield line.number, tr("its second cell is left out, as it has no heading. Give it one.")
        if line.width == 1 and (note := _of_a_lone_cell(line, header, parted.separator, are_wide)):
            yield line.number, note


def _of_a_lone_cell(line: Line, header: Line, separator: str, are_others_wide: bool) -> str:
    text = line.text(0)[: grid.LONGEST_CELL]
    if other := _other_separator(text, header, separator):
        return tr(
            "it is read as one cell, as the header is parted by {usual!r} and this row by "
            "{other!r}. Use one of them.",
            usual=separator,
            other=other,
        )
    if are_others_wide:
        return tr(
            "it has one cell, where the others have more. If it is the rest of the row above, "
            "join the two."
        )
    if separator == WHOLE_LINES and _SEVERAL_THINGS.search(text):
        return tr(
            "{text!r} is read as one text. Give each card a line of its own, and put a tab "
            "before an answer.",
            text=text[:40],
        )
    return ""


def _other_separator(text: str, header: Line, usual: str) -> str:
    """The one that would give this text as many cells as the header has."""
    for other in SEPARATORS.replace(usual, "") if header.width > 1 else ():
        if text.count(other) == header.width - 1 and (other == "\t" or f"{other} " not in text):
            return other
    return ""


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str], str]]:
    """The number, cells and fault of each line that holds anything.

    The csv module would drop the quotes from `"Moo" twice`, and let a quote that is never closed
    swallow the rest of the file.
    """
    end = f"{separator}\n"
    cell_pattern = re.compile(
        rf'(?:[ \xa0]*+"(?P<quoted>(?:[^"]++|"")*+)"[ \xa0]*+'
        rf"| *+“(?P<curly>[^“”{end}]*+[{separator}][^“”\n]*+)” *+"
        rf"|(?P<bare>[^{end}]*+))(?P<end>[{end}])"
    )
    number, cells, fault = 1, [], ""
    for count, match in enumerate(cell_pattern.finditer(text)):
        bare = match["bare"] or ""
        if bare.lstrip().startswith('"') and bare.count('"') == 1:
            fault = tr('a cell opens a quote (") and does not close it. Close it or remove it.')
        cells.append((match["quoted"] or "").replace('""', '"') or match["curly"] or bare)
        if count > grid.MOST_CELLS:
            raise Unreadable(grid.TOO_MANY_CELLS)
        if match["end"] == "\n":
            if "".join(cells).strip():
                yield number, cells, fault
            if number > grid.LAST_ROW:
                raise Unreadable(grid.TOO_LONG)
            number, cells, fault = number + 1, [], ""
