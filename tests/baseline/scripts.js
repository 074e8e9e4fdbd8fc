// The features that a script uses. What is followed by `?.` has a fallback, and is left out.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { analyze } from "eslint-scope";

import { entryOf, lacking } from "./support.js";

// Safari 16.0 reads all of this edition but static blocks. Lookbehind, which is older, it lacks too.
const SYNTAX = { ecmaVersion: 2022, sourceType: "module" };
const LOOKBEHIND = /\(\?<[=!]/;

/** For each name of a method or property, the features of that name on types that the baseline has. */
const MEMBERS = new Map();

for (const group of ["api", "javascript.builtins"]) {
  for (const [type, members] of Object.entries(entryOf(group))) {
    if (lacking(`${group}.${type}`).length) continue;
    for (const name of Object.keys(members)) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), `${group}.${type}.${name}`]);
  }
}

const known = (...features) => features.find(entryOf);
const globalNamed = (name) => known(`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`);
const typeNamed = (name) => name[0].toUpperCase() + name.slice(1); // As `document` is a `Document`.

/** What must be known of the whole script to judge one of its nodes. */
function survey(tree) {
  const globals = new Set(analyze(tree, SYNTAX).globalScope.through.map((each) => each.identifier));
  const script = { globals, called: new Set(), guarded: new Set(), ownNames: new Set() };
  full(tree, (node) => {
    if (node.type === "CallExpression") script.called.add(node.callee);
    if (node.optional) script.guarded.add(node.callee ?? node.object);
    if (node.key) script.ownNames.add(node.key.name);
  });
  return script;
}

function memberOf(node, script) {
  const { object, property: { name } } = node;
  if (script.globals.has(object)) {
    if (object.name === "window") return globalNamed(name);
    const type = globalNamed(typeNamed(object.name));
    const feature = type && known(`${type}.${name}_static`, `${type}.${name}`);
    if (feature) return feature;
  }
  const returnsIterator = /^(keys|values|entries|matchAll)$/.test(object.callee?.property?.name);
  if (returnsIterator && object.callee.object.name !== "Object") return `javascript.builtins.Iterator.${name}`;
  // A plain word that is only read, such as `size`, is most likely a field of the script's own data.
  const isPlainField = !script.called.has(node) && !/[A-Z]/.test(name);
  if (isPlainField || script.ownNames.has(name) || object.property?.name === "dataset") return;
  // The object's type is unknown, so a name counts only if it is new on every type that has it.
  const features = MEMBERS.get(name);
  return features?.every((feature) => lacking(feature).length) && features[0];
}

function featureOf(node, script) {
  switch (node.type) {
    case "StaticBlock":
      return "javascript.classes.static.initialization_blocks";
    case "Literal":
    case "TemplateElement":
      return LOOKBEHIND.test(node.raw ?? node.value.raw) && "javascript.regular_expressions.lookbehind_assertion";
    case "Identifier":
      return script.globals.has(node) && globalNamed(node.name);
    case "NewExpression":
      return script.globals.has(node.callee) && `api.${node.callee.name}.${node.callee.name}`;
    case "MemberExpression":
      return !node.computed && node.property.type === "Identifier" && !script.guarded.has(node) && memberOf(node, script);
  }
}

export function usedByScript(text) {
  let tree;
  try {
    tree = parse(text, { ...SYNTAX, locations: true, ranges: true });
  } catch (error) {
    return [{ line: error.loc.line, error: `${error.message}. Is the syntax newer than ES${SYNTAX.ecmaVersion}?` }];
  }
  const script = survey(tree);
  const uses = [];
  full(tree, (node) => {
    const feature = featureOf(node, script);
    if (feature) uses.push({ line: node.loc.start.line, feature });
  });
  return uses;
}
