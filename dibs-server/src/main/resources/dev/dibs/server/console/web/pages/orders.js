// Looks up an order by its id, or the orders of a buyer.
import { get, path, withQuery } from "../parts/api.js";
import { h } from "../parts/dom.js";
import { moment, number, words } from "../parts/format.js";
import { liveView } from "../parts/live.js";
import { column, figure, pagedTable, table } from "../parts/table.js";
import { badge, card, facts, finder, heading, linkTo, named } from "../parts/widgets.js";

const LINES_IN_A_ROW = 3;
const TONES = { held: "warn", confirmed: "good", cancelled: "plain", expired: "plain" };

const stateBadge = ({ state }) => badge(TONES[state], words(state));
const ordersOf = (buyer) => withQuery("#/orders", { buyer });
const buyerLink = ({ buyer }) => (buyer ? h("a", { href: ordersOf(buyer) }, named(buyer)) : "–");

export function goodsLink({ sku, pool, calendar, from, to }) {
  if (calendar) return h("span", {}, named(calendar), ` from ${from} to ${to}`);
  return sku ? linkTo("items", sku) : linkTo("pools", pool);
}

export const ORDER_COLUMNS = [
  column("Order", ({ id }) => linkTo("orders", id), "lead"),
  column("State", stateBadge),
  column("Buyer", buyerLink),
  column("Lines", ({ lines }) => [
    lines
      .slice(0, LINES_IN_A_ROW)
      .map((line) => h("div", {}, `${number(line.quantity)} × `, goodsLink(line))),
    lines.length > LINES_IN_A_ROW && `and ${lines.length - LINES_IN_A_ROW} more`,
  ]),
  column("Placed", ({ placedAt }) => moment(placedAt), "time"),
  column("Hold ends", ({ expiresAt }) => moment(expiresAt), "time"),
];

const LINE_COLUMNS = [
  column(
    "Item, pool or calendar",
    (line) => [goodsLink(line), h("div", { class: "chips" }, line.units?.map(named))],
    "lead",
  ),
  figure("Quantity", "quantity"),
  figure("Shipped", "shipped"),
  figure("Refunded", "refunded"),
  figure("Returned", "returned"),
];

function finders(id, buyer) {
  return heading(
    "Orders",
    finder("Order id", id, (text) => (location.hash = path`#/orders/${text}`)),
    finder("Buyer", buyer, (text) => (location.hash = ordersOf(text))),
  );
}

export function ordersPage({ query, signal }) {
  const buyer = query.get("buyer");
  return [
    finders(null, buyer),
    card(
      buyer ? ["Orders of ", named(buyer)] : "All orders, by id",
      pagedTable(signal, {
        url: "/v1/orders",
        query: { buyer },
        columns: ORDER_COLUMNS,
        whenEmpty: "There are none.",
      }),
    ),
  ];
}

export function orderPage({ name, signal }) {
  return [
    finders(name, null),
    liveView(signal, async () => {
      const order = await get(path`/v1/orders/${name}`);
      return [
        card(
          [named(order.id), stateBadge(order)],
          facts(
            ["Buyer", buyerLink(order)],
            ["Placed", moment(order.placedAt)],
            ["Hold ends", moment(order.expiresAt)],
            ["Version", number(order.version)],
          ),
        ),
        card("Lines", table(LINE_COLUMNS, order.lines, "It has none.")),
      ];
    }),
  ];
}
