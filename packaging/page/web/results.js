// The tabs for SQL and saving.
import { byId, counted, field, fill, make, onSubmit, table } from "./dom.js";
import { joinWords } from "./flags.js";
import { reportOf, reportWords } from "./report.js";
import { attempt, query } from "./tool.js";

const MOST_ROWS = 1000;
const ABOUT_WINNER =
  "ttt_winner gives D for any board with no line, also that of an unfinished or illegal game, " +
  "so it may count more than the verdict's draws. The column verdict tells them apart.";

/** @param {Audit} audit */
export function showSql(audit) {
  const ask = () =>
    attempt("answer", async () => {
      const sql = field("sql").value;
      const { names, rows } = await query("Running the query", audit, sql, MOST_ROWS + 1);
      const count =
        rows.length > MOST_ROWS
          ? `The first ${counted(MOST_ROWS, "row")}. Save the database to get them all.`
          : counted(rows.length, "row");
      fill(
        byId("answer"),
        make("p", { className: "quiet", role: "status" }, count),
        /ttt_winner/i.test(sql) && make("p", { className: "quiet" }, ABOUT_WINNER),
        names.length > 0 &&
          table(
            "The answer",
            names.map((name) => [name]),
            rows.slice(0, MOST_ROWS),
          ),
      );
    });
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
  const { database, loadWords, operands } = audit;
  const reportName = database.path.replace(/\.db$/, "-report.html");
  const commands = [loadWords, reportWords(audit, reportName)].map((words) => `ttt ${joinWords(words)}\n`).join("");
  byId("command").textContent = commands;
  byId("command-place").textContent = operands[0].replace("./", "");
  /** @param {string} id @param {string} name @param {() => Promise<BlobPart> | BlobPart} content */
  const offer = (id, name, content) =>
    (byId(id).onclick = () => attempt("saving", async () => save(name, new Blob([await content()]))));
  offer("save-report", reportName, () => reportOf("Saving the report", audit));
  offer("save-database", database.path, () => database.blob);
  offer("save-command", database.path.replace(/db$/, "sh"), () => commands);
}
