// `node tests/baseline/check.js PATH...` lists what the styles, scripts and templates in those
// files and folders use that a supported browser lacks, and fails if there is any.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { extname, join } from "node:path";

import { usedByTemplate } from "./markup.js";
import { usedByScript } from "./scripts.js";
import { usedByStyle } from "./styles.js";
import { lacking } from "./support.js";

const READERS = { ".css": usedByStyle, ".js": usedByScript, ".html": usedByTemplate };

/** Features whose absence does no harm, each with the reason. What MDN lists under one is included. */
const HARMLESS = {
  "css.properties.cursor": "A phone has no pointer.",
  "css.properties.resize": "A phone shows no handle to hide.",
  "css.properties.scrollbar-color": "Scroll bars keep the system's colours.",
  "html.elements.details.name": "A click outside a menu closes it anyway.",
  "html.global_attributes.autofocus": "The field takes a tap first.",
};

const isHarmless = (feature) => Object.keys(HARMLESS).some((each) => `${feature}.`.startsWith(`${each}.`));

function filesIn(path) {
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
}

function faultOf({ error, feature, prefixes }) {
  if (error) return error;
  const browsers = isHarmless(feature) ? [] : lacking(feature, prefixes);
  return browsers.length > 0 && `${feature} is missing from ${browsers.join(", ")}`;
}

for (const file of process.argv.slice(2).flatMap(filesIn)) {
  for (const use of READERS[extname(file)]?.(readFileSync(file, "utf8")) ?? []) {
    const fault = faultOf(use);
    if (!fault) continue;
    console.log(`${file}:${use.line}: ${fault}`);
    process.exitCode = 1;
  }
}
