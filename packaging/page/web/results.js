// The tabs for the report, SQL and saving.
import { button, byId, counted, field, fill, make, onSubmit, table } from "./dom.js";
import { joinWords } from "./flags.js";
import { attempt, outputOf, query } from "./tool.js";

const MOST_ROWS = 1000;
const LINK_STYLE = "margin-top: .3rem; padding: .2rem .6rem; font: inherit; font-size: .82rem";

/** @param {Audit} audit @param {string} output */
const reportWords = ({ database, title }, output) => ["report", database.path, "--title", title, "-o", output];

/** @param {string} label @param {Audit} audit */
const reportOf = (label, audit) => outputOf(label, { words: reportWords(audit, "-"), files: [audit.database] });

/**
 * Makes the report a part of the page: as tall as its content, with each finding leading to its game.
 * @param {HTMLIFrameElement} frame @param {(key: number) => void} openGame
 */
function adopt(frame, openGame) {
  const report = /** @type {Document} */ (frame.contentDocument);
  new ResizeObserver(() => (frame.style.height = `${report.documentElement.offsetHeight}px`)).observe(
    report.documentElement,
  );
  for (const link of report.querySelectorAll("a"))
    link.onclick = (event) => {
      event.preventDefault(); // the frame has no address of its own, so the link would load this page in it
      report.getElementById(link.hash.slice(1))?.scrollIntoView();
    };
  for (const finding of report.querySelectorAll("[data-game]:not([data-game=''])")) {
    const opener = button("Step through this game", () => openGame(Number(finding.getAttribute("data-game"))));
    opener.style.cssText = LINK_STYLE;
    finding.lastElementChild?.append(opener);
  }
}

/** @param {Audit} audit @param {(key: number) => void} openGame */
export function showReport(audit, openGame) {
  fill(byId("report"));
  return attempt("report", async () => {
    const frame = make("iframe", { title: "The report", srcdoc: await reportOf("Writing the report", audit) });
    frame.onload = () => adopt(frame, openGame);
    fill(byId("report"), frame);
  });
}

/** @param {Audit} audit */
export function showSql(audit) {
  const ask = () =>
    attempt("answer", async () => {
      const { names, rows } = await query("Running the query", audit, field("sql").value, MOST_ROWS + 1);
      const count =
        rows.length > MOST_ROWS
          ? `The first ${counted(MOST_ROWS, "row")}. Save the database to get them all.`
          : counted(rows.length, "row");
      fill(
        byId("answer"),
        make("p", { className: "quiet", role: "status" }, count),
        names.length > 0 &&
          table(
            "The answer",
            names.map((name) => [name]),
            rows.slice(0, MOST_ROWS),
          ),
      );
    });
  fill(byId("answer"));
  onSubmit("ask", ask);
  for (const example of byId("examples").querySelectorAll("button"))
    example.onclick = () => {
      field("sql").value = example.value;
      ask();
    };
}

/** @param {string} name @param {Blob} blob */
function save(name, blob) {
  const link = make("a", { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Audit} audit */
export function showSaving(audit) {
  const commands = [audit.loadWords, reportWords(audit, audit.reportName)]
    .map((words) => `ttt ${joinWords(words)}\n`)
    .join("");
  byId("command").textContent = commands;
  fill(byId("saving"));
  byId("save-database").onclick = () => save(audit.database.path, audit.database.blob);
  byId("save-command").onclick = () => save(audit.database.path.replace(/db$/, "sh"), new Blob([commands]));
  byId("save-report").onclick = () =>
    attempt("saving", async () => save(audit.reportName, new Blob([await reportOf("Saving the report", audit)])));
}
