import js from "@eslint/js";
import globals from "globals";

// Text from a log must stay text, so the page never parses a string as markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["packaging/npm/*"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  {
    files: ["packaging/page/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup], "max-len": ["error", 120] },
  },
];
