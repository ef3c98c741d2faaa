// The newest events, as they happen.
import { h } from "../parts/dom.js";
import { feedTail } from "../parts/feed.js";
import { moment, signed } from "../parts/format.js";
import { liveView, refresh } from "../parts/live.js";
import { column, table } from "../parts/table.js";
import { badge, button, card, heading, linkTo, named, notice } from "../parts/widgets.js";
import { goodsLink } from "./orders.js";

const MOST_A_SECOND = 1_000;
const MOST_KEPT = 2_000;
const MOST_SHOWN = 100;
const MOST_CHARACTERS = 200;
const MOVEMENTS_IN_A_ROW = 3;
const SECTIONS = { order: "orders", item: "items", pool: "pools" };
const TONES = {
  "order.confirmed": "good",
  "item.back_in_stock": "good",
  "order.expired": "warn",
  "item.low_stock": "warn",
  "item.sold_out": "bad",
  "item.shortfall": "bad",
};

const COLUMNS = [
  column("Time", ({ at }) => moment(at), "time"),
  column("Type", ({ type }) => badge(TONES[type] ?? "plain", type)),
  column("Subject", subjectLink, "lead"),
  column(
    "Details",
    ({ movements, details }) => movements?.map(movement) ?? named(details),
    "lead details",
  ),
];

const readMore = feedTail(MOST_A_SECOND);
let started = null;
let kept = [];

/** Takes the feed's position once, so that the page starts from when the console was opened. */
export function rememberStart() {
  started ??= readMore().catch(() => (started = null));
  return started;
}

export function eventsPage({ signal }) {
  let frozen = false;
  let skipped = false;
  const filter = h("input", {
    type: "search",
    "aria-label": "Filter by type or subject",
    placeholder: "Type or subject",
    oninput: refresh,
  });
  const freeze = button("Freeze", () => {
    frozen = !frozen;
    freeze.textContent = frozen ? "Go on" : "Freeze";
    refresh();
  });
  const view = liveView(signal, async () => {
    await rememberStart();
    if (!frozen) {
      const { events, skips } = await readMore();
      kept = [...events.map(digest).reverse(), ...kept].slice(0, MOST_KEPT);
      skipped ||= skips;
    }
    const wanted = filter.value.trim().normalize();
    const shown = kept.filter(
      ({ type, subject }) => type.includes(wanted) || subject.includes(wanted),
    );
    return [
      h(
        "div",
        {},
        skipped &&
          notice(
            "warn",
            "This is a sample: events came faster than the console reads them, so it skipped ahead. The feed itself has them all.",
          ),
      ),
      card(
        null,
        table(
          COLUMNS,
          shown.slice(0, MOST_SHOWN),
          wanted
            ? "No recent event matches."
            : "Nothing has happened since the console was opened.",
        ),
      ),
    ];
  });
  return [heading("Events", filter, freeze), view];
}

/** Keeps only what is shown, since one event can hold two records of 400 KB. */
function digest({ at, type, subject, data }) {
  const movements = data.movements?.slice(0, MOVEMENTS_IN_A_ROW).map((moved) => ({
    sku: moved.sku,
    pool: moved.pool,
    calendar: moved.calendar,
    from: moved.from,
    to: moved.to,
    changes: changesOf(moved),
  }));
  const text = movements
    ? ""
    : Object.entries(data)
        .map(([key, value]) => `${key} ${JSON.stringify(value)}`)
        .join(", ");
  // A slice of a string would keep the whole of it in memory.
  const details =
    text.length > MOST_CHARACTERS ? [...text.slice(0, MOST_CHARACTERS), "…"].join("") : text;
  return { at, type, subject, movements, details };
}

function changesOf({ sku, pool, calendar, from, to, ...changes }) {
  return Object.entries(changes)
    .filter(([, change]) => change !== 0)
    .map(([key, change]) => `${key} ${Array.isArray(change) ? change.length : signed(change)}`)
    .join(", ");
}

function movement(moved) {
  return h("div", {}, goodsLink(moved), ` ${moved.changes}`);
}

function subjectLink({ type, subject }) {
  const section = SECTIONS[type.split(".")[0]];
  return section ? linkTo(section, subject) : named(subject);
}
