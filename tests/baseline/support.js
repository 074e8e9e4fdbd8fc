// The oldest browsers that Bulkhead supports, and what MDN's data says that they have.
// A feature is named by its path in that data, such as "css.types.color.light-dark".

import { createRequire } from "node:module";

const BASELINE = { safari: 16, safari_ios: 16, chrome: 111, firefox: 121 };

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const entryOf = (feature) => feature.split(".").reduce((entry, key) => entry?.[key], data);

// A version is a string such as "16.4" or "≤4". Anything else gives NaN, which fails every comparison.
const number = (version) => parseFloat(String(version).replace("≤", ""));

function isIn(version, { version_added: added, version_removed: removed, flags, alternative_name: otherName }) {
  return !flags && !otherName && number(added) <= version && !(number(removed) <= version);
}

/** The browsers of the baseline that lack a feature, in words. None lacks what MDN does not list. */
export function lacking(feature, prefixes = []) {
  const support = entryOf(feature)?.__compat?.support;
  if (!support) return [];
  const statements = (browser) => [support[browser]].flat().filter(({ prefix }) => !prefix || prefixes.includes(prefix));
  return Object.entries(BASELINE)
    .filter(([browser, version]) => !statements(browser).some((statement) => isIn(version, statement)))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}
