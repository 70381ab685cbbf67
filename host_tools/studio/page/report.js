// The class report. Its backups stay in this page only, and every name and card goes in as text.

import { fetched } from "../loading.js";
import { language, say } from "../words.js";
import { whyNotLoaded } from "./causes.js";
import { byId, download, make } from "./parts.js";
import { bytesUpTo, imported, valueOf } from "./python.js";
import { remarkItems } from "./table.js";

const MOST_OPEN_ROWS = 20; // A longer table starts folded.
const LONGEST_UNBROKEN = 10; // Such as a date.

let sources = []; // Each has a name, and its `data` or the `files` of a folder.
let report = null; // report.py's Report of them.
let latest = 0;

const calls = () => imported("host_tools.studio.report");

/** Goes to the report, and adds these files to it, and these folders from `readFolder`. */
export async function reportOn(files, folders = []) {
  location.hash = "report";
  byId("report-body").replaceChildren(say("report.working"));
  const { LIMIT_BYTES } = await calls();
  const read = async (file) => ({ name: file.name, data: await bytesUpTo(file, LIMIT_BYTES) });
  const readAll = async ({ name, files }) => {
    const readings = [...files].map(async ([path, file]) => [path, (await read(file)).data]);
    return { name, files: new Map(await Promise.all(readings)) };
  };
  await addToReport(await Promise.all([...files.map(read), ...folders.map(readAll)]));
}

export function addToReport(more) {
  sources = [...sources, ...more];
  return refreshReport();
}

/** Works the report out again, in the page's language. */
export async function refreshReport() {
  const turn = ++latest;
  byId("report-sources")
    .querySelector("ul")
    .replaceChildren(...sources.map(sourceItem));
  byId("report-actions").hidden = true;
  byId("report-remarks").replaceChildren();
  byId("report-body").replaceChildren(sources.length > 0 ? say("report.working") : "");
  if (sources.length === 0) return;
  let python, release;
  try {
    [python, release] = await Promise.all([
      calls(),
      fetched("release.zip").then((file) => file.arrayBuffer()),
    ]);
  } catch (error) {
    return byId("report-body").replaceChildren(await whyNotLoaded(error));
  }
  if (turn !== latest) return;
  report?.destroy();
  report = python.Report(new Uint8Array(release));
  for (const { name, data, files } of sources) {
    if (files) report.add_folder(name, files);
    else report.add(name, data);
  }
  show(JSON.parse(report.page()));
}

function sourceItem(source) {
  const leaveOut = () => {
    sources = sources.filter((other) => other !== source);
    refreshReport();
  };
  const label = `${say("report.leave_out")}: ${source.name}`;
  return make(
    "li",
    {},
    source.name,
    make("button", { title: label, "aria-label": label, onclick: leaveOut }, "×"),
  );
}

function show({ problems = [], notes = [], summary = [], charts = [], sections = [] }) {
  const remarks = [
    ...problems.map((text) => ({ kind: "problem", text })),
    ...notes.map((text) => ({ kind: "note", text })),
  ];
  byId("report-remarks").replaceChildren(...remarkItems(remarks));
  byId("report-actions").hidden = problems.length > 0;
  const lines = summary.map((line) => make("p", {}, line));
  byId("report-body").replaceChildren(...lines, ...charts.map(chartOf), ...sections.map(tableOf));
}

function chartOf({ title, series, bars }) {
  const total = (counts) => counts.reduce((sum, count) => sum + count);
  const most = Math.max(...bars.map(({ counts }) => total(counts)));
  const part = (count, at) => {
    const piece = make("span", { className: `series-${at}`, title: `${series[at]}: ${count}` });
    piece.style.width = `${(90 * count) / most}%`;
    return piece;
  };
  const bar = ({ label, counts }) => [
    make("dt", {}, label),
    make("dd", {}, ...counts.map(part), make("b", {}, total(counts))),
  ];
  const key = series.map((name, at) =>
    make("li", {}, make("span", { className: `series-${at}` }), name),
  );
  return make(
    "figure",
    {},
    make("figcaption", {}, title),
    make("dl", {}, ...bars.flatMap(bar)),
    make("ul", {}, ...key),
  );
}

function tableOf({ title, rows: [headings, ...rows] }) {
  const cellOf = (tag, text) =>
    make(tag, { className: text.length > LONGEST_UNBROKEN ? "" : "unbroken" }, text);
  const line = (tag, cells) =>
    make("tr", {}, ...cells.map((cell) => cellOf(tag, cell.toLocaleString(language))));
  const table = make(
    "table",
    {},
    make("thead", {}, line("th", headings)),
    make("tbody", {}, ...rows.map((cells) => line("td", cells))),
  );
  return make(
    "details",
    { open: rows.length <= MOST_OPEN_ROWS },
    make("summary", {}, title),
    make("div", { tabIndex: 0 }, table),
  );
}

byId("report-open").onclick = () => byId("report-files").click();
byId("report-files").onchange = ({ target }) => {
  reportOn([...target.files]);
  target.value = "";
};
byId("report-save").onclick = () =>
  download(`${say("report.title")}.xlsx`, valueOf(report.workbook_file()));
byId("report-print").onclick = () => print();
