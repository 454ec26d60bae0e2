// The list of findings or games, and the board that steps through one game.
import { drawBoard, outcomeOf, playersOf, rowsOf } from "./board.js";
import { button, byId, capitalized, field, fill, make, notice, onSubmit } from "./dom.js";
import { attempt, query } from "./tool.js";

const PAGE_SIZE = 50;

/**
 * @typedef {{mark: string, action: number | null, before: string, after: string, blunder: number | null,
 *   missed_win: number | null, missed_block: number | null, problem: string | null}} Step
 * @typedef {Game & {place: string, steps: Step[], findings: {severity: string, message: string}[]}} WholeGame
 */

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "''")}'`;

/**
 * Each row is a game's key, a heading, a line of text, and a severity or nothing.
 * @param {string} wanted @param {boolean} onlyFindings
 */
function listQuery(wanted, onlyFindings) {
  const text = quoted(wanted.trim().toLowerCase());
  const matches = `${text} IN ('', lower(game)) OR instr(lower(player_x), ${text}) OR instr(lower(player_o), ${text})`;
  return onlyFindings
    ? `SELECT game_key, source || ', line ' || line, message, severity FROM findings
       WHERE ${text} = '' OR game_key IN (SELECT id FROM games WHERE ${matches}) ORDER BY severity, source, line`
    : `SELECT id, 'Game ' || game,
         json_object('player_x', player_x, 'player_o', player_o, 'verdict', verdict, 'claimed', claimed), NULL
       FROM games WHERE ${matches} ORDER BY id`;
}

/** @param {number} key */
const gameQuery = (key) => `
  SELECT json_object('game', game, 'player_x', player_x, 'player_o', player_o, 'board', board, 'verdict', verdict,
    'claimed', claimed, 'place', source || ', line ' || line,
    'steps', (SELECT json_group_array(json_object('mark', mark, 'action', action, 'before', before, 'after', after,
      'blunder', blunder, 'missed_win', missed_win, 'missed_block', missed_block, 'problem', problem))
      FROM ttt_replay(games.moves, games.rules)),
    'findings', (SELECT json_group_array(json_object('severity', severity, 'message', message))
      FROM findings WHERE game_key = games.id))
  FROM games WHERE id = ${key}`;

/** @param {WholeGame} game @param {number} ply */
function describe(game, ply) {
  if (!ply) return "Before the first move.";
  const { mark, action, before, problem, missed_win, missed_block, blunder } = game.steps[ply - 1];
  const player = mark === "X" ? game.player_x : game.player_o;
  const width = rowsOf(before)[0].length;
  const square =
    action === null
      ? "no square of this board"
      : `row ${Math.floor(action / width) + 1}, column ${(action % width) + 1}`;
  const remarks = [
    problem && `That is illegal: ${problem.replaceAll("_", " ")}.`,
    missed_win && "It misses a win.",
    missed_block && "It fails to block a line.",
    blunder && "A blunder: against perfect play, it makes the result worse.",
  ];
  return [
    `Move ${ply} of ${game.steps.length}: ${player ? `${player} (${mark})` : mark} plays ${square}.`,
    ...remarks.filter(Boolean),
  ].join(" ");
}

/** @param {WholeGame} game */
function stepper({ steps, ...rest }) {
  const board = make("div", { id: "step-board" });
  const words = make("p", { id: "step-words", ariaLive: "polite" });
  const slider = make("input", { id: "step", type: "range", min: "0", max: String(steps.length), ariaLabel: "Move" });
  /** @param {number} wanted */
  const goTo = (wanted) => {
    slider.valueAsNumber = wanted; // the slider keeps it within the game
    const ply = slider.valueAsNumber;
    const step = steps[ply - 1];
    fill(
      board,
      step ? drawBoard(step.after, { marked: step.action, isBad: Boolean(step.problem) }) : drawBoard(steps[0].before),
    );
    words.textContent = describe({ steps, ...rest }, ply);
  };
  slider.oninput = () => goTo(slider.valueAsNumber);
  goTo(steps.length);
  const controls = make(
    "div",
    { className: "controls" },
    button("Start", () => goTo(0)),
    button("Back", () => goTo(slider.valueAsNumber - 1)),
    button("Next", () => goTo(slider.valueAsNumber + 1)),
    button("End", () => goTo(steps.length)),
  );
  return [board, slider, controls, words];
}

/** @param {Audit} audit @param {number} key */
export function openGame(audit, key) {
  return attempt("viewer", async () => {
    const { rows } = await query("Replaying the game", audit, gameQuery(key), 1);
    /** @type {WholeGame} */
    const game = JSON.parse(rows[0][0] ?? "");
    const loggedBoard = game.board && game.board !== game.steps.at(-1)?.after ? game.board : null;
    const heading = make("h3", { tabIndex: -1 }, `Game ${game.game}: ${outcomeOf(game)}`);
    fill(
      byId("viewer"),
      heading,
      make("p", { className: "quiet" }, [playersOf(game), game.place].filter(Boolean).join(" · ")),
      ...(game.steps.length ? stepper(game) : [make("p", {}, "The log gives no moves for this game.")]),
      loggedBoard &&
        make("figure", { className: "game" }, drawBoard(loggedBoard), make("figcaption", {}, "The board in the log")),
      ...game.findings.map(({ severity, message }) =>
        notice(severity === "error" ? "bad" : "doubt", capitalized(message)),
      ),
    );
    heading.focus({ preventScroll: true });
    byId("viewer").scrollIntoView({ block: "nearest" });
  });
}

/** @param {Audit} audit @param {(string | null)[]} row */
function listItem(audit, [key, heading, detail, severity]) {
  const game = severity ? null : JSON.parse(detail ?? "");
  const content = [
    make("b", {}, severity && make("span", { className: `badge ${severity}` }, severity), heading),
    game ? [playersOf(game), outcomeOf(game)].filter(Boolean).join(" · ") : capitalized(detail ?? ""),
  ];
  if (key === null) return make("li", {}, make("div", {}, ...content));
  const item = make("button", { type: "button" }, ...content);
  item.onclick = () => {
    for (const other of byId("list").querySelectorAll("button")) other.ariaCurrent = String(other === item);
    openGame(audit, Number(key));
  };
  return make("li", {}, item);
}

/** @param {Audit} audit @param {number} skipped */
function list(audit, skipped) {
  return attempt("list", async () => {
    const onlyFindings = field("listed").value === "findings";
    const sql = `${listQuery(field("search").value, onlyFindings)} LIMIT -1 OFFSET ${skipped}`;
    const { rows } = await query("Listing the games", audit, sql, PAGE_SIZE + 1);
    const items = rows.slice(0, PAGE_SIZE).map((row) => listItem(audit, row));
    if (!skipped) fill(byId("list"), !rows.length && make("li", {}, make("div", {}, "There are none.")));
    byId("list").append(...items);
    if (skipped) items[0].querySelector("button")?.focus();
    byId("more").hidden = rows.length <= PAGE_SIZE;
    byId("more").onclick = () => list(audit, skipped + PAGE_SIZE);
  });
}

/** @param {Audit} audit @param {boolean} hasFindings */
export function showGames(audit, hasFindings) {
  field("listed").value = hasFindings ? "findings" : "games";
  field("search").value = "";
  fill(byId("viewer"), make("p", { className: "quiet" }, "Choose from the list to step through a game."));
  field("listed").onchange = () => list(audit, 0);
  onSubmit("find", () => list(audit, 0));
  return list(audit, 0);
}
