"""The class report, for the page."""

import io
import json
import zipfile
from collections.abc import Mapping

from host_tools.common.errors import UserError
from host_tools.common.messages import tr
from host_tools.device import archive
from host_tools.report import layout
from host_tools.report.sources import Sources
from host_tools.report.tally import Row, tally
from host_tools.studio.opening import Buffer

LIMIT_BYTES = archive.ZIP_LIMIT_BYTES
_MOST_BARS = 12


class Report:
    def __init__(self, release_zip: Buffer) -> None:
        """The release's decks have the words of the built-in cards."""
        with zipfile.ZipFile(io.BytesIO(release_zip.to_bytes())) as file:
            release = {f"/{member}": file.read(member) for member in file.namelist()}
        self._sources = Sources(release)
        self._problems: list[str] = []
        self._report: Row = {}

    def add(self, name: str, file: Buffer) -> None:
        try:
            self._sources.add_file(name, file.to_bytes())
        except UserError as error:
            self._problems += str(error).splitlines()

    def add_folder(self, name: str, files: Mapping[str, Buffer]) -> None:
        before = len(self._sources.backups), len(self._sources.records)
        try:
            self._sources.add_folder(name, {path: files[path].to_bytes() for path in files})
            if before == (len(self._sources.backups), len(self._sources.records)):
                raise UserError(tr("{folder}: holds no backup.", folder=name))
        except UserError as error:
            self._problems += str(error).splitlines()

    def page(self) -> str:
        """With any problem there are no figures, as they would pass for the whole class's."""
        if not self._problems:
            try:
                self._report = tally(self._sources)
            except UserError as error:
                self._problems += str(error).splitlines()
        if self._problems:
            return json.dumps({"problems": self._problems})
        return json.dumps(
            {
                "summary": layout.summary(self._report),
                "notes": self._report["notes"],
                "charts": [chart for chart in self._charts() if chart["bars"]],
                "sections": [
                    {"title": title, "rows": layout.filled_columns(rows)}
                    for _, title, rows in layout.sections(self._report)
                ],
            }
        )

    def workbook_file(self) -> bytes:
        from host_tools.report.workbook import workbook  # openpyxl is slow to import.

        return workbook(self._report)

    def _charts(self) -> list[Row]:
        """Each bar has a count for each of the chart's series."""
        causes = layout.causes_in(self._report)
        hardest = [
            {"label": row["text"], "counts": [row[cause] for cause in causes]}
            for row in self._report["hardest"][:_MOST_BARS]
        ]
        missed = [
            {"label": row["prompt"], "counts": [row["missed"]]}
            for row in self._report["most_missed"][:_MOST_BARS]
        ]
        return [
            {
                "title": tr("Mistakes, by what was due"),
                "series": [*causes.values()],
                "bars": hardest,
            },
            {"title": tr("Most missed"), "series": [tr("Missed")], "bars": missed},
        ]
