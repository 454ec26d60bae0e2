// The tabs. Each keeps its place, and each visit is an entry in the browser's history.
import { byId } from "./dom.js";

const tabs = [...byId("tabs").querySelectorAll("button")];
const FIRST = tabs[0].value;

let open = FIRST;

/** What to do whenever a tab is opened. @type {Record<string, () => unknown>} */
let fillers = {};

/** Where each tab was left, and by which of its buttons. @type {Map<string, {top: number, exit?: HTMLElement}>} */
const places = new Map();

/** @param {string} name @param {HTMLElement} [exit] */
async function show(name, exit) {
  const isChange = name !== open;
  if (isChange) places.set(open, { top: scrollY, exit });
  open = name;
  for (const tab of tabs) {
    tab.ariaSelected = String(tab.value === name);
    tab.tabIndex = tab.value === name ? 0 : -1;
    byId(`${tab.value}-panel`).hidden = tab.value !== name;
  }
  const tabsTop = scrollY + byId("work").getBoundingClientRect().top;
  if (isChange) scrollTo(0, places.get(name)?.top ?? Math.min(scrollY, tabsTop));
  if (isChange) (places.get(name)?.exit ?? byId(`${name}-tab`)).focus({ preventScroll: true });
  await fillers[name]?.();
}

/** @param {string} name @param {HTMLElement} [exit] The button that led there. Coming back focuses it. */
export function openTab(name, exit) {
  if (name !== open) history.pushState(name, "");
  return show(name, exit);
}

/** Opens the way to the tabs that are given a filler, and closes it to the others. @param {typeof fillers} offered */
export function offerTabs(offered) {
  fillers = offered;
  places.clear();
  for (const tab of tabs.slice(1)) tab.disabled = !fillers[tab.value];
}

history.scrollRestoration = "manual";
onpopstate = ({ state }) => show(fillers[state] ? state : FIRST);

for (const tab of tabs) {
  tab.onclick = () => openTab(tab.value);
  tab.onkeydown = ({ key }) => {
    if (key !== "ArrowRight" && key !== "ArrowLeft") return;
    const usable = tabs.filter(({ disabled }) => !disabled);
    const next = usable.at((usable.indexOf(tab) + (key === "ArrowRight" ? 1 : -1)) % usable.length);
    next?.click();
    next?.focus();
  };
}
