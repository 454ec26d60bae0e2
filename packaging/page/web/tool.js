// Runs ttt in workers, and shows the progress bar with its Cancel button meanwhile.
import { byId, counted, fill, make, notice } from "./dom.js";

/** The content of one of the page's data blocks, which assemble.py packed. @param {string} id */
export function unpack(id) {
  const letters = atob(byId(id).textContent ?? "");
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function prepare() {
  const script = new Blob([await unpack("packed-worker")], { type: "text/javascript" });
  return { script: URL.createObjectURL(script), program: await WebAssembly.compile(await unpack("packed-program")) };
}

const prepared = prepare();

/** How to stop each command that is running, by its label. @type {Map<string, (reason: Error) => void>} */
const running = new Map();

/** A command was stopped because its answer is no longer wanted. */
class Outdated extends Error {}

function showRunning() {
  byId("busy").hidden = !running.size;
  byId("busy-words").textContent = [...running.keys()].at(-1) ?? "";
  byId("busy-bar").removeAttribute("value");
}

/** @param {Error} reason */
export function stopAll(reason = new Outdated()) {
  for (const stop of running.values()) stop(reason);
}

byId("cancel").onclick = () => stopAll(new Error("Cancelled."));

/**
 * Runs one command. It takes the place of an earlier one with the same label.
 * @param {string} label @param {Job} job @returns {Promise<Done>}
 */
export async function run(label, job) {
  const { script, program } = await prepared.catch(() => {
    throw new Error("This browser cannot run the referee. Use a recent Chrome, Edge, Firefox or Safari.");
  });
  running.get(label)?.(new Outdated());
  return new Promise((resolve, reject) => {
    const worker = new Worker(script);
    const end = () => {
      worker.terminate();
      running.delete(label);
      showRunning();
    };
    /** @param {Error} reason */
    const stop = (reason) => {
      end();
      reject(reason);
    };
    worker.onerror = (event) => stop(new Error(`The referee stopped: ${event.message}`));
    worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
      if ("failure" in data) return stop(new Error(data.failure));
      if ("done" in data) {
        end();
        return resolve(data.done);
      }
      byId("busy-words").textContent = `${label}: ${counted(data.games, "game")} so far`;
      if (data.share >= 0) byId("busy-bar").setAttribute("value", String(data.share));
    };
    running.set(label, stop);
    showRunning();
    worker.postMessage({ program, job });
  });
}

/** What a command printed. Throws its message if it failed. @param {string} label @param {Job} job */
export async function outputOf(label, job) {
  const { status, stdout, stderr } = await run(label, job);
  if (status) throw new Error(stderr);
  return stdout;
}

/**
 * @param {string} label @param {Audit} audit @param {string} sql @param {number} mostRows
 * @returns {Promise<{names: string[], rows: (string | null)[][]}>}
 */
export async function query(label, { database }, sql, mostRows) {
  const job = { words: ["sql", database.path, sql, String(mostRows)], files: [database] };
  const [names = [], ...rows] = JSON.parse(await outputOf(label, job));
  return { names, rows };
}

/**
 * Does the work, and shows in the element why it failed, if it does. Returns whether it succeeded.
 * @param {string} id @param {() => Promise<void>} work
 */
export async function attempt(id, work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof Outdated) return false;
    const message = error instanceof Error ? error.message : String(error);
    fill(byId(id), notice("bad", make("p", { className: "message" }, message.trim())));
    return false;
  }
}
