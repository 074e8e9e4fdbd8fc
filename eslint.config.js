import js from "@eslint/js";
import globals from "globals";

// The scripts that are older than this check. Add none. tests/baseline checks these too.
const UNLINTED = [
  "static/games/{colonials,firefight}.js",
  "static/js/{board,camera,cards,checklist,composer,controls,cursor,editor,finder,keys,live,lobby,log}.js",
  "static/js/{notices,pictures,pings,returning,sending,site,snapping,storage,swap,table,uploads,zones}.js",
];

export default [
  { ignores: [".venv/", ...UNLINTED] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  { files: ["tests/baseline/*.js"], languageOptions: { globals: globals.node } },
];
