// A tic-tac-toe referee for SQLite. index.d.ts describes the calls.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const LIBRARIES = path.join(__dirname, "lib");
const SUFFIX = { win32: "dll", darwin: "dylib" }[process.platform] ?? "so";

function loadable_path() {
    const system = `${process.platform}-${process.arch}`;
    const file = path.join(LIBRARIES, system, `tttext.${SUFFIX}`);
    if (!fs.existsSync(file)) {
        throw new Error(`tttext: this package has no library for ${system}, only for ` +
            `${fs.readdirSync(LIBRARIES).join(", ")}. Run "make npm" in the source on such a system, ` +
            `or "make npm-all" for Windows and macOS.`);
    }
    return file;
}

function load(db) {
    try {
        db.loadExtension(loadable_path());
    } catch (error) {
        if (error.code === "ERR_INVALID_STATE") {
            error.message += ". tttext needs an open database made with " +
                "new DatabaseSync(path, { allowExtension: true })";
        }
        throw error;
    }
}

module.exports = { load, loadable_path, loadablePath: loadable_path };
