import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  {
    files: ["page/*.ts", "playground/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    // Parts of a test run in the page.
    files: ["**/*.mjs", "manual/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, cartwheel: "readonly" } },
  },
);
