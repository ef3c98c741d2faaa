// Tables, and lists that the server gives a page at a time.
import { get } from "./api.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { liveView, refresh } from "./live.js";
import { actions, button } from "./widgets.js";

const PAGE_SIZE = 25;

/** `kind` is the cells' classes in figures.css. A "lead" takes a line of its own when narrow. */
export const column = (title, cell, kind) => ({ title, cell, kind });

export const figure = (title, key, format = number) =>
  column(title, (row) => format(row[key]), "figure");

export function table(columns, rows, whenEmpty) {
  if (rows.length === 0) {
    return h("p", { class: "empty" }, whenEmpty);
  }
  const head = columns.map(({ title, kind }) => h("th", { class: kind, scope: "col" }, title));
  const cells = (row) =>
    columns.map(({ title, cell, kind }) =>
      h("td", { class: kind, "data-title": title }, cell(row)),
    );
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, head)),
    h(
      "tbody",
      {},
      rows.map((row) => h("tr", {}, cells(row))),
    ),
  );
}

/** A live table of the list at `url`, whose answer holds it under the path's last word. */
export function pagedTable(signal, { url, query, columns, whenEmpty }) {
  let cursors = [null];
  const turnTo = (others) => () => {
    cursors = others;
    refresh();
  };
  return liveView(signal, async () => {
    const shown = cursors;
    const page = await get(url, { ...query, limit: PAGE_SIZE, after: shown.at(-1) });
    const rows = page[url.split("/").at(-1)];
    const first = shown.length === 1;
    const turner = (text, possible, others) =>
      button(text, possible ? turnTo(others) : null, { "aria-disabled": !possible && "true" });
    return [
      table(columns, rows, first && !page.next ? whenEmpty : "Nothing is on this page."),
      (page.next || !first) &&
        h(
          "div",
          { class: "pager" },
          `Page ${shown.length}`,
          actions(
            turner("Previous", !first, shown.slice(0, -1)),
            turner("Next", page.next, [...shown, page.next]),
          ),
        ),
    ];
  });
}
