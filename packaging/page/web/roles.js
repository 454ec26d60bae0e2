// The menu above each column, and the flags that a choice in it gives.
import { capitalized, make } from "./dom.js";
import { choosing, valueOf, without } from "./flags.js";

const ACCEPTED = "accepted"; // the one role that has a flag of its own

/**
 * The role of each column. A refused log may have no reading, so what the user chose comes first.
 * @param {Log} log @param {Flag[]} flags
 */
function rolesOf({ columns }, flags) {
  const roles = columns.map(({ role }) => role);
  const names = columns.map(({ map }) => map);
  for (const [, value = ""] of flags.filter(([name]) => name === "--map")) {
    const [role, chosen] = value.split(/=([^]*)/);
    for (const name of names.includes(chosen) ? [chosen] : (chosen ?? "").split("+"))
      if (names.includes(name)) roles[names.indexOf(name)] = role;
  }
  return roles;
}

/**
 * The flag that gives a role to these columns, or to none.
 * @param {Log} log @param {string} role @param {number[]} places @returns {Flag}
 */
function flagFor(log, role, places) {
  const names = places.map((place) => log.columns[place].map);
  if (role === ACCEPTED) return ["--accepted", names.length ? `${names[0]}=${log.rows[0]?.[places[0]] ?? ""}` : "none"];
  const isRun = places.length > 2 && places.every((place, at) => place === places[0] + at);
  return ["--map", `${role}=${isRun ? `${names[0]}..${names.at(-1)}` : names.join("+")}`];
}

/** @param {Log} log @param {number} place */
export const columnName = (log, place) => log.columns[place].name || `Column ${place + 1}`;

/** @param {View} view @param {number} place */
export function roleMenu({ load, log, flags, change }, place) {
  const roles = rolesOf(log, flags);
  const present = roles[place];
  /** The other columns that have a role. @param {string} role */
  const holders = (role) => [...roles.keys()].filter((other) => other !== place && roles[other] === role);
  /**
   * The flags with this column taken out of its role. If another takes its place, ttt may look for it elsewhere.
   * @param {Flag[]} now @param {boolean} isReplaced
   */
  const freed = (now, isReplaced) => {
    if (!present) return now;
    const rest = flagFor(log, present, holders(present));
    return isReplaced && !holders(present).length && present !== ACCEPTED ? without(now, rest) : choosing(now, rest);
  };
  /** The flag for each choice but "Something else". @type {Map<string, Flag>} */
  const choices = new Map();
  /** @param {string} value @param {string} label @param {string} role @param {number[]} places */
  const option = (value, label, role, places) => {
    choices.set(value, flagFor(log, role, places));
    return make("option", { value }, capitalized(label));
  };
  const alone = load.roles.map(({ role, words }) => option(role, words, role, [place]));
  const shared = load.roles
    .filter(({ role }) => role !== present && role !== ACCEPTED && holders(role).length)
    .flatMap(({ role, words }) => {
      const [first] = holders(role);
      const name = columnName(log, first);
      const run = [...roles.keys()].slice(first, place + 1);
      const both = [...holders(role), place].sort((a, b) => a - b);
      const options = [option(`${role}+`, `${words}, with ${name}`, role, both)];
      return run.length > both.length
        ? [...options, option(`${role}..`, `${words}, from ${name} to here`, role, run)]
        : options;
    });
  const menu = make(
    "select",
    { id: `role-${place}`, ariaLabel: `What ${columnName(log, place)} holds` },
    make("option", { value: "" }, "Something else"),
    make("optgroup", { label: "This column is" }, ...alone),
    shared.length > 0 && make("optgroup", { label: "Several columns together are" }, ...shared),
  );
  menu.value = present ?? "";
  menu.onchange = () => {
    const chosen = choices.get(menu.value);
    change((now) => (chosen ? choosing(freed(now, true), chosen) : freed(now, false)));
  };
  menu.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow") || !menu.showPicker) return;
    event.preventDefault(); // in a closed menu, each role on the way would be chosen in turn
    menu.showPicker();
  };
  // A menu cuts a long choice short, so it lies unseen over a label that can take two lines.
  const label = make("span", { ariaHidden: "true" }, menu.selectedOptions[0]?.text ?? present);
  return make("div", { className: present ? "role chosen" : "role" }, label, menu);
}

/** A menu of the value that marks a move as played, if a column has that role. @param {View} view */
export function acceptedMenu({ log, flags, change }) {
  const place = log.columns.findIndex(({ role }) => role === ACCEPTED);
  const chosen = valueOf(flags, "--accepted");
  if (place < 0 || !chosen) return null;
  const values = [...new Set(log.rows.map((row) => row[place] ?? ""))];
  const menu = make(
    "select",
    { id: "accepted" },
    ...values.map((value) => make("option", { value: `${log.columns[place].map}=${value}` }, value)),
  );
  menu.value = chosen;
  menu.onchange = () => change((now) => choosing(now, ["--accepted", menu.value]));
  return make("label", {}, `A move was played if ${columnName(log, place)} is`, menu);
}
