// The banner above the tabs. It never says that all is well unless all was read and checked.
import { byId, capitalized, counted, fill, make, notice } from "./dom.js";

/** What stands against taking the tally at its word, if anything. @param {Load} load @param {string[]} notes */
function caveatOf({ logs, tally }, notes) {
  const refused = logs.filter(({ status }) => status === "refused").length;
  if (refused) return `${counted(refused, "log")} could not be read`;
  if (logs.some(({ doubts }) => doubts.length)) return "the reading is in doubt";
  if (tally.without_play === tally.games) return "there were no moves or boards to check";
  return notes.length ? "see the note below" : "";
}

/** @param {Load} load @param {string} stderr */
export function showVerdict(load, stderr) {
  const { tally, logs } = load;
  const notes = stderr.split("\n").filter((line) => line.includes(": note: "));
  const shown = notes.slice(0, 10).map((line) => make("p", { className: "note" }, line.replace(": note: ", ": ")));
  if (!tally.games) {
    const faults = tally.errors > 0 && "The tab Games says what is wrong with each row.";
    const reason = make("p", { className: "message" }, logs.length ? faults : stderr.trim());
    return fill(byId("verdict"), notice("bad", make("h2", {}, "No games could be read yet"), reason, ...shown));
  }
  const caveat = caveatOf(load, notes);
  const found = `${tally.errors ? counted(tally.errors, "error") : "No errors"} in ${counted(tally.games, "game")}`;
  fill(
    byId("verdict"),
    notice(
      tally.errors ? "bad" : caveat || tally.warnings ? "doubt" : "good",
      make("h2", {}, caveat ? `${found}, but ${caveat}` : found),
      make("p", { id: "tally" }, capitalized(tally.words)),
      ...shown,
    ),
  );
}

/** Repeats the banner's first line for a moment, if the banner has scrolled out of sight. */
export function echoVerdict() {
  const isAbove = byId("verdict").getBoundingClientRect().bottom < 0;
  const firstLine = byId("verdict").querySelector("h2, p")?.textContent;
  fill(byId("echo"), isAbove && make("p", {}, firstLine));
}
