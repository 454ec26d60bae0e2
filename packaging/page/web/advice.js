// What is wrong with a reading: a refusal, doubts, and the other readings that ttt offers.
import { drawGame } from "./board.js";
import { button, capitalized, make, notice } from "./dom.js";
import { choosing, flagsOf, joinWords, wordsOf } from "./flags.js";

/** Whether the table and its menus already show what a flag says. @param {Flag} flag */
const isInMenus = ([name]) => ["--header", "--no-header", "--map", "--result"].includes(name);

/** ttt calls a column with no name `@1`, and the page calls it column 1. @param {string} words */
export const inPageWords = (words) => words.replace(/(?<=^|\s)@(\d+)/g, "column $1");

/**
 * The flags of `offered` that are not in every one of `others`, as text.
 * @param {Flag[]} offered @param {Flag[][]} others
 */
function difference(offered, others) {
  /** @param {Flag} flag */
  const isCommon = (flag) => others.every((flags) => flags.some((other) => String(other) === String(flag)));
  return joinWords(wordsOf(offered.filter((flag) => flag[0] !== "--as-given" && !isCommon(flag))));
}

/** A button for each command that a message offers. @param {View} view @param {string[][]} suggestions */
function offers({ flags, readWith, log }, suggestions) {
  const shown = flagsOf(log.reading?.arguments ?? []).filter((flag) => !log.message || isInMenus(flag));
  return suggestions.map(flagsOf).map((offered) => {
    const change = difference(offered, [[...shown, ...flags]]) || (log.message && difference(offered, [flags]));
    if (!change) return null;
    const tried = button("Try ", () => readWith(choosing(flags, ...offered)), "offer");
    tried.append(make("code", {}, change));
    return tried;
  });
}

/**
 * A message's first sentence is the cause. The rest is about the command line, so it is folded away
 * if there are columns whose menus do the same.
 * @param {View} view @param {string} heading @param {string} message @param {string[][]} suggestions
 */
function explain(view, heading, message, suggestions) {
  const { name, columns } = view.log;
  const offered = view.log.rivals.length;
  const whole = message.replace(`${name}: `, "").trim();
  const cause = columns.length ? whole.split(/\.\s|\n/)[0] : whole;
  const buttons = offers(view, offered ? [] : suggestions);
  const start = offered || buttons.some(Boolean) ? "Try a suggestion below, or correct" : "Below, correct";
  return notice(
    "doubt",
    make("h3", {}, heading),
    make("p", { className: "message" }, `${capitalized(cause.replace(/\.$/, ""))}.`),
    columns.length > 0 && make("p", {}, `${start} the columns and the rules yourself.`),
    ...buttons,
    cause !== whole &&
      make("details", {}, make("summary", {}, "The whole message"), make("p", { className: "message" }, whole)),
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

/** The readings that are offered, each with its first game and the flags that set it apart. @param {View} view */
export function rivals({ log, flags, readWith }) {
  const all = log.rivals.map((rival) => flagsOf(rival.arguments));
  return log.rivals.map((rival, at) =>
    make(
      "div",
      { className: "rival" },
      ...rival.games.slice(0, 1).map(drawGame),
      make("p", {}, `${capitalized(inPageWords(rival.words))}.`),
      make("code", {}, difference(all[at], all.length > 1 ? all : [[...flags, ...all[at].filter(isInMenus)]])),
      button("Read it this way", () => readWith(choosing(flags, ...all[at])), "primary"),
    ),
  );
}
