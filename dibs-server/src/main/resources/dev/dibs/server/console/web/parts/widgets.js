// Small pieces that all pages are made of.
import { path, Problem } from "./api.js";
import { h, svg } from "./dom.js";
import { capital, number } from "./format.js";

const TOAST_MILLIS = 5_000;
let toastTimer;

/** A user's text, set apart so that its spaces and direction cannot disturb what is around it. */
export const named = (text) => h("bdi", {}, text);

export const linkTo = (section, name) => h("a", { href: path`#/${section}/${name}` }, named(name));
export const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);
export const notice = (tone, ...content) => h("div", { class: `notice ${tone}` }, content);
export const actions = (...buttons) => h("div", { class: "actions" }, buttons);

export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

export function heading(title, ...tools) {
  return h("div", { class: "heading" }, h("h1", {}, title), actions(tools));
}

export function card(title, ...content) {
  return h("section", { class: "card" }, title && h("h2", {}, title), content);
}

/** Large figures in a row. Each is a label, a value and perhaps a tone. */
export const tiles = (...entries) => definitions("tiles", entries);

/** The same in small print. */
export const facts = (...entries) => definitions("facts", entries);

function definitions(kind, entries) {
  const entry = ([label, value, tone]) =>
    h("div", { class: tone }, h("dt", {}, label), h("dd", {}, value));
  return h("dl", { class: kind }, entries.map(entry));
}

/** Shows how a whole is split. `parts` has an amount for sold, held, taken or free. */
export function bar(parts) {
  const entries = Object.entries(parts);
  const total = entries.reduce((sum, [, amount]) => sum + amount, 0) || 1;
  let before = 0;
  const pieces = entries.map(([kind, amount]) => {
    const x = `${(100 * before) / total}%`;
    before += amount;
    return svg("rect", { class: kind, x, width: `${(100 * amount) / total}%`, height: "100%" });
  });
  const label = entries.map(([kind, amount]) => `${number(amount)} ${kind}`).join(", ");
  return svg("svg", { class: "bar", role: "img" }, svg("title", {}, label), pieces);
}

/** A labelled search box that calls `find` with its text on Enter. */
export function finder(label, value, find) {
  const input = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    value,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    find(input.value.trim());
  };
  return h("form", { role: "search", onsubmit }, input, h("button", {}, "Find"));
}

/** Says what went wrong, and what the reader can do about it. */
export function explain(problem, advice = "") {
  if (!(problem instanceof Problem)) {
    reportError(problem);
    return notice("bad", `The console met a fault: ${problem.message}`);
  }
  if (problem.code === "unauthorized") {
    return notice("warn", "This needs a token.");
  }
  const scope = problem.code === "forbidden" ? " Give another with the Token button." : "";
  return notice("bad", `${capital(problem.detail)}.${scope} ${advice}`);
}

export function toast(...content) {
  const place = document.querySelector("#toast");
  place.replaceChildren(h("div", {}, content));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), TOAST_MILLIS);
}

/** A button for a long job. It is off while the job runs, and shows the outcome in `output`. */
export function jobButton(text, output, job, attributes) {
  const run = async ({ currentTarget }) => {
    if (currentTarget.ariaDisabled) return;
    currentTarget.ariaDisabled = "true";
    try {
      output.replaceChildren(h("p", { class: "empty" }, "Working…"));
      output.replaceChildren(await job());
    } catch (problem) {
      output.replaceChildren(explain(problem));
    } finally {
      currentTarget.ariaDisabled = null;
    }
  };
  return button(text, run, attributes);
}
