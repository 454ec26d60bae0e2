// What `ttt load --format json` prints, as far as the page uses it.

interface Load {
  roles: { role: string; words: string }[];
  meanings: string[];
  logs: Log[];
  notes: string[];
  tally: Tally;
}

interface Log {
  name: string;
  status: string;
  message: string | null;
  suggestions: string[][];
  notes: string[];
  columns: { name: string; map: string; role: string | null }[];
  rows: string[][];
  reading: Reading | null;
  rivals: Reading[];
  doubts: { message: string; suggestions: string[][] }[];
  checked: { words: string; kept: string[] } | null;
}

interface Reading {
  words: string;
  arguments: string[];
  results: { value: string; meaning: string }[];
  games: Game[];
}

interface Game {
  game: string | null;
  player_x: string | null;
  player_o: string | null;
  moves: string | null;
  board: string | null;
  verdict: string | null;
  claimed: string | null;
}

interface Tally {
  words: string;
  games: number;
  without_play: number;
  errors: number;
  warnings: number;
  findings: Record<string, number | undefined>;
}

// Rows of other answers.

interface Lead {
  game_key: number | null;
  source: string;
  line: number;
  message: string;
}

interface Finding extends Lead {
  ply: number | null;
  code: string;
  severity: string;
  raw: string | null;
}

// What passes between the page and its worker.

/** A file, and its path from the folder that ttt runs in. */
interface Placed {
  path: string;
  blob: Blob;
}

interface Job {
  words: string[];
  files: Placed[];
  /** The path of a file that the command writes, and that is wanted back. */
  output?: string;
}

interface Done {
  status: number;
  stdout: string;
  stderr: string;
  output: Blob | null;
}

type WorkerMessage = { done: Done } | { failure: string } | { share: number; games: number };

/** A flag with its dashes, and its value if it has one. */
type Flag = [name: string, value?: string];

/** Edits the flags as they stand in their box, and does the work again with them. */
type Change = (edit: (now: Flag[]) => Flag[]) => void;

/** One log as the first tab shows it, with the flags that it was read with and the way to change them. */
interface View {
  load: Load;
  log: Log;
  flags: Flag[];
  change: Change;
}

/** A finished load that stored some games. */
interface Audit {
  load: Load;
  database: Placed;
  /** The files and folders that were read. */
  operands: string[];
  /** What follows `ttt` in the command that makes this database. */
  loadWords: string[];
}
