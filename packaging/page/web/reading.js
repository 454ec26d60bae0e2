// The first tab: how one log was read, and the ways to change that.
import { inPageWords, problems, rivals } from "./advice.js";
import { drawGame } from "./board.js";
import { byId, capitalized, fill, make, table } from "./dom.js";
import { choosing } from "./flags.js";
import { acceptedMenu, columnName, roleMenu } from "./roles.js";
import { showSettings } from "./settings.js";

/** Plain words for what --result takes. One that is not here is shown as it is. @type {Record<string, string>} */
const MEANINGS = {
  X: "X won",
  O: "O won",
  D: "A draw",
  "not-X": "X did not win",
  "not-O": "O did not win",
  "not-side": "The log's keeper did not win",
  first: "The starter won",
  second: "The second player won",
  side: "The log's keeper won",
  opponent: "The keeper's opponent won",
  name: "The winner's name",
  forfeit: "A forfeit",
  none: "No result",
  unknown: "Not understood",
};

/** @param {View} view */
function meanings({ load, log, change }) {
  const results = log.reading?.results ?? [];
  return results.map(({ value, meaning }, at) => {
    const menu = make(
      "select",
      { id: `meaning-${at}` },
      ...load.meanings.map((each) => make("option", { value: each }, MEANINGS[each] ?? each)),
    );
    menu.value = meaning;
    menu.onchange = () => change((now) => choosing(now, ["--result", `${value}=${menu.value}`]));
    return make("label", {}, make("span", {}, value ? make("code", {}, value) : "An empty cell", " means"), menu);
  });
}

/**
 * Shows a part of the tab, unless there is nothing to put in it.
 * @param {string} id @param {(Node | null)[]} content
 */
function showPart(id, content) {
  fill(byId(id), ...content);
  byId(`${id}-part`).hidden = !content.some(Boolean);
}

/** @param {View} view */
export function showReading(view) {
  const { log } = view;
  fill(byId("problems"), ...problems(view));
  showPart("rivals", rivals(view));

  const headings = log.columns.map((_, place) => [roleMenu(view, place), columnName(log, place)]);
  const scrolled = byId("columns").firstElementChild?.scrollLeft ?? 0;
  showPart("columns", headings.length ? [table("The first rows of the log", headings, log.rows)] : []);
  byId("columns").firstElementChild?.scrollTo(scrolled, 0);
  byId("no-rows").hidden = Boolean(headings.length || log.message);

  const reading = log.columns.some(({ role }) => role) && log.rivals.length < 2 ? log.reading : null;
  const words = [reading && `${log.message ? "The best guess was" : "Read as"} ${reading.words}`, log.checked?.words];
  showPart(
    "words",
    words.map((text) => (text ? make("p", {}, `${capitalized(inPageWords(text))}.`) : null)),
  );
  showPart("first-games", (reading?.games ?? []).map(drawGame));
  showPart("meanings", [...meanings(view), acceptedMenu(view)]);
  showSettings(view);
}
