// The tab with the report, and the flags that it is written with.
import { button, byId, fill, make, onSubmit } from "./dom.js";
import { bindFlag, choosing, flagsIn, putFlags, wordsOf } from "./flags.js";
import { attempt, outputOf } from "./tool.js";

const LINK_STYLE = "display: block; margin-top: .3rem; padding: .2rem .6rem; font: inherit; font-size: .82rem";
const OWN_FLAGS = /^--(anchor|anchor-rating|by|distinct|no-first-move|player|prior|title|where)$/;

/** The flags of the last report that was written. @type {Flag[]} */
let flags = [];

/** @param {Flag[]} chosen */
export function setReportFlags(chosen) {
  putFlags("report-flags", (flags = chosen));
}

/** Takes the flags that are the report's from among those of a load, and returns the rest. @param {Flag[]} typed */
export function takeReportFlags(typed) {
  const own = typed.filter(([name]) => OWN_FLAGS.test(name));
  if (own.length) setReportFlags(choosing(flags, ...own));
  return typed.filter((flag) => !own.includes(flag));
}

/** @param {Audit} audit @param {string} output */
export function reportWords({ database, operands }, output, chosen = flags) {
  const title = operands.length > 1 ? "Games" : operands[0].replace(/^\.\/|\.csv$/g, "");
  return ["report", database.path, ...wordsOf(choosing([["--title", title]], ...chosen)), "-o", output];
}

/** @param {string} label @param {Audit} audit */
export const reportOf = (label, audit, chosen = flags) =>
  outputOf(label, { words: reportWords(audit, "-", chosen), files: [audit.database] });

/**
 * Makes the report a part of the page: as tall as its content, with each finding leading to its game.
 * @param {HTMLIFrameElement} frame @param {(key: number, exit: HTMLElement) => void} openGame
 */
function adopt(frame, openGame) {
  const report = /** @type {Document} */ (frame.contentDocument);
  const { ResizeObserver } = /** @type {typeof window} */ (frame.contentWindow); // it ends with the frame
  new ResizeObserver(() => {
    if (frame.offsetParent) frame.style.height = `${report.documentElement.offsetHeight}px`; // unless its tab is shut
  }).observe(report.documentElement);
  for (const link of report.querySelectorAll("a"))
    link.onclick = (event) => {
      event.preventDefault(); // the frame has no address of its own, so the link would load this page in it
      const top = report.getElementById(link.hash.slice(1))?.getBoundingClientRect().top ?? 0;
      scrollBy(0, frame.getBoundingClientRect().top + top - 1.5 * byId("tabs").offsetHeight);
    };
  for (const finding of report.querySelectorAll("[data-game]")) {
    const key = Number(finding.getAttribute("data-game"));
    const opener = button("Step through this game", () => openGame(key, opener));
    opener.style.cssText = LINK_STYLE;
    finding.lastElementChild?.append(opener);
  }
}

/** Writes the report, unless it is there. @param {Audit} audit @param {Parameters<adopt>[1]} openGame */
export function showReport(audit, openGame) {
  if (byId("report").querySelector("iframe")) return;
  /** @param {Parameters<Change>[0]} edit */
  const change = (edit) =>
    attempt("report", async () => {
      const chosen = edit(flagsIn("report-flags"));
      putFlags("report-flags", chosen);
      for (const name of ["by", "prior"]) bindFlag(name, chosen, change);
      const srcdoc = await reportOf("Writing the report", audit, chosen);
      const frame = make("iframe", { title: "The report", srcdoc, onload: () => adopt(frame, openGame) });
      fill(byId("report"), frame);
      flags = chosen;
    });
  const { logs } = audit.load;
  const columns = new Set([...logs.flatMap(({ checked }) => checked?.kept ?? []), ...(logs[1] ? ["source"] : [])]);
  fill(byId("by"), ...["", ...columns].map((value) => make("option", { value }, value || "Nothing")));
  onSubmit("report-settings", () => change((now) => now));
  return change((now) => now);
}
