import js from "@eslint/js";
import globals from "globals";

const APP = "companion/web/static/**";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "no-warning-comments": [
        "error",
        { terms: ["ts-ignore", "ts-nocheck"], location: "anywhere" },
      ],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    files: [APP],
    languageOptions: { globals: globals.browser },
    rules: {
      // Otherwise a variable that was never declared would pass as the window's.
      "no-restricted-globals": ["error", "close", "event", "length", "name", "open", "status"],
      // Players' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { ignores: [APP], languageOptions: { globals: globals.node } },
];
