// The user's choices are flags of ttt, and nothing else. A box holds them, and the menus change what it holds.
import { byId, field, make } from "./dom.js";

/** Splits text into words as a shell does. @param {string} text */
function splitWords(text) {
  const part = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s'"\\]+)/g;
  const word = new RegExp(`(?:${part.source})+`, "g");
  const joined = text.replace(/(^|\s)\\\n/g, "$1");
  if (joined.replace(word, "").trim()) throw new Error("A quote in the flags is never closed.");
  return [...joined.matchAll(word)].map(([found]) =>
    found.replace(
      part,
      (_, single, double, escaped, plain) => single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain,
    ),
  );
}

/** The opposite of splitWords. @param {string[]} words */
export const joinWords = (words) =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");

/** @param {string[]} words */
export function flagsOf(words) {
  /** @type {Flag[]} */
  const flags = [];
  for (const word of words) {
    const [, name, value] = /^(--[a-z][a-z-]*)(?:=([^]*))?$/.exec(word) ?? [];
    const last = flags.at(-1);
    if (name) flags.push(value === undefined ? [name] : [name, value]);
    else if (last?.length === 1) last.push(word);
    else throw new Error(`'${word}' belongs to no flag. A flag starts with --, and a value with spaces needs quotes.`);
  }
  return flags;
}

/** @param {Flag[]} flags */
export const wordsOf = (flags) => /** @type {string[]} */ (flags.flat());

/**
 * What a flag decides, such as "--first" or "--map x". A later choice about it replaces an earlier one.
 * @param {Flag} flag
 */
function topicOf([name, value = ""]) {
  if (name === "--result") return `${name} ${value.slice(0, value.lastIndexOf("=")).toLowerCase()}`;
  if (name === "--map" || name === "--set") return `${name} ${value.split("=")[0]}`;
  return name.replace("--no-", "--");
}

/** @param {Flag[]} flags @param {Flag[]} others */
export function without(flags, ...others) {
  const topics = new Set(others.map(topicOf));
  return flags.filter((flag) => !topics.has(topicOf(flag)));
}

/** @param {Flag[]} flags @param {Flag[]} choices */
export const choosing = (flags, ...choices) => [...without(flags, ...choices), ...choices];

/** @param {Flag[]} flags @param {string} name */
export const valueOf = (flags, name) => flags.findLast((flag) => flag[0] === name)?.[1];

/** The flags that stand in a box now, typed or not. @param {string} id */
export const flagsIn = (id) => flagsOf(splitWords(field(id).value));

/** @param {string} id @param {Flag[]} flags */
export const putFlags = (id, flags) => (field(id).value = joinWords(wordsOf(flags)));

/**
 * Makes a control show a flag's value, and set it. An empty control stands for no flag.
 * @param {string} name The flag's name without its dashes, which is also the control's id.
 * @param {Flag[]} flags @param {Change} change
 */
export function bindFlag(name, flags, change) {
  const control = field(name);
  const value = valueOf(flags, `--${name}`) ?? "";
  control.value = value;
  if (control.value !== value) byId(name).append(make("option", { value, selected: true }, value));
  control.onchange = () => {
    /** @type {Flag} */
    const flag = [`--${name}`, control.value.trim()];
    if (control.reportValidity()) change((now) => (flag[1] ? choosing(now, flag) : without(now, flag)));
  };
}
