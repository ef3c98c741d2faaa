// What items and pools share: the state of their sale, pausing it, and their settings.
import { h } from "./dom.js";
import { field, openForm, WHOLE } from "./form.js";
import { moment, number } from "./format.js";
import { badge, button, facts, named } from "./widgets.js";

const amount = { input: WHOLE, show: number, parse: Number, print: String };
const text = { show: named, parse: (value) => value.trim(), print: String };
const instant = {
  input: { type: "datetime-local", step: 1 },
  show: moment,
  parse: (value) => new Date(value).toISOString(),
  print(at) {
    const date = new Date(at);
    return new Date(date - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 19);
  },
};

export const POOL_SETTINGS = [
  { name: "perBuyerLimit", label: "Limit per buyer", kind: amount },
  { name: "limitGroup", label: "Limit group", kind: text },
  { name: "opensAt", label: "Opens at", kind: instant },
  { name: "closesAt", label: "Closes at", kind: instant },
];

export const ITEM_SETTINGS = [
  { name: "safetyStock", label: "Safety stock", kind: amount },
  { name: "backorderLimit", label: "Backorder limit", kind: amount },
  { name: "lowStockAt", label: "Low stock at", kind: amount },
  ...POOL_SETTINGS,
];

const UNLIMITED = 1_000_000_000;

export const availability = ({ tracked, available }) =>
  !tracked && available === UNLIMITED ? "No limit" : number(available);

export function saleBadge(goods) {
  if (goods.shortfall > 0) return badge("bad", `Short by ${number(goods.shortfall)}`);
  if (goods.paused) return badge("warn", "Paused");
  if (Date.parse(goods.opensAt) > Date.now()) return badge("plain", "Not open yet");
  if (Date.parse(goods.closesAt) <= Date.now()) return badge("plain", "Closed");
  if (goods.available === 0) return badge("plain", "Sold out");
  if (!goods.onSale) return badge("plain", "Not on sale");
  if (goods.available <= goods.lowStockAt) return badge("warn", "Low stock");
  return badge("good", "On sale");
}

export function pauseButton(url, name, paused) {
  const verb = paused ? "Resume" : "Pause";
  const ask = () =>
    openForm({
      title: [`${verb} the sale of `, named(name)],
      intro: paused
        ? "Buyers can order it again at once."
        : "New orders are refused. What is in a cart can still be paid for.",
      verb: `${verb} the sale`,
      async submit(_, write) {
        await write("PATCH", url, { paused: !paused });
        return [paused ? "Resumed " : "Paused ", named(name)];
      },
    });
  return button(verb, ask, { "aria-label": `${verb} ${name}` });
}

export function settingsList(goods, settings) {
  return facts(
    ...settings.map(({ name, label, kind }) => [
      label,
      goods[name] == null ? "–" : kind.show(goods[name]),
    ]),
  );
}

/** Sends only what was edited, so a form that has been open for long undoes nobody's change. */
export function editSettings(url, name, goods, settings) {
  const fields = settings.map(({ name, label, kind: { input, print } }) =>
    field(label, { name, ...input, value: goods[name] == null ? "" : print(goods[name]) }),
  );
  const before = fields.map((label) => label.control.value);
  openForm({
    title: ["Settings of ", named(name)],
    intro: "An empty field gives the default. Times are in your time zone.",
    fields: h("div", { class: "pairs" }, fields),
    verb: "Save",
    async submit(values, write) {
      const changes = settings
        .filter(({ name }, i) => values[name] !== before[i])
        .map(({ name, kind }) => [name, values[name] === "" ? null : kind.parse(values[name])]);
      if (changes.length === 0) return "Nothing was changed";
      await write("PATCH", url, Object.fromEntries(changes));
      return ["Saved the settings of ", named(name)];
    },
  });
}
