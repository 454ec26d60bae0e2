// Draws boards and games that ttt has judged. No rule of the game is known here.
import { make } from "./dom.js";

/** @type {Record<string, string>} */
const VERDICTS = { X: "X won", O: "O won", D: "Drawn", unfinished: "Unfinished", illegal: "Illegal" };

/** A board in standard form, as rows of X, O and dots. @param {string} board */
export const rowsOf = (board) => (board.includes(":") ? board.split(":")[0].split("/") : (board.match(/.../g) ?? []));

/**
 * @param {string} board
 * @param {{moves?: string | null, marked?: number | null, isBad?: boolean}} extras
 *   `moves` numbers the squares in the order of play, and `marked` is a square to point out.
 */
export function drawBoard(board, { moves, marked, isBad } = {}) {
  const rows = rowsOf(board);
  const squares = (moves ?? "").split(" ").map((move) => parseInt(move.replace(/^[XO]:/, "")));
  const cells = [...rows.join("")].map((mark, square) => {
    const shade = square !== marked ? "" : isBad ? "wrong" : "latest";
    const number = mark === "." ? 0 : squares.indexOf(square) + 1;
    return make(
      "span",
      { className: `${mark === "." ? "" : mark} ${shade}` },
      number > 0 && make("i", {}, String(number)),
    );
  });
  const ariaLabel = `Board, row by row: ${rows.map((row) => [...row].join(" ").replaceAll(".", "empty")).join("; ")}`;
  const drawn = make("div", { className: "board", role: "img", ariaLabel }, ...cells);
  drawn.style.setProperty("--columns", String(rows[0].length));
  return drawn;
}

/** @param {Game} game */
export const playersOf = ({ player_x, player_o }) =>
  player_x || player_o ? `${player_x ?? "?"} (X) against ${player_o ?? "?"} (O)` : "";

/** @param {Game} game */
export function outcomeOf({ verdict, claimed }) {
  const claim = claimed && claimed !== verdict ? `The log says: ${VERDICTS[claimed]}` : "";
  return [verdict && VERDICTS[verdict], claim].filter(Boolean).join(". ") || "No result";
}

/** @param {Game} game */
export const drawGame = (game) =>
  make(
    "figure",
    { className: "game" },
    game.board && drawBoard(game.board, { moves: game.moves }),
    make(
      "figcaption",
      {},
      make("b", {}, `Game ${game.game}`),
      make("span", {}, playersOf(game)),
      make("span", {}, outcomeOf(game)),
    ),
  );
