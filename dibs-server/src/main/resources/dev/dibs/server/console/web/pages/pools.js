// Pools of seats or coupons, and their units.
import { get, path } from "../parts/api.js";
import { number, words } from "../parts/format.js";
import { liveView } from "../parts/live.js";
import {
  editSettings,
  pauseButton,
  POOL_SETTINGS,
  saleBadge,
  settingsList,
} from "../parts/sale.js";
import { column, figure, pagedTable } from "../parts/table.js";
import { badge, bar, button, card, heading, linkTo, named, tiles } from "../parts/widgets.js";

const TONES = { free: "good", held: "warn", sold: "plain" };

const poolUrl = (name) => path`/v1/pools/${name}`;

export const POOL_COLUMNS = [
  column("Pool", ({ pool }) => linkTo("pools", pool), "lead"),
  column("State", saleBadge),
  column(
    "Taken and free",
    ({ total, free }) => bar({ taken: total - free, free }),
    "gauge",
  ),
  figure("Available", "available"),
  figure("Units", "total"),
  column("Sale", ({ pool, paused }) => pauseButton(poolUrl(pool), pool, paused), "tools"),
];

const UNIT_COLUMNS = [
  column("Unit", ({ unit }) => named(unit), "lead"),
  column("State", ({ state }) => badge(TONES[state], words(state))),
  column("Order", ({ orderId }) => orderId && linkTo("orders", orderId)),
];

export function poolsPage({ signal }) {
  const whenEmpty = "There are no pools. A pool holds named units, such as seats or coupons.";
  return [
    heading("Pools"),
    card(null, pagedTable(signal, { url: "/v1/pools", columns: POOL_COLUMNS, whenEmpty })),
  ];
}

export function poolPage({ name, signal }) {
  const url = poolUrl(name);
  return [
    liveView(signal, async () => {
      const pool = await get(url);
      return [
        heading(
          [named(pool.pool), saleBadge(pool)],
          pauseButton(url, pool.pool, pool.paused),
          button("Settings", () => editSettings(url, pool.pool, pool, POOL_SETTINGS)),
        ),
        tiles(
          ["Available", number(pool.available)],
          ["Held or sold", number(pool.total - pool.free)],
          ["Units", number(pool.total)],
        ),
        card(null, settingsList(pool, POOL_SETTINGS)),
      ];
    }),
    card(
      "Units",
      pagedTable(signal, { url: `${url}/units`, columns: UNIT_COLUMNS, whenEmpty: "It has none." }),
    ),
  ];
}
