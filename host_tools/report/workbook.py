"""The report as a workbook, with charts of the hardest cards and the answers missed most."""

import io
from collections.abc import Sequence
from typing import Any

import openpyxl
from openpyxl.chart import BarChart, Reference
from openpyxl.chart.data_source import AxDataSource, StrRef
from openpyxl.chart.title import title_maker
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from host_tools.common.messages import tr
from host_tools.common.new_table import for_workbook
from host_tools.report import layout

_MOST_BARS = 12
_FIRST_CAUSE_COLUMN = 5
_TOTAL_COLUMN = 3  # Of mistakes, or of misses.
_CAUSE_COLOURS = ("E69F00", "0072B2", "BBBBBB")  # These stay apart in grey, and to any eye.
_WIDEST_COLUMN = 40
_LONGEST_TITLE = 31  # Of a sheet, in Excel.
_LEFT = Alignment(horizontal="left")


def workbook(report: dict[str, Any]) -> bytes:
    book = openpyxl.Workbook()
    hardest, summary = book.worksheets[0], layout.summary(report)
    hardest.title = tr("Hardest")
    _fill(hardest, layout.hardest_rows(report))
    causes = range(_FIRST_CAUSE_COLUMN, _FIRST_CAUSE_COLUMN + len(layout.causes_in(report)))
    _illustrate(hardest, summary, tr("Mistakes, by what was due"), causes)
    _fill(book.create_sheet(tr("Tables")), layout.game_rows(report))
    for key, title, rows in layout.sections(report):
        if key not in ("hardest", "games"):
            _fill(sheet := book.create_sheet(title[:_LONGEST_TITLE]), rows)
        if key == "missed":
            _illustrate(sheet, summary, title, [_TOTAL_COLUMN])
            if not report["hardest"]:
                book.move_sheet(sheet, -book.index(sheet))
                hardest.sheet_view.tabSelected = False
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _fill(sheet: Worksheet, rows: layout.Rows) -> None:
    for column, values in enumerate(zip(*rows, strict=True), 1):
        longest = max(len(str(value)) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(longest + 3, _WIDEST_COLUMN)
        for row, value in enumerate(values, 1):
            cell = sheet.cell(row, column, value)
            cell.alignment = _LEFT
            if isinstance(value, str):
                # Users' text must not become a formula or an error.
                cell.value = for_workbook(value)
                cell.data_type, cell.quotePrefix = "s", True
            if row == 1:
                cell.font = Font("Calibri", 11, bold=True)
                cell.fill = PatternFill("solid", fgColor="DDE6F0")
    sheet.freeze_panes = "A2"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _illustrate(sheet: Worksheet, summary: list[str], heading: str, bars: Sequence[int]) -> None:
    """Puts the summary beside the rows, and under it a chart of the columns `bars`."""
    last_row, beside = min(sheet.max_row, 1 + _MOST_BARS), sheet.max_column + 2
    for row, line in enumerate(summary, 1):
        sheet.cell(row, beside, line)
    if last_row == 1:
        return
    chart = BarChart(barDir="bar", grouping="stacked", overlap=100, gapWidth=50)
    title = title_maker(heading)
    title.overlay = False  # Excel would otherwise lay it over the bars.
    chart.title = title
    chart.add_data(Reference(sheet, bars[0], 1, bars[-1], last_row), titles_from_data=True)
    for series, colour in zip(chart.series, _CAUSE_COLOURS, strict=False):
        series.cat = AxDataSource(strRef=StrRef(str(Reference(sheet, 1, 2, 1, last_row))))
        series.graphicalProperties.solidFill = colour
    chart.x_axis.scaling.orientation = "maxMin"  # The hardest is at the top.
    chart.x_axis.delete = chart.y_axis.delete = False
    most = int(str(sheet.cell(2, _TOTAL_COLUMN).value))
    chart.y_axis.majorUnit = 1 + most // 10  # There are no half mistakes.
    chart.legend.position = "b"
    chart.width, chart.height = 16, 4 + 0.6 * last_row
    sheet.add_chart(chart, f"{get_column_letter(beside)}{len(summary) + 2}")
