// Imports stock from a file, always after a preview, and exports it.
import { json, request, withQuery } from "../parts/api.js";
import { h } from "../parts/dom.js";
import { field, WHOLE } from "../parts/form.js";
import { counted, number, words } from "../parts/format.js";
import { column, figure, table } from "../parts/table.js";
import {
  actions,
  badge,
  card,
  explain,
  facts,
  heading,
  jobButton,
  named,
  notice,
} from "../parts/widgets.js";

const MODES = {
  mark: [
    "A count at the file's marks",
    "For an edited export. Only edited cells apply, and what has moved since is applied on top.",
  ],
  asOf: ["A count taken at one time", "What has moved since that time is applied on top."],
  add: ["A delivery", "It is added to what is on hand. The same file adds only once."],
  overwrite: ["The shelf right now", "It replaces what is on hand, whatever has moved since."],
};
const ENCODINGS = ["UTF-8", "UTF-16", "windows-1252", "EUC-KR", "Shift_JIS", "GB18030"];
const RUN_AGAIN =
  "Some rows may have been applied. Import the same file again, with the same choices, to go on: " +
  "no row applies twice.";

const line = column("Line", (row) => number(row.line));
const ERRORS = [line, column("What is wrong", ({ message }) => named(message), "lead")];
const CHANGES = [
  line,
  column("Item", ({ sku }) => named(sku), "lead"),
  column("Effect", ({ effect }) => badge(effect === "created" ? "good" : "warn", words(effect))),
  figure("In the file", "quantity"),
  figure("On hand before", "before"),
  figure("After", "after"),
];

export function csvPage() {
  const output = h("div", { role: "status" });
  const exported = h("div", { role: "status" });
  return [
    heading("CSV", jobButton("Export all items", exported, exportItems)),
    exported,
    card("Import", importForm(output)),
    output,
  ];
}

async function exportItems() {
  const file = await request("/v1/export", {}, (response) => response.blob());
  const href = URL.createObjectURL(file);
  h("a", { href, download: "stock.csv" }).click();
  URL.revokeObjectURL(href);
  return notice(
    "good",
    "Exported as stock.csv. Edit on_hand, leave mark as it is, and import it here.",
  );
}

function importForm(output) {
  const choice = ([value, [label, hint]]) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "radio", name: "mode", value, checked: value === "mark" }),
      h("span", {}, label, h("small", {}, hint)),
    );
  const countedAt = field("Counted at", {
    name: "asOf",
    type: "datetime-local",
    step: 1,
    required: true,
  });
  const delivery = field(
    "Delivery number",
    { name: "delivery", ...WHOLE, value: "1", required: true },
    "2 for a second delivery with the very same file, and so on. Each number adds only once.",
  );
  let edition = 0;

  function onchange() {
    edition++;
    output.replaceChildren();
    countedAt.hidden = countedAt.control.disabled = form.elements.mode.value !== "asOf";
    delivery.hidden = delivery.control.disabled = form.elements.mode.value !== "add";
  }

  /** Else a browser keeps the old contents when the same file is chosen again. */
  function forgetFile({ target }) {
    target.value = "";
    onchange();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const previewed = ++edition;
    const { file, mode, asOf, delivery, encoding } = Object.fromEntries(new FormData(form));
    const query = {
      encoding,
      add: mode === "add",
      delivery: delivery?.trim(),
      overwrite: mode === "overwrite",
      asOf: asOf && new Date(asOf).toISOString(),
    };
    output.replaceChildren(h("p", { class: "empty" }, "Checking the file…"));
    const shown = await preview(file, query, output);
    // A preview must never stand beside a file or an option that it was not made from.
    if (previewed === edition) output.replaceChildren(shown);
  }

  const form = h(
    "form",
    { class: "stack", onchange, onsubmit },
    h(
      "div",
      { class: "pairs" },
      field(
        "File",
        {
          name: "file",
          type: "file",
          accept: ".csv,.tsv,.txt",
          required: true,
          onclick: forgetFile,
        },
        "It needs the columns sku and on_hand.",
      ),
      h(
        "label",
        { class: "field" },
        h("span", {}, "Encoding"),
        h(
          "select",
          { name: "encoding" },
          ENCODINGS.map((name) => h("option", {}, name)),
        ),
      ),
    ),
    h(
      "fieldset",
      { class: "pairs" },
      h("legend", {}, "For an item that exists, the figure is"),
      Object.entries(MODES).map(choice),
    ),
    countedAt,
    delivery,
    actions(h("button", { class: "primary" }, "Preview")),
  );
  onchange();
  return form;
}

async function preview(file, query, output) {
  // A copy, so that what is imported is what was previewed even if the file is saved again.
  const body = await file.arrayBuffer().then(
    (bytes) => new Blob([bytes]),
    () => null,
  );
  if (!body)
    return notice("bad", "The file has changed or gone since it was chosen. Choose it again.");
  const upload = (dryRun) =>
    json(withQuery("/v1/imports", { ...query, dryRun }), { method: "POST", body });
  const apply = () =>
    upload(false).then(
      (report) => card("Imported", summary(report)),
      (problem) =>
        refusal(problem, ["away", "outcome_unknown"].includes(problem.code) ? RUN_AGAIN : ""),
    );
  try {
    const report = await upload(true);
    const changes = report.created + report.changed;
    return card(
      ["Preview", h("small", {}, "nothing has been written")],
      h(
        "div",
        { class: "stack" },
        summary(report),
        query.add &&
          Number(query.delivery) <= report.timesImported &&
          notice(
            "warn",
            `Delivery ${query.delivery} has been added. A new one with this file is number ${report.timesImported + 1}.`,
          ),
        changes > 0 &&
          actions(
            jobButton(`Import ${counted(changes, "change")}`, output, apply, { class: "primary" }),
          ),
        table(CHANGES, report.preview, "This file would change nothing."),
        changes > report.preview.length &&
          h("p", { class: "muted" }, `These are the first ${report.preview.length}.`),
      ),
    );
  } catch (problem) {
    return refusal(problem);
  }
}

function summary({ rows, created, changed, unchanged, skipped, ignoredColumns }) {
  return [
    facts(
      ["Rows", number(rows)],
      ["Created", number(created)],
      ["Changed", number(changed)],
      ["Unchanged", number(unchanged)],
      ["Imported before", number(skipped)],
    ),
    ignoredColumns.length > 0 &&
      notice("warn", "Ignored columns: ", named(ignoredColumns.join(", "))),
  ];
}

function refusal(problem, advice) {
  return problem.errors
    ? card(
        `${counted(problem.errorCount, "bad row")}, so nothing was written`,
        table(ERRORS, problem.errors),
      )
    : explain(problem, advice);
}
