// The page's state: the files, and what came of reading them.
import { button, byId, field, fill, make, onSubmit } from "./dom.js";
import { checkFiles, listenForFiles, operandsOf, stemOf } from "./files.js";
import { flagsIn, putFlags, wordsOf } from "./flags.js";
import { resetGames, showGames } from "./games.js";
import { showReading } from "./reading.js";
import { setReportFlags, showReport, takeReportFlags } from "./report.js";
import { showSaving, showSql } from "./results.js";
import { showGame } from "./stepper.js";
import { offerTabs, openTab } from "./tabs.js";
import { attempt, during, outputOf, run, stopAll } from "./tool.js";
import { causesOf, echoVerdict, leadsOf, showVerdict } from "./verdict.js";

/** @type {Placed[]} */
let files = [];

/** What the verdict on the page is about, if games were stored. @type {Audit | null} */
let latest = null;

/** @param {Audit} audit @param {number} key @param {HTMLElement} exit @param {Finding} [finding] */
async function openGame(audit, key, exit, finding) {
  const above = byId("report-panel").hidden ? undefined : button("Return to the report", () => history.back(), "lead");
  await openTab("games", exit);
  await showGame(audit, key, { finding, above });
}

/** @param {HTMLElement} exit */
async function openFindings(exit) {
  resetGames(true);
  await openTab("games", exit);
  byId("work").scrollIntoView();
}

/** Opens the way to the other tabs, or closes it. @param {Audit | null} audit */
function offerResults(audit) {
  byId("to-report").hidden = !audit;
  for (const id of ["report", "answer"]) fill(byId(id));
  if (!audit) return offerTabs({});
  resetGames(audit.load.tally.errors + audit.load.tally.warnings > 0);
  offerTabs({
    report: () => showReport(audit, (key, exit) => openGame(audit, key, exit)),
    games: () => showGames(audit),
    sql: () => showSql(audit),
    save: () => showSaving(audit),
  });
}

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
  showReading({ load, log: shown, flags, change });
}

/** Loads the files, and shows what came of it. Returns why, if ttt takes no such flags. @param {Flag[]} flags */
async function read(flags) {
  const operands = operandsOf(files);
  const path = `${stemOf(operands)}.db`;
  const loadWords = ["load", path, ...operands, ...wordsOf(flags), "--replace"];
  const done = await run("Reading the log", { words: [...loadWords, "--format", "json"], files, output: path });
  if (!done.stdout.startsWith("{")) {
    if (!flags.length) throw new Error(done.stderr);
    return done.stderr || done.stdout;
  }
  /** @type {Load} */
  const load = JSON.parse(done.stdout);
  const isStored = load.tally.games + load.tally.errors > 0;
  const audit = done.output && isStored ? { load, database: { path, blob: done.output }, operands, loadWords } : null;
  const causes = audit ? await causesOf(audit) : [];
  const leads = audit ? await leadsOf(audit, causes, openGame, openFindings) : [];
  byId("printed").textContent = load.notes.join("\n");
  showVerdict(load, done.stderr, causes, leads);
  showLogs(load, flags);
  latest = audit;
}

/** Edits the flags in the box, and reads the files with them. @param {Parameters<Change>[0]} edit */
function change(edit) {
  return attempt("flags-problem", async () => {
    const flags = takeReportFlags(edit(flagsIn("flags")));
    const focused = document.activeElement;
    putFlags("flags", flags);
    byId("reset").hidden = !flags.length;
    stopAll();
    offerResults(null);
    let mistake = "";
    await attempt("verdict", async () => {
      mistake = (await read(flags)) ?? "";
      offerResults(latest);
      keepFocus(focused);
    });
    if (mistake) throw new Error(`${mistake.trim()}\nThe log was not read with these flags.`);
    echoVerdict();
  });
}

/** If what had the focus is gone, gives it to its successor, or else to the verdict. @param {Element | null} focused */
function keepFocus(focused) {
  if (focused === document.body || document.activeElement?.matches(":not(body, [hidden])")) return;
  const successor = focused?.id ? document.getElementById(focused.id) : null;
  if (successor?.offsetParent) successor.focus({ preventScroll: true });
  else byId("verdict").focus();
}

listenForFiles((chosen) =>
  attempt("verdict", async () => {
    stopAll();
    byId("work").hidden = byId("log-view").hidden = byId("log-part").hidden = true;
    for (const id of ["chosen", "verdict", "log"]) fill(byId(id));
    checkFiles((files = await during("Listing the files", chosen)));
    const names = operandsOf(files);
    fill(byId("chosen"), names.slice(0, 3).join(", "), names.length > 3 && ` and ${names.length - 3} more`);
    document.body.classList.add("working");
    byId("work").hidden = false;
    latest = null;
    openTab("reading");
    setReportFlags([]);
    await startAgain();
  }),
);

function startAgain() {
  putFlags("flags", []);
  return change((now) => now);
}

byId("to-report").onclick = () => openTab("report", byId("to-report"));
byId("reset").onclick = startAgain;
onSubmit("other-flags", () => change((now) => now));
byId("flags-help").ontoggle = () =>
  attempt("help", async () => {
    byId("help").textContent ||= await outputOf("Listing the flags", { words: ["load", "--help"], files: [] });
  });
