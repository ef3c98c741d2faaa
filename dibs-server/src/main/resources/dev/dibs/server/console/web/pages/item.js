// One item: its figures, settings, holds and history.
import { get } from "../parts/api.js";
import { moment, number, signed, words } from "../parts/format.js";
import { liveView } from "../parts/live.js";
import {
  availability,
  editSettings,
  ITEM_SETTINGS,
  pauseButton,
  saleBadge,
  settingsList,
} from "../parts/sale.js";
import { column, figure, pagedTable } from "../parts/table.js";
import { button, card, heading, linkTo, named, tiles } from "../parts/widgets.js";
import { adjustItem, countItem, deleteItem, itemUrl } from "./item-forms.js";
import { ORDER_COLUMNS } from "./orders.js";

const change = (title, key) => figure(title, key, (delta) => (delta === 0 ? null : signed(delta)));

const HISTORY_COLUMNS = [
  column("Time", ({ at }) => moment(at), "time"),
  column("Change", ({ type }) => words(type)),
  column(
    "Order or reason",
    ({ orderId, reason }) => (orderId ? linkTo("orders", orderId) : reason && named(reason)),
    "lead",
  ),
  change("On hand", "onHandDelta"),
  change("Held", "heldDelta"),
  change("To ship", "committedDelta"),
  change("Sold", "soldDelta"),
];

export function itemPage({ name, signal }) {
  const url = itemUrl(name);
  return [
    liveView(signal, async () => summary(url, await get(url))),
    card(
      "Live holds",
      pagedTable(signal, {
        url: `${url}/holds`,
        columns: ORDER_COLUMNS,
        whenEmpty: "It is in nobody's cart.",
      }),
    ),
    card(
      "History",
      pagedTable(signal, {
        url: `${url}/history`,
        query: { order: "newest" },
        columns: HISTORY_COLUMNS,
        whenEmpty: "Nothing has happened yet.",
      }),
    ),
  ];
}

function summary(url, item) {
  return [
    heading(
      [named(item.sku), saleBadge(item)],
      button("Adjust", () => adjustItem(item), { class: "primary" }),
      button("Count", () => countItem(item)),
      pauseButton(url, item.sku, item.paused),
      button("Settings", () => editSettings(url, item.sku, item, ITEM_SETTINGS)),
      button("Delete", () => deleteItem(item)),
    ),
    tiles(
      ["Available", availability(item)],
      ["Held", number(item.held)],
      ["To ship", number(item.committed)],
      ["Sold", number(item.sold)],
      ["On hand", number(item.onHand)],
      ["Shortfall", number(item.shortfall), item.shortfall > 0 && "bad"],
    ),
    card(null, settingsList(item, ITEM_SETTINGS)),
  ];
}
