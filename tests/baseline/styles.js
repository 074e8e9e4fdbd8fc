// The features that a style sheet uses. What stands inside `@supports` has a fallback, and is left out.

import { parse, walk } from "css-tree";

import { data } from "./support.js";

/** Functions and units by name, such as "light-dark()" and "dvh", read from MDN's descriptions. */
const VALUES = new Map();

function indexValues(feature, entry) {
  for (const [, name] of entry.__compat?.description?.matchAll(/<code>([\w-]+(?:\(\))?)<\/code>/g) ?? []) {
    if (!VALUES.has(name)) VALUES.set(name, feature);
  }
  for (const key of Object.keys(entry)) if (key !== "__compat") indexValues(`${feature}.${key}`, entry[key]);
}

for (const [name, entry] of Object.entries(data.css.types)) indexValues(`css.types.${name}`, entry);

function featureOf(node, { atrule, declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return rule ? "css.selectors.nesting" : `css.at-rules.${node.name}`;
    case "Rule":
      return rule && "css.selectors.nesting";
    case "Feature":
      return `css.at-rules.${atrule.name}.${node.name}`;
    case "FeatureRange":
      return "css.at-rules.media.range_syntax";
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return `css.selectors.${node.name}`;
    case "Declaration":
      return `css.properties.${node.property}`;
    case "Identifier":
      return declaration && `css.properties.${declaration.property}.${node.name}`;
    case "Function":
      return node.children.first?.name === "from" ? "css.types.color.rgb.relative_syntax" : VALUES.get(`${node.name}()`);
    case "Dimension":
      return VALUES.get(node.unit);
  }
}

export function usedByStyle(text) {
  const uses = [];
  // This also meets a nested rule that does not start with "&".
  const onParseError = (error) => uses.push({ line: error.line, error: `${error.message}. Is a rule nested?` });
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const feature = featureOf(node, this);
    const hasPrefixed = node.property && this.block.children.some((each) => each.property === `-webkit-${node.property}`);
    if (feature) uses.push({ line: node.loc.start.line, feature, prefixes: hasPrefixed ? ["-webkit-"] : [] });
    if (hasPrefixed) return walk.skip; // MDN does not say which values go with a prefix.
  });
  return uses;
}
