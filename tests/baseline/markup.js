// The features that a template uses: elements, attributes, and the styles and scripts written in it.

import { Parser } from "htmlparser2";

import { usedByScript } from "./scripts.js";
import { usedByStyle } from "./styles.js";

const INLINE = { style: usedByStyle, script: usedByScript };

export function usedByTemplate(text) {
  const uses = [];
  const lineAt = (index) => text.slice(0, index).split("\n").length;
  let contentStart;
  const parser = new Parser({
    onopentag(tag, attributes) {
      const features = Object.keys(attributes).flatMap((name) => [`html.global_attributes.${name}`, `html.elements.${tag}.${name}`]);
      for (const feature of [`html.elements.${tag}`, ...features]) uses.push({ line: lineAt(parser.startIndex), feature });
      contentStart = parser.endIndex + 1;
    },
    onclosetag(tag) {
      const linesAbove = "\n".repeat(lineAt(contentStart) - 1);
      if (tag in INLINE) uses.push(...INLINE[tag](linesAbove + text.slice(contentStart, parser.startIndex)));
    },
  });
  // Django's tags turn into spaces, so that the attribute after one is still found.
  parser.end(text.replace(/\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g, (tag) => " ".repeat(tag.length)));
  return uses;
}
