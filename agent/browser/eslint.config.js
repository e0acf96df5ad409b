import { defineConfig } from "eslint/config";

import project from "../../eslint.config.js";

// The page scripts share one scope (see script.go), so tsc, which sees them all, checks their names.
export default defineConfig(project, {
  files: ["js/*.js"],
  languageOptions: { sourceType: "script" },
  rules: { "no-undef": "off", "@typescript-eslint/no-unused-vars": ["error", { vars: "local" }] },
});
