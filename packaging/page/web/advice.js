// What is wrong with a reading: a refusal, doubts, and the other readings that ttt offers.
import { drawGame } from "./board.js";
import { button, capitalized, make, notice } from "./dom.js";
import { choosing, flagsOf, joinWords } from "./flags.js";

/** ttt calls a column with no name `@1`, and the page calls it column 1. @param {string} words */
export const inPageWords = (words) => words.replace(/(?<=^|\s)@(\d+)/g, "column $1");

/**
 * A button that adds a suggestion's flags to the user's own.
 * @param {View} view @param {string[]} suggestion @param {string} label @param {string} className
 */
const taking = ({ change }, suggestion, label, className) =>
  button(label, () => change((now) => choosing(now, ...flagsOf(suggestion))), className);

/** The suggestion that leads to each rival reading, if each has one. @param {Log} log */
function waysToRivals({ suggestions, doubts, rivals }) {
  const all = [...suggestions, ...doubts.flatMap((doubt) => doubt.suggestions)];
  return all.length === rivals.length ? all : [];
}

/**
 * A message's first sentence is the cause. The rest is about the command line, so it is folded away
 * if there are columns whose menus do the same.
 * @param {View} view @param {string} heading @param {string} message @param {string[][]} suggestions
 */
function explain(view, heading, message, suggestions) {
  const { name, columns } = view.log;
  const whole = message.replace(`${name}: `, "").replace(`${name}:`, "line ").trim();
  const cause = columns.length || suggestions.length ? whole.split(/\.\s|\n/)[0] : whole;
  const offers = (waysToRivals(view.log).length ? [] : suggestions).map((suggestion) => {
    const offer = taking(view, suggestion, "Try ", "offer");
    offer.append(make("code", {}, joinWords(suggestion)));
    return offer;
  });
  const start = suggestions.length ? "Try a suggestion, or" : "You can";
  return notice(
    "doubt",
    make("h3", {}, heading),
    make("p", { className: "message" }, `${capitalized(inPageWords(cause).replace(/\.$/, ""))}.`),
    (columns.length > 0 || suggestions.length > 0) &&
      make("p", {}, `${start} correct the reading with the menus below.`),
    ...offers,
    cause !== whole && make("details", {}, make("summary", {}, "The whole message"), make("pre", {}, whole)),
  );
}

/** @param {View} view */
export function problems(view) {
  const { name, message, suggestions, doubts } = view.log;
  return [
    message ? explain(view, `Why ${name} was not read`, message, suggestions) : null,
    ...doubts.map((doubt) => explain(view, `${name} may have been misread`, doubt.message, doubt.suggestions)),
  ];
}

/** The readings that are offered, each with its first game and the flags that lead to it. @param {View} view */
export const rivals = (view) =>
  waysToRivals(view.log).map((suggestion, at) =>
    make(
      "div",
      { className: "rival" },
      ...view.log.rivals[at].games.slice(0, 1).map(drawGame),
      make("p", {}, `${capitalized(inPageWords(view.log.rivals[at].words))}.`),
      make("code", {}, joinWords(suggestion)),
      taking(view, suggestion, "Read it this way", "primary"),
    ),
  );
