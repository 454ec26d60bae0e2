// Runs one command of ttt on files in memory. The page starts a new worker for each command, so
// nothing is left from the one before, and to cancel a command is to end its worker.
/* global createTool */

const FOLDER = "/logs";
const PROGRESS_INTERVAL_MS = 100;

/** @param {WorkerMessage} message */
const tell = (message) => self.postMessage(message);

let lastProgress = 0;

/** @param {number} share @param {number} games */
function onProgress(share, games) {
  if (performance.now() - lastProgress < PROGRESS_INTERVAL_MS) return;
  lastProgress = performance.now();
  tell({ share, games });
}

/** @param {MemoryFiles} fs @param {Placed} file */
async function addFile(fs, { path, blob }) {
  const bytes = await blob.arrayBuffer().catch(() => {
    throw new Error(`${path} cannot be read. If it has changed or moved since you chose it, choose it again.`);
  });
  fs.mkdirTree(`${FOLDER}/${path}`.replace(/\/[^/]*$/, ""));
  fs.writeFile(`${FOLDER}/${path}`, new Uint8Array(bytes), { canOwn: true });
}

/** @param {WebAssembly.Module} program @param {Job} job @returns {Promise<Done>} */
async function run(program, { words, files, output }) {
  let status = 2;
  const { FS: fs, callMain } = await createTool({
    thisProgram: "ttt",
    onProgress,
    onExit: (code) => (status = code),
    instantiateWasm: (imports, receive) => {
      WebAssembly.instantiate(program, imports).then(receive, fail);
      return {};
    },
  });
  fs.mkdirTree(FOLDER);
  fs.chdir(FOLDER);
  await Promise.all(files.map((file) => addFile(fs, file)));
  for (const [descriptor, path] of ["/stdin", "/stdout", "/stderr"].entries()) {
    fs.close(fs.getStream(descriptor));
    fs.open(path, "w+"); // it gets the descriptor that was just closed
  }
  callMain(words);
  /** @param {string} path */
  const text = (path) => new TextDecoder().decode(fs.readFile(path));
  const made = output && fs.analyzePath(output).exists ? new Blob([fs.readFile(output)]) : null;
  return { status, stdout: text("/stdout"), stderr: text("/stderr"), output: made };
}

/** @param {Error} error */
function fail(error) {
  const lacksMemory = error instanceof RangeError;
  tell({ failure: lacksMemory ? "The browser ran out of memory. Use the command ttt for this log." : error.message });
}

self.onmessage = ({ data }) => run(data.program, data.job).then((done) => tell({ done }), fail);
