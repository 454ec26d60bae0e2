/** Adds the ttt_ functions to a database of node:sqlite (opened with allowExtension) or better-sqlite3. */
export function load(db: { loadExtension(path: string): unknown }): void;

/** The extension's file for this system, for any SQLite client to load. */
export function loadable_path(): string;
export { loadable_path as loadablePath };
