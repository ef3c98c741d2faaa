// All items, with a search by the start of the sku.
import { withQuery } from "../parts/api.js";
import { h } from "../parts/dom.js";
import { availability, pauseButton, saleBadge } from "../parts/sale.js";
import { column, figure, pagedTable } from "../parts/table.js";
import { bar, button, card, finder, heading, linkTo, named } from "../parts/widgets.js";
import { createItem, itemUrl } from "./item-forms.js";

export const ITEM_COLUMNS = [
  column("Item", ({ sku }) => linkTo("items", sku), "lead"),
  column("State", saleBadge),
  column(
    "Sold, held and available",
    (item) => bar({ sold: item.sold, held: item.held, free: item.available }),
    "gauge",
  ),
  column("Available", availability, "figure"),
  figure("Held", "held"),
  figure("Sold", "sold"),
  figure("On hand", "onHand"),
  column("Sale", ({ sku, paused }) => pauseButton(itemUrl(sku), sku, paused), "tools"),
];

export function itemsPage({ query, signal }) {
  const prefix = query.get("prefix");
  const search = (text) => (location.hash = withQuery("#/items", { prefix: text }));
  return [
    heading(
      "Items",
      finder("SKU starts with", prefix, search),
      button("New item", createItem, { class: "primary" }),
    ),
    card(
      null,
      pagedTable(signal, {
        url: "/v1/items",
        query: { prefix },
        columns: ITEM_COLUMNS,
        whenEmpty: prefix
          ? ["No sku starts with “", named(prefix), "”. Letter case counts."]
          : [
              "There are no items yet. Create one, or ",
              h("a", { href: "#/csv" }, "import a file"),
              ".",
            ],
      }),
    ),
  ];
}
