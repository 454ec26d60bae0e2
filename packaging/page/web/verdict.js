// The banner above the tabs. It never says that all is well unless all was read and checked.
import { button, byId, capitalized, counted, fill, make, notice } from "./dom.js";
import { findingsWhere } from "./games.js";
import { outputOf, query } from "./tool.js";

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

/** @typedef {(audit: Audit, key: number, exit: HTMLElement, finding?: Finding) => void} OpenGame */

/** The bugs that ttt names, each with the key of its first game. @param {Audit} audit @returns {Promise<Lead[]>} */
export async function causesOf(audit) {
  const { database, load } = audit;
  if (!load.tally.errors && !load.tally.warnings) return [];
  const words = ["causes", database.path, "--format", "json"];
  /** @type {Lead[]} */
  const causes = JSON.parse(await outputOf("Looking for the cause", { words, files: [database] }));
  for (const cause of causes.slice(0, MOST_LEADS)) {
    const there = `source = '${cause.source.replaceAll("'", "''")}' AND line = ${cause.line}`;
    const { rows } = await query("Looking for the cause", audit, `SELECT min(id) FROM games WHERE ${there}`);
    cause.game_key = Number(rows[0][0]);
  }
  return causes;
}

/** @param {Audit} audit @returns {Promise<Finding[]>} */
async function firstErrors(audit) {
  const sql = `${findingsWhere("severity = 'error'")} LIMIT ${MOST_LEADS}`;
  return (await query("Finding the errors", audit, sql)).rows.map(([json]) => JSON.parse(json ?? ""));
}

/**
 * The ways from the verdict to the faults: their causes, or else the first errors; and a button for all the findings.
 * @param {Audit} audit @param {Lead[]} causes @param {OpenGame} openGame @param {(exit: HTMLElement) => void} showAll
 */
export async function leadsOf(audit, causes, openGame, showAll) {
  const { errors, warnings } = audit.load.tally;
  if (!errors && !warnings) return [];
  /** @param {Lead} about @param {Finding} [finding] */
  const leadTo = ({ game_key: key, source, line, message }, finding) => {
    const place = audit.load.logs.length > 1 ? `${source}, line` : "Line";
    const words = finding ? `${place} ${line}: ${message}` : `Likely bug: ${message} ${place} ${line} shows it.`;
    const lead = button(words, () => (key === null ? showAll(lead) : openGame(audit, key, lead, finding)), "lead");
    return lead;
  };
  const leads = causes.length
    ? causes.slice(0, MOST_LEADS).map((cause) => leadTo(cause))
    : (await firstErrors(audit)).map((finding) => leadTo(finding, finding));
  const label = errors ? counted(errors, "error") : warningsIn(audit.load.tally) ? "warnings" : "refused attempts";
  const all = button(`See the ${label}`, () => showAll(all), errors ? "primary" : "");
  return [...leads, all];
}

/** @param {Load} load @param {string} stderr @param {Lead[]} causes @param {HTMLElement[]} leads */
export function showVerdict(load, stderr, causes, leads) {
  const { tally, logs } = load;
  const notes = stderr
    .split("\n")
    .filter((line) => line.includes(": note: ") && !causes.some(({ message }) => line.endsWith(message)));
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
