// Takes the files that are dropped, chosen or asked for as a sample.
import { byId, field } from "./dom.js";
import { unpack } from "./tool.js";

const MOST_MEGABYTES = 250;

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

/** @param {FileSystemHandle} handle @param {string} path @returns {Promise<Placed[]>} */
async function filesUnder(handle, path) {
  if (handle instanceof FileSystemFileHandle) return [{ path, blob: await handle.getFile() }];
  const inside = [];
  for await (const each of /** @type {FileSystemDirectoryHandle} */ (handle).values())
    inside.push(filesUnder(each, `${path}/${each.name}`));
  return (await Promise.all(inside)).flat();
}

/**
 * Only Chromium has handles. It needs them, since its entries cannot list a folder for a page that is opened from disk.
 * @param {DataTransferItem & {getAsFileSystemHandle?(): Promise<FileSystemHandle>}} item
 */
async function dropped(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? [placed(file)] : [];
  const files = item.getAsFileSystemHandle?.().then((handle) => filesUnder(handle, entry.name)) ?? filesIn(entry);
  return files.catch(() => {
    throw new Error(`The browser would not open the dropped folder ${entry.name}. Use the button "Choose a folder".`);
  });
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
    input.onchange = () => {
      take(Promise.resolve([...(input.files ?? [])].map(placed)));
      input.value = ""; // so that the same file can be chosen again
    };
  }
  byId("sample").onclick = () =>
    take(unpack("packed-sample").then((bytes) => [{ path: "sample.csv", blob: new Blob([bytes]) }]));
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  };
  document.ondragleave = () => document.body.classList.remove("dragging");
  document.ondrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.remove("dragging");
    take(Promise.all([...event.dataTransfer.items].map(dropped)).then((lists) => lists.flat()));
  };
}
