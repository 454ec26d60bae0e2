// Makes and finds elements. Strings become text nodes and never markup, so text from a log stays text.

/** @typedef {Node | string | null | false | undefined} Child  Those that are null, false or undefined are left out. */

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties @param {Child[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/** @param {string} label @param {() => void} onclick */
export const button = (label, onclick, className = "") => make("button", { type: "button", className, onclick }, label);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a menu or a text area. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  form.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
}

/**
 * A table that scrolls sideways, by keyboard too.
 * @param {string} label @param {Child[][]} headings @param {(string | null)[][]} rows
 */
export function table(label, headings, rows) {
  /** @param {string | null} text */
  const cell = (text) => (text === null ? make("td", { className: "quiet" }, "NULL") : make("td", {}, text));
  return make(
    "div",
    { className: "scroll", tabIndex: 0, role: "region", ariaLabel: label },
    make(
      "table",
      {},
      make("thead", {}, make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, ...heading)))),
      make("tbody", {}, ...rows.map((row) => make("tr", {}, ...row.map(cell)))),
    ),
  );
}

/** @param {"good" | "doubt" | "bad"} tone @param {Child[]} children */
export const notice = (tone, ...children) => make("div", { className: `notice ${tone}` }, ...children);

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
