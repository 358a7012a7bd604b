import js from "@eslint/js";
import globals from "globals";

// Safari 16.4 is the oldest browser that the player runs in.
const TOO_NEW = [
  "MemberExpression[object.name='context'][property.name='reset']",
  "MemberExpression[object.property.name='searchParams'][property.name='size']",
  "MemberExpression[property.name=/^(groupBy|withResolvers|canParse|checkVisibility|union)$/]",
  "Identifier[name='requestIdleCallback']",
].map((selector) => ({ selector, message: "Safari 16.4 lacks this." }));

export default [
  { ignores: ["*", "!rbf_ui", "!tests"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["rbf_ui/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, SETUP: "readonly" } },
    rules: { "no-restricted-syntax": ["error", ...TOO_NEW] },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
