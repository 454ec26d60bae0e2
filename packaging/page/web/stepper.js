// Steps through one game as its log tells it. ttt has judged the moves, and they are only drawn here.
import { drawBoard, outcomeOf, playersOf, rowsOf } from "./board.js";
import { button, byId, capitalized, fill, make, notice } from "./dom.js";
import { attempt, query } from "./tool.js";

/**
 * @typedef {{line: number, ply: number, mark: string, player: string | null, action: number | null, accepted: number,
 *   blunder: number | null, missed_win: number | null, missed_block: number | null}} Move
 * @typedef {Move & {board: string, fault?: Finding, isPastFault: boolean}} Step
 * @typedef {Game & {first: string | null, place: string, logged: Move[], findings: Finding[]}} WholeGame
 */

/** The findings that are about a move itself. @type {Record<string, string>} */
const ILLEGAL = {
  occupied_square: "the square is taken",
  off_board: "it is off the board",
  out_of_turn: "it is the other side's turn",
  move_after_end: "the game is over",
  o_started: "X must start",
  x_started: "O must start",
};

/** SQL for a JSON object of these columns. @param {string} names */
export const objectOf = (names) => `json_object(${names.replace(/\w+/g, "'$&', $&")})`;

export const FINDING = objectOf("game_key, source, line, ply, code, severity, message, raw");

/** @param {number} key */
const gameQuery = (key) => `
  WITH replay AS MATERIALIZED (
    SELECT ply, mark, action, 1 AS accepted, blunder, missed_win, missed_block
    FROM games, ttt_replay(moves, rules) WHERE id = ${key} AND problem IS NULL)
  SELECT json_insert(${objectOf("game, player_x, player_o, first, board, verdict, claimed")},
    '$.place', source || ', line ' || line,
    '$.logged', (SELECT json_group_array(
        ${objectOf("line, ply, mark, player, action, accepted, blunder, missed_win, missed_block")})
      FROM logged_moves LEFT JOIN replay USING (ply, mark, action, accepted) WHERE game_key = ${key}),
    '$.findings', (SELECT json_group_array(${FINDING}) FROM findings WHERE game_key = ${key}))
  FROM games WHERE id = ${key}`;

/** @param {string} board */
const emptied = (board) => board.replace(/[XO]/g, ".");

/** The board with a mark on a square, if that is free. @param {string} board @param {Move} move */
function withMark(board, { action, mark }) {
  let square = 0;
  return board.replace(/[XO.]/g, (cell) => (square++ === action && cell === "." ? mark : cell));
}

/** Each logged move, with the board that shows it and its error. @param {WholeGame} game @returns {Step[]} */
function stepsOf({ board, logged, findings, verdict }) {
  const errors = findings.filter(({ severity, ply }) => severity === "error" && ply);
  const lastJudged = verdict === "illegal" ? Math.max(0, ...errors.map(({ ply }) => ply ?? 0)) || Infinity : Infinity;
  let position = emptied(board ?? "");
  return logged.map((move) => {
    const shown = withMark(position, move);
    if (move.accepted) position = shown;
    const fault = move.accepted ? errors.find(({ ply }) => ply === move.ply) : undefined;
    return { ...move, board: shown, fault, isPastFault: move.ply > lastJudged };
  });
}

/** @param {Step} step */
function deedOf({ action, board, accepted, fault }) {
  const width = rowsOf(board)[0].length;
  const verb = accepted ? "plays" : "tries";
  if (action !== null) return `${verb} row ${Math.floor(action / width) + 1}, column ${(action % width) + 1}`;
  if (fault?.code === "off_board") return "plays a square that the board does not have";
  return `${verb} a move that cannot be read${fault ? "" : ", or is off the board"}`;
}

/** @param {WholeGame} game @param {Step} step */
function describe(game, step) {
  const { ply, mark, player, fault } = step;
  const why = fault && game.verdict === "illegal" && ILLEGAL[fault.code];
  const moves = Math.max(...game.logged.map((move) => move.ply));
  return [
    `Move ${ply} of ${moves}: ${player ? `${player} (${mark})` : mark} ${deedOf(step)}.`,
    why ? `That is illegal: ${why}.` : fault && "It has the error below.",
    !step.accepted && "The log marks it as refused.",
    step.isPastFault && "It comes after the fault, so it was not judged.",
    step.missed_win && "It misses a win.",
    step.missed_block && "It fails to block a line.",
    step.blunder && "A blunder: against perfect play, it makes the result worse.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The number of a finding's step, or else of the last. @param {Step[]} steps @param {Finding} [finding] */
function stepOf(steps, finding) {
  /** @param {Step} step */
  const isMeant = ({ accepted, line, ply }) =>
    ply === finding?.ply && (finding.code === "rejected_attempt" ? !accepted && line === finding.line : accepted);
  return steps.findIndex(isMeant) + 1 || steps.length;
}

/** @param {WholeGame} game @param {Step[]} steps @param {number} start */
function stepper(game, steps, start) {
  const board = make("div", { id: "step-board" });
  const words = make("p", { id: "step-words", ariaLive: "polite" });
  const slider = make("input", { id: "step", type: "range", min: "0", max: String(steps.length), ariaLabel: "Move" });
  /** @param {number} wanted */
  const goTo = (wanted) => {
    slider.valueAsNumber = wanted; // the slider keeps it within the game
    const step = steps[slider.valueAsNumber - 1];
    const extras = step && { marked: step.action, isBad: Boolean(step.fault) || !step.accepted };
    fill(board, drawBoard(step?.board ?? emptied(steps[0].board), extras));
    words.textContent = step ? describe(game, step) : "Before the first move.";
  };
  slider.oninput = () => goTo(slider.valueAsNumber);
  goTo(start);
  const controls = make(
    "div",
    { className: "controls" },
    button("Start", () => goTo(0)),
    button("Back", () => goTo(slider.valueAsNumber - 1)),
    button("Next", () => goTo(slider.valueAsNumber + 1)),
    button("End", () => goTo(steps.length)),
  );
  const isOpen =
    !game.first && make("p", { className: "quiet" }, "The log does not say who started, so X is drawn first.");
  return [board, slider, controls, words, isOpen];
}

/**
 * A game has a board even if none was logged, but then its moves lead there.
 * @param {WholeGame} game @param {Step[]} steps
 */
function loggedBoard({ board }, steps) {
  if (!board || board === emptied(board) || steps.some((step) => step.board === board)) return null;
  return make("figure", { className: "game" }, drawBoard(board), make("figcaption", {}, "The last board in the log"));
}

/**
 * Shows a game at the move of a finding, or else at its first fault.
 * @param {Audit} audit @param {number} key @param {{finding?: Finding, above?: HTMLElement}} extras
 */
export function showGame(audit, key, { finding, above }) {
  return attempt("viewer", async () => {
    const { rows } = await query("Replaying the game", audit, gameQuery(key));
    /** @type {WholeGame} */
    const game = JSON.parse(rows[0][0] ?? "");
    const steps = stepsOf(game);
    const start = stepOf(steps, finding ?? steps.find(({ fault }) => fault)?.fault);
    const heading = make("h3", { tabIndex: -1 }, `Game ${game.game}: ${outcomeOf(game)}`);
    fill(
      byId("viewer"),
      above,
      heading,
      make("p", { className: "quiet" }, playersOf(game), playersOf(game) && make("br", {}), game.place),
      ...(steps.length ? stepper(game, steps, start) : [make("p", {}, "There are no moves to step through.")]),
      loggedBoard(game, steps),
      ...game.findings.map(({ severity, message }) =>
        notice(severity === "error" ? "bad" : "doubt", capitalized(message)),
      ),
    );
    heading.focus({ preventScroll: true });
    byId("viewer").scrollIntoView({ block: "nearest" });
  });
}
