// The banner above the tabs. It never says that all is well unless all was read and checked.
import { byId, capitalized, counted, fill, make, notice } from "./dom.js";

/** What stands against taking the tally at its word, if anything. @param {Load} load @param {string[]} leftOut */
function caveatOf({ logs, tally }, leftOut) {
  const refused = logs.filter(({ status }) => status === "refused").length;
  if (refused) return `${counted(refused, "log")} could not be read`;
  if (logs.some(({ doubts }) => doubts.length)) return "the reading is in doubt";
  if (tally.without_play === tally.games) return "there were no moves or boards to check";
  return leftOut.length ? "something was left out" : "";
}

/** @param {Load} load @param {string} stderr */
export function showVerdict(load, stderr) {
  const { tally, logs } = load;
  const leftOut = stderr.split("\n").filter((line) => line.includes(": note: "));
  const notes = leftOut
    .slice(0, 10)
    .map((line) => make("p", { className: "left-out" }, line.replace(": note: ", ": ")));
  if (!tally.games) {
    const reason = logs.length ? [] : [make("p", { className: "message" }, stderr.trim())];
    return fill(byId("verdict"), notice("bad", make("h2", {}, "No games could be read yet"), ...reason, ...notes));
  }
  const caveat = caveatOf(load, leftOut);
  const found = `${tally.errors ? counted(tally.errors, "error") : "No errors"} in ${counted(tally.games, "game")}`;
  fill(
    byId("verdict"),
    notice(
      tally.errors ? "bad" : caveat || tally.warnings ? "doubt" : "good",
      make("h2", {}, caveat ? `${found}, but ${caveat}` : found),
      make("p", { id: "tally" }, capitalized(tally.words)),
      ...notes,
    ),
  );
}

/** Repeats the banner's first line for a moment, if the banner has scrolled out of sight. */
export function echoVerdict() {
  const isAbove = byId("verdict").getBoundingClientRect().bottom < 0;
  const firstLine = byId("verdict").querySelector("h2, p")?.textContent;
  fill(byId("echo"), isAbove && make("p", {}, firstLine));
}
