// The forms that change an item's stock.
import { get, path, Problem } from "../parts/api.js";
import { field, openForm, SIGNED, WHOLE } from "../parts/form.js";
import { number } from "../parts/format.js";
import { named } from "../parts/widgets.js";

const COUNT_TRIES = 50;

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
  const url = itemUrl(seen.sku);
  let { etag } = seen;
  openForm({
    title: ["Count ", named(seen.sku)],
    intro:
      `Dibs expects ${number(seen.onHand)} on the shelf, including what is held or not yet shipped. ` +
      "What is shipped, returned or adjusted while this form is open is applied on top.",
    fields: [onHandField("Counted")],
    verb: "Record the count",
    async submit({ onHand }, write) {
      // A mark does not protect another count, so this one is sent under a tag that shows none.
      // After a lost answer the tag stays, which makes the next try the same request.
      const body = { onHand: Number(onHand), mark: seen.mark };
      for (let tries = 0; tries < COUNT_TRIES; tries++) {
        try {
          return nowOnHand(await write("POST", `${url}/counts`, body, { "If-Match": etag }));
        } catch (problem) {
          if (problem.code !== "version_conflict") throw problem;
        }
        const item = await get(url);
        // Only a count moves onHand without the mark.
        if (item.onHand - item.mark !== seen.onHand - seen.mark) {
          throw new Problem({
            detail:
              "someone has counted this item since the form was opened. Close it and check the figures",
          });
        }
        etag = item.etag;
      }
      throw new Problem({
        detail: "the item changes too fast to be counted. Send it again, or pause its sale first",
      });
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
