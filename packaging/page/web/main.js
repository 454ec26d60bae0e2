// The page's state: the files, the flags that they are read with, and the tab that is open.
import { byId, field, fill, make, onSubmit } from "./dom.js";
import { checkFiles, listenForFiles } from "./files.js";
import { flagsOf, joinWords, splitWords, wordsOf } from "./flags.js";
import { openGame, showGames } from "./games.js";
import { showReading } from "./reading.js";
import { showReport, showSaving, showSql } from "./results.js";
import { attempt, outputOf, run, stopAll } from "./tool.js";
import { echoVerdict, showVerdict } from "./verdict.js";

/** @type {Placed[]} */
let files = [];

/** For each tab that has not been opened since the last load, what fills it. @type {Map<string, () => unknown>} */
let unfilled = new Map();

const tabs = [...byId("tabs").querySelectorAll("button")];

/** @param {string} name */
async function openTab(name) {
  for (const tab of tabs) {
    const isOpen = tab.value === name;
    tab.ariaSelected = String(isOpen);
    tab.tabIndex = isOpen ? 0 : -1;
    byId(`${tab.value}-panel`).hidden = !isOpen;
  }
  const waiting = unfilled; // a new load may replace it meanwhile
  const show = waiting.get(name);
  waiting.delete(name);
  if (show && (await show()) === false) waiting.set(name, show); // it was cancelled, so try again next time
}

/** Opens the way to the other tabs, or closes it if nothing was stored. @param {Audit | null} audit */
function offerResults(audit, hasFindings = false) {
  for (const tab of tabs.slice(1)) tab.disabled = !audit;
  byId("to-report").hidden = !audit;
  unfilled = new Map(
    audit
      ? Object.entries({
          report: () => showReport(audit, (key) => openTab("games").then(() => openGame(audit, key))),
          games: () => showGames(audit, hasFindings),
          sql: () => showSql(audit),
          save: () => showSaving(audit),
        })
      : [],
  );
}

/** The files and folders that were chosen, as the command names them. */
const operands = () =>
  [...new Set(files.map(({ path }) => path.split("/")[0]))].map((name) => name.replace(/^-/, "./-"));

/**
 * Shows one of the logs: the one that was shown before, or else the first that needs attention.
 * @param {Load} load @param {Flag[]} flags
 */
function showLogs(load, flags) {
  const { logs } = load;
  const menu = field("log");
  const shown =
    logs.find(({ name }) => name === menu.value) ??
    logs.find(({ status, doubts }) => status === "refused" || doubts.length) ??
    logs.find(({ reading, message }) => reading && !message) ??
    logs[0];
  fill(
    menu,
    ...logs.map(({ name, message, doubts }) =>
      make("option", { value: name }, name, message ? " (not read)" : doubts.length > 0 && " (in doubt)"),
    ),
  );
  byId("log-part").hidden = logs.length < 2;
  byId("log-view").hidden = !shown;
  if (!shown) return;
  menu.value = shown.name;
  menu.onchange = () => showLogs(load, flags);
  const focused = document.activeElement?.id;
  showReading({ load, log: shown, flags, readWith });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Flag[]} flags */
function readWith(flags) {
  stopAll();
  offerResults(null);
  field("flags").value = joinWords(wordsOf(flags));
  byId("reset").hidden = !flags.length;
  return attempt("verdict", async () => {
    const names = operands();
    const stem = names.length > 1 ? "games" : names[0].replace(/^[-./]+|\..*/g, "") || "games";
    const path = names.includes(`${stem}.db`) ? `${stem}-audit.db` : `${stem}.db`;
    const loadWords = ["load", path, ...names, ...wordsOf(flags)];
    const done = await run("Reading the log", { words: [...loadWords, "--format", "json"], files, output: path });
    byId("printed").textContent = done.stderr;
    if (!done.stdout.startsWith("{")) throw new Error(done.stderr || done.stdout);
    /** @type {Load} */
    const load = JSON.parse(done.stdout);
    byId("printed").textContent = load.notes.join("\n");
    showVerdict(load, done.stderr);
    showLogs(load, flags);
    if (done.output && load.tally.games + load.tally.errors) {
      const audit = {
        database: { path, blob: done.output },
        title: stem,
        reportName: `${stem}-report.html`,
        loadWords,
      };
      offerResults(audit, load.tally.errors + load.tally.warnings > 0);
    }
  }).then(echoVerdict);
}

listenForFiles((chosen) =>
  attempt("verdict", async () => {
    stopAll();
    byId("work").hidden = byId("log-view").hidden = byId("log-part").hidden = true;
    byId("chosen").textContent = "";
    fill(byId("verdict"));
    fill(byId("log"));
    checkFiles((files = await chosen));
    byId("chosen").textContent =
      operands().slice(0, 3).join(", ") + (operands().length > 3 ? ` and ${operands().length - 3} more` : "");
    document.body.classList.add("working");
    byId("work").hidden = false;
    openTab("reading");
    await readWith([]);
  }),
);

for (const tab of tabs) {
  tab.onclick = () => openTab(tab.value);
  tab.onkeydown = ({ key }) => {
    const usable = tabs.filter(({ disabled }) => !disabled);
    const next = usable.at((usable.indexOf(tab) + (key === "ArrowRight" ? 1 : -1)) % usable.length);
    if (key !== "ArrowRight" && key !== "ArrowLeft") return;
    next?.focus();
    next?.click();
  };
}

byId("to-report").onclick = () => {
  tabs[1].click();
  tabs[1].focus();
};
byId("reset").onclick = () => readWith([]);
onSubmit("other-flags", () =>
  attempt("flags-problem", async () => {
    fill(byId("flags-problem"));
    await readWith(flagsOf(splitWords(field("flags").value)));
  }),
);
byId("flags-help").ontoggle = () =>
  attempt("help", async () => {
    byId("help").textContent ||= await outputOf("Listing the flags", { words: ["load", "--help"], files: [] });
  });
