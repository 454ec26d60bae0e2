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

const prepared = prepare().catch(() => {
  throw new Error("This browser cannot run the referee. Use a recent Chrome, Edge, Firefox or Safari.");
});

/** How to stop each piece of work that is going on, by its label. @type {Map<string, (reason: Error) => void>} */
const running = new Map();

/** Work was stopped because its answer is no longer wanted. */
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
 * Waits for some work, with the progress bar showing. It takes the place of earlier work with the same label.
 * @template T @param {string} label @param {Promise<T>} work @returns {Promise<T>}
 */
export function during(label, work) {
  running.get(label)?.(new Outdated());
  /** @type {(reason: Error) => void} */
  let stop;
  const stopped = new Promise((_, reject) => running.set(label, (stop = reject)));
  showRunning();
  return Promise.race([work, stopped]).finally(() => {
    if (running.get(label) === stop) running.delete(label);
    showRunning();
  });
}

/** Runs one command. @param {string} label @param {Job} job @returns {Promise<Done>} */
export async function run(label, job) {
  const { script, program } = await during(label, prepared);
  const worker = new Worker(script);
  const answer = new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(`The referee stopped: ${event.message}`));
    worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
      if ("failure" in data) return reject(new Error(data.failure));
      if ("done" in data) return resolve(data.done);
      byId("busy-words").textContent = `${label}: ${counted(data.games, "game")} so far`;
      if (data.share >= 0) byId("busy-bar").setAttribute("value", String(data.share));
    };
  });
  worker.postMessage({ program, job });
  return during(label, answer).finally(() => worker.terminate());
}

/** What a command printed. Throws its message if it failed. @param {string} label @param {Job} job */
export async function outputOf(label, job) {
  const { status, stdout, stderr } = await run(label, job);
  if (status) throw new Error(stderr);
  return stdout;
}

/**
 * @param {string} label @param {Audit} audit @param {string} sql
 * @returns {Promise<{names: string[], rows: (string | null)[][]}>}
 */
export async function query(label, { database }, sql, mostRows = 100) {
  const job = { words: ["sql", database.path, sql, String(mostRows)], files: [database] };
  const [names = [], ...rows] = JSON.parse(await outputOf(label, job));
  return { names, rows };
}

/**
 * Does the work, and shows in the element why it failed, if it does. That stays until the next attempt at anything,
 * except that logs which were not read go on saying why.
 * @param {string} id @param {() => Promise<unknown> | void} work
 */
export async function attempt(id, work) {
  for (const old of document.querySelectorAll(":not(#verdict) > .failure")) old.remove();
  try {
    await work();
  } catch (error) {
    if (error instanceof Outdated) return;
    const message = (error instanceof Error ? error.message : String(error)).replace(/^ttt: /, "").trim();
    const failure = notice("bad", make("p", { className: "message" }, message));
    failure.classList.add("failure");
    fill(byId(id), failure);
    failure.scrollIntoView({ block: "nearest" });
  }
}
