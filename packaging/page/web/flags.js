// The user's choices are flags of `ttt load`, and nothing else: the menus write them, and the box shows them.

/** Splits text into words as a shell does. @param {string} text */
export function splitWords(text) {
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
  if (name === "--result") return `${name} ${value.slice(0, value.lastIndexOf("="))}`;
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
