// Takes the files that are dropped, chosen or asked for as a sample.
import { byId, field } from "./dom.js";
import { unpack } from "./tool.js";

const MOST_MEGABYTES = 250;
const MOST_LETTERS = 50; // of up to four bytes each, where a file's name may have 255

/** @param {FileSystemEntry} entry @returns {Promise<Placed[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    const blob = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const inside = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return inside.flat();
    inside.push(...(await Promise.all(some.map(filesIn))));
  }
}

/** @param {File} file */
const placed = (file) => ({ path: file.webkitRelativePath || file.name, blob: file });

/** @param {DataTransferItem} item */
async function dropped(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? [placed(file)] : [];
  return filesIn(entry).catch(() => {
    throw new Error(
      `The browser would not list all of the folder ${entry.name}. Drop one folder that holds all the logs, ` +
        `with nothing beside it, or use the button "Choose a folder".`,
    );
  });
}

/** @param {HTMLInputElement} input */
function chosenIn(input) {
  const files = [...(input.files ?? [])].map(placed);
  input.value = ""; // so that the same file can be chosen again
  return files;
}

/**
 * For a page that is opened from disk, Chromium's entries list no folder, and its handles leave out names with
 * such signs as ":" in silence. Only an input lists them all, so that lies over the page during a drag.
 */
const dropsOnInput = location.protocol === "file:" && "getAsFileSystemHandle" in DataTransferItem.prototype;

/**
 * The input leaves out a name that is not UTF-8, which a handle gives as empty.
 * @param {FileSystemHandle | null | undefined} handle
 */
async function checkNames(handle) {
  if (!(handle instanceof FileSystemDirectoryHandle)) return;
  for await (const each of handle.values()) {
    if (!each.name)
      throw new Error(`A name in the folder ${handle.name} is not UTF-8, so the browser cannot open it. Rename it.`);
    await checkNames(each);
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {DataTransferItem & {getAsFileSystemHandle?(): Promise<FileSystemHandle>}} item
 */
async function droppedOn(input, item) {
  /** @type {Promise<Placed[]>} */
  const files = new Promise((resolve) => (input.onchange = input.oncancel = () => resolve(chosenIn(input))));
  await checkNames(await item.getAsFileSystemHandle?.().catch(() => null));
  return files;
}

/** @param {(files: Promise<Placed[]>) => void} take */
function listenForDrops(take) {
  const input = field("dropped-folder");
  /** @param {boolean} isDragging */
  const show = (isDragging) => document.body.classList.toggle("dragging", isDragging);
  input.hidden = !dropsOnInput;
  document.ondragenter = document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    if (event.target !== input) event.preventDefault();
    show(true);
  };
  document.ondragleave = ({ relatedTarget }) => show(Boolean(relatedTarget) && document.body.matches(".dragging"));
  document.ondrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    setTimeout(() => show(false)); // once the input has had its turn
    const items = [...event.dataTransfer.items];
    if (event.target === input && items.length === 1 && items[0].webkitGetAsEntry()?.isDirectory)
      return take(droppedOn(input, items[0]));
    event.preventDefault();
    take(Promise.all(items.map(dropped)).then((lists) => lists.flat()));
  };
}

/** Throws if the page cannot take these files. @param {Placed[]} files */
export function checkFiles(files) {
  if (!files.length) throw new Error("There are no files in that. Choose a log, or a folder that holds some.");
  const megabytes = files.reduce((sum, { blob }) => sum + blob.size, 0) / 1e6;
  if (megabytes > MOST_MEGABYTES)
    throw new Error(
      `That is ${Math.ceil(megabytes)} MB, and this page takes at most ${MOST_MEGABYTES} MB. ` +
        `The command has no such limit:\n  ttt load games.db YOUR_LOG`,
    );
  const seen = new Set();
  const twice = files.find(({ path }) => seen.has(path) || !seen.add(path));
  if (twice)
    throw new Error(`Two of the files are named ${twice.path}. Rename one, or choose a folder that holds both.`);
}

/** @param {(files: Promise<Placed[]>) => void} take */
export function listenForFiles(take) {
  byId("limit").textContent = `${MOST_MEGABYTES} MB`;
  for (const id of ["files", "folder"]) {
    const input = field(id);
    byId(`choose-${id}`).onclick = () => input.click();
    input.onchange = () => take(Promise.resolve(chosenIn(input)));
  }
  byId("sample").onclick = () =>
    take(unpack("packed-sample").then((bytes) => [{ path: "sample.csv", blob: new Blob([bytes]) }]));
  listenForDrops(take);
}

/** The files and folders that were chosen, as a command names them. @param {Placed[]} files */
export const operandsOf = (files) =>
  [...new Set(files.map(({ path }) => path.split("/")[0]))].map((name) => name.replace(/^-/, "./-"));

/**
 * What to call the files that are made from these logs. Other logs get another name, or else their games would end
 * up in one database.
 * @param {string[]} operands
 */
export function stemOf(operands) {
  const whole = operands[0].replace(/\.csv$/, "");
  const stem = [...whole.replace(/^[-./]+/, "")].slice(0, MOST_LETTERS).join("");
  if (operands.length === 1 && stem && stem === whole) return stem;
  const hash = [...operands.toSorted().join("/")].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0);
  return `${operands.length > 1 ? "games" : stem || "games"}-${hash.toString(36)}`;
}
