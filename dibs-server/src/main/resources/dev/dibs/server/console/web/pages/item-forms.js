// The forms that change an item's stock.
import { path, Problem } from "../parts/api.js";
import { field, openForm, SIGNED, WHOLE } from "../parts/form.js";
import { number } from "../parts/format.js";
import { named } from "../parts/widgets.js";

const OVERTAKEN =
  "someone has counted this item, or created it anew, since the form was opened. " +
  "If its figure is still wrong, open Count again and then count the shelf again";

export const itemUrl = (sku) => path`/v1/items/${sku}`;

const onHandField = (label) => field(label, { name: "onHand", ...WHOLE, required: true });
const nowOnHand = (item) => [named(item.sku), ` has ${number(item.onHand)} on hand`];

export function createItem() {
  openForm({
    title: "New item",
    fields: [
      field("SKU", { name: "sku", required: true, pattern: "(?!\\s*\\.{0,2}\\s*$).*" }),
      onHandField("On hand"),
    ],
    verb: "Create",
    async submit({ sku, onHand }, write) {
      const item = await write("PUT", itemUrl(sku.trim()), { onHand: Number(onHand) });
      location.hash = path`#/items/${item.sku}`;
      return nowOnHand(item);
    },
  });
}

export function adjustItem({ sku }) {
  openForm({
    title: ["Adjust ", named(sku)],
    fields: [
      field(
        "Change",
        { name: "delta", ...SIGNED, required: true },
        "50 for a delivery, -2 for breakage.",
      ),
      field("Reason", { name: "reason" }, "Optional. It is kept in the history."),
    ],
    verb: "Adjust",
    async submit({ delta, reason }, write) {
      const body = { delta: Number(delta), reason: reason.trim() || undefined };
      return nowOnHand(await write("POST", `${itemUrl(sku)}/adjustments`, body));
    },
  });
}

export function countItem(seen) {
  openForm({
    title: ["Count ", named(seen.sku)],
    intro:
      `Dibs expects ${number(seen.onHand)} on the shelf, including what is held or not yet shipped. ` +
      "What is shipped, returned or adjusted while this form is open is applied on top.",
    fields: [onHandField("Counted")],
    verb: "Record the count",
    async submit({ onHand }, write) {
      const body = { onHand: Number(onHand), mark: seen.mark };
      try {
        return nowOnHand(await write("POST", `${itemUrl(seen.sku)}/counts`, body));
      } catch (problem) {
        throw problem.code === "stale_count" ? new Problem({ detail: OVERTAKEN }) : problem;
      }
    },
  });
}

export function deleteItem({ sku, onHand, etag }) {
  openForm({
    title: ["Delete ", named(sku)],
    intro: `It has ${number(onHand)} on hand. This is refused if the item changes meanwhile, or is held or not yet shipped.`,
    verb: "Delete the item",
    danger: true,
    async submit(_, write) {
      await write("DELETE", itemUrl(sku), undefined, { "If-Match": etag });
      location.hash = "#/items";
      return ["Deleted ", named(sku)];
    },
  });
}
