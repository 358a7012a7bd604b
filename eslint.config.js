import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["*", "!rbf_ui", "!tests"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["rbf_ui/**"], languageOptions: { globals: { ...globals.browser, SETUP: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
