// The list of findings or games.
import { outcomeOf, playersOf } from "./board.js";
import { byId, capitalized, field, fill, make, onSubmit } from "./dom.js";
import { FINDING, objectOf, showGame } from "./stepper.js";
import { attempt, query } from "./tool.js";

const PAGE_SIZE = 50;

/** SQL for a pattern that matches text in any letter case. SQLite's own LIKE folds only ASCII. @param {string} text */
function globOf(text) {
  const parts = [...text.trim().normalize()].map((letter) => {
    const cases = new Set([letter, letter.toLowerCase(), letter.toUpperCase()].filter((each) => [...each].length < 2));
    return cases.size > 1 || "*?[".includes(letter) ? `[${[...cases].join("")}]` : letter;
  });
  return `'${parts.join("").replaceAll("'", "''")}'`;
}

/** SQL for whether a game has this id, or a player with this in their name. @param {string} wanted */
function matching(wanted) {
  const glob = globOf(wanted);
  return `game GLOB ${glob} OR player_x GLOB '*' || ${glob} || '*' OR player_o GLOB '*' || ${glob} || '*'`;
}

/** Errors come first. @param {string} condition */
export const findingsWhere = (condition) =>
  `SELECT ${FINDING} FROM findings WHERE ${condition} ORDER BY severity, source, line, ply`;

/** The query for what the form asks for now. */
function listQuery() {
  const wanted = field("search").value.trim();
  if (field("listed").value === "findings")
    return findingsWhere(wanted ? `game_key IN (SELECT id FROM games WHERE ${matching(wanted)})` : "1");
  return `SELECT ${objectOf("id, game, player_x, player_o, verdict, claimed")} FROM games
          WHERE ${wanted ? matching(wanted) : "1"} ORDER BY id`;
}

/** @param {(Node | string | null)[]} content @param {(() => void) | null} choose */
function listItem(content, choose) {
  if (!choose) return make("li", {}, make("div", {}, ...content));
  const item = make("button", { type: "button" }, ...content);
  item.onclick = () => {
    for (const other of byId("list").querySelectorAll("button")) other.ariaCurrent = String(other === item);
    choose();
  };
  return make("li", {}, item);
}

/** @param {Audit} audit @param {Finding} finding */
function findingItem(audit, finding) {
  const { game_key: key, severity, source, line, message, raw } = finding;
  const heading = make("b", {}, make("span", { className: `badge ${severity}` }, severity), `${source}, line ${line}`);
  const content = [heading, capitalized(message), raw && make("code", {}, raw)];
  return listItem(content, key === null ? null : () => showGame(audit, key, { finding }));
}

/** @param {Audit} audit @param {Game & {id: number}} game */
const gameItem = (audit, game) =>
  listItem([make("b", {}, `Game ${game.game}`), [playersOf(game), outcomeOf(game)].filter(Boolean).join(" · ")], () =>
    showGame(audit, game.id, {}),
  );

/** Adds a page of a query's rows to the list. @param {Audit} audit */
function list(audit, sql = listQuery(), skipped = 0) {
  return attempt("list-problem", async () => {
    const { rows } = await query("Listing the games", audit, `${sql} LIMIT ${skipped}, ${PAGE_SIZE + 1}`);
    const items = rows
      .slice(0, PAGE_SIZE)
      .map(([json]) => JSON.parse(json ?? ""))
      .map((row) => (row.severity ? findingItem(audit, row) : gameItem(audit, row)));
    if (!skipped) fill(byId("list"), !rows.length && listItem(["There are none."], null));
    byId("list").append(...items);
    if (skipped) items[0].querySelector("button")?.focus();
    byId("more").hidden = rows.length <= PAGE_SIZE;
    byId("more").onclick = () => list(audit, sql, skipped + PAGE_SIZE);
  });
}

/** Empties the tab, so that it will list all the findings, or else all the games. @param {boolean} hasFindings */
export function resetGames(hasFindings) {
  field("listed").value = hasFindings ? "findings" : "games";
  field("search").value = "";
  byId("more").hidden = true;
  fill(byId("list"));
  fill(byId("viewer"), make("p", { className: "quiet" }, "Choose from the list to step through a game."));
}

/** Fills the list, unless it is filled. @param {Audit} audit */
export function showGames(audit) {
  field("listed").onchange = () => list(audit);
  onSubmit("find", () => list(audit));
  return byId("list").firstChild ?? list(audit);
}
