// The controls for how a log is written, and for the rules. Each shows what applies, whether chosen or found.
import { byId, field } from "./dom.js";
import { bindFlag, choosing, flagsOf, valueOf, without } from "./flags.js";
import { columnName } from "./roles.js";

const LONGEST_SIDE = 26;

/** Words a menu's first choice, which leaves the matter to ttt. @param {string} id @param {string} words */
const setDefault = (id, words) => byId(id).firstElementChild?.replaceChildren(words);

/** The name of the column with a role, if there is one. @param {Log} log @param {string} role */
function columnFor(log, role) {
  const place = log.columns.findIndex((column) => column.role === role);
  return place < 0 ? null : columnName(log, place);
}

/** As --size takes it, from such text as `4`, `3 x 4` or `3×4`; or null. @param {string} text */
function sizeOf(text) {
  const [, rows, columns = rows] = /^(\d+)(?:\s*(?:[x×*,]|by|\s)\s*(\d+))?$/i.exec(text.trim()) ?? [];
  return [rows, columns].every((side) => +side >= 1 && +side <= LONGEST_SIDE) ? `${+rows}x${+columns}` : null;
}

/** @param {View} view @param {Flag[]} found */
function showHeader({ flags, change }, found) {
  /** @param {Flag[]} some */
  const choiceIn = (some) => some.find(([name]) => /^--(no-)?header$/.test(name))?.[0] ?? "";
  const menu = field("header");
  const shown = choiceIn(flags) ? "" : choiceIn(found);
  setDefault("header", shown ? `Auto: ${shown === "--header" ? "names" : "data"}` : "Auto");
  menu.value = choiceIn(flags);
  menu.onchange = () => change((now) => (menu.value ? choosing(now, [menu.value]) : without(now, ["--header"])));
}

/** @param {View} view @param {Flag[]} found */
function showBoard({ log, flags, change }, found) {
  const [size, k] = ["size", "k"].map((name) => {
    const input = field(name);
    const column = columnFor(log, name);
    input.disabled = column !== null;
    input.placeholder = column ? `As in ${column}` : "";
    input.value = column ? "" : (valueOf([...found, ...flags], `--${name}`) ?? (name === "k" ? "3" : "3x3"));
    return input;
  });
  size.setCustomValidity("");
  size.onchange = k.onchange = () => {
    const advice = `Give the rows and columns, each from 1 to ${LONGEST_SIDE}, as in 4x4.`;
    size.setCustomValidity(size.value && !sizeOf(size.value) ? advice : "");
    if (!size.reportValidity() || !k.reportValidity()) return;
    /** @type {Flag[]} */
    const board = [
      ["--size", sizeOf(size.value) ?? ""],
      ["--k", k.value],
    ];
    change((now) => choosing(without(now, ...board), ...board.filter(([, value]) => value)));
  };
}

/** @param {View} view */
export function showSettings(view) {
  const { log, flags, change } = view;
  const found = flagsOf(log.reading?.arguments ?? []);
  for (const name of ["base", "marks", "encoding", "first"]) bindFlag(name, flags, change);
  const base = !valueOf(flags, "--base") && valueOf(found, "--base");
  setDefault("base", base ? `Auto: ${base}` : "Auto");
  field("marks").placeholder = valueOf(found, "--marks") ?? "The usual ones";
  const starter = columnFor(log, "first"); // it overrules the flag
  setDefault("first", starter ? `As the column ${starter} says` : "X, unless the log shows that O did");
  field("first").disabled = starter !== null;
  if (starter) field("first").value = "";
  showHeader(view, found);
  showBoard(view, found);
}
