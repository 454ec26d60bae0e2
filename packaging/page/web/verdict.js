// The banner above the tabs. It never says that all is well unless all was read and checked.
import { button, byId, capitalized, counted, fill, make, notice } from "./dom.js";
import { findingsWhere } from "./games.js";
import { query } from "./tool.js";

const MOST_LEADS = 3;
const MOST_NOTES = 10;

/** A refused attempt is data about a player, and no fault of the log. @param {Tally} tally */
const warningsIn = ({ warnings, findings }) => warnings - (findings.rejected_attempt ?? 0);

/** What stands against taking the tally at its word, if anything. @param {Load} load @param {string[]} notes */
function caveatOf({ logs, tally }, notes) {
  const refused = logs.filter(({ status }) => status === "refused").length;
  if (refused) return `${counted(refused, "log")} could not be read`;
  if (logs.some(({ doubts }) => doubts.length)) return "the reading is in doubt";
  if (tally.without_play) return `${counted(tally.without_play, "game")} had no moves or boards to check`;
  return notes.length ? "see the note below" : "";
}

/** @param {Load} load @param {string} caveat */
function headingOf({ tally }, caveat) {
  const games = counted(tally.games, "game");
  if (!tally.games) return "No games could be read yet";
  if (tally.without_play === tally.games && !tally.errors) return `Nothing was checked: no moves or boards in ${games}`;
  return `${tally.errors ? counted(tally.errors, "error") : "No errors"} in ${games}${caveat && `, but ${caveat}`}`;
}

/**
 * The ways from the verdict to the faults: the first errors, and a button for all the findings.
 * @param {Audit} audit
 * @param {(audit: Audit, key: number, exit: HTMLElement, finding?: Finding) => void} openGame
 * @param {(exit: HTMLElement) => void} showAll
 */
export async function leadsOf(audit, openGame, showAll) {
  const { errors, warnings } = audit.load.tally;
  if (!errors && !warnings) return [];
  const { rows } = await query(
    "Finding the errors",
    audit,
    `${findingsWhere("severity = 'error'")} LIMIT ${MOST_LEADS}`,
  );
  const leads = rows.map(([json]) => {
    /** @type {Finding} */
    const finding = JSON.parse(json ?? "");
    const { game_key: key, source, line, message } = finding;
    const place = audit.load.logs.length > 1 ? `${source}, line` : "Line";
    const open = () => (key === null ? showAll(lead) : openGame(audit, key, lead, finding));
    const lead = button(`${place} ${line}: ${message}`, open, "lead");
    return lead;
  });
  const label = errors ? counted(errors, "error") : warningsIn(audit.load.tally) ? "warnings" : "refused attempts";
  const all = button(`See the ${label}`, () => showAll(all), errors ? "primary" : "");
  return [...leads, all];
}

/** @param {Load} load @param {string} stderr @param {HTMLElement[]} leads */
export function showVerdict(load, stderr, leads) {
  const { tally, logs } = load;
  const notes = stderr.split("\n").filter((line) => line.includes(": note: "));
  const caveat = caveatOf(load, notes);
  fill(
    byId("verdict"),
    notice(
      tally.errors || !tally.games ? "bad" : caveat || warningsIn(tally) ? "doubt" : "good",
      make("h2", {}, headingOf(load, caveat)),
      tally.games > 0 && make("p", { id: "tally" }, capitalized(tally.words)),
      !logs.length && make("p", { className: "message" }, stderr.trim()),
      ...notes.slice(0, MOST_NOTES).map((line) => make("p", { className: "note" }, line.replace(": note: ", ": "))),
      ...leads,
    ),
  );
}

/** Repeats the banner's first line for a moment, if the banner has scrolled out of sight. */
export function echoVerdict() {
  const firstLine = byId("verdict").querySelector("h2, p");
  const isAbove = firstLine && firstLine.getBoundingClientRect().bottom < 0;
  fill(byId("echo"), isAbove && make("p", {}, firstLine.textContent));
}
