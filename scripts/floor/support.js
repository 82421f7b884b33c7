// Says which of the oldest supported browsers lack a feature, by MDN's compatibility data.
const data = require("@mdn/browser-compat-data");

/** @import {BrowserName, Identifier} from "@mdn/browser-compat-data" */

/** @type {[BrowserName, number][]} */
const floor = [
  ["chrome", 90],
  ["webview_android", 90],
  ["safari", 15],
  ["safari_ios", 15],
  ["firefox", 91],
];

/**
 * Features that may be used bare, since a browser without them ignores them and the page loses only polish.
 * A name also covers the features below it.
 */
const harmless = [
  // Finer layout and type.
  "css.at-rules.container",
  "css.properties.container-type",
  "css.properties.font-family.system-ui",
  "css.properties.text-autospace",
  "css.properties.text-emphasis-position",
  "css.properties.text-size-adjust",
  "css.properties.text-wrap",
  // The look and feel of the browser's own controls.
  "css.properties.accent-color",
  "css.properties.color-scheme",
  "css.properties.cursor",
  "css.properties.overscroll-behavior",
  "css.properties.scrollbar-width",
  "css.properties.user-select",
  "css.selectors.focus-visible",
  // Where printed pages break.
  "css.at-rules.page",
  "css.properties.break-after",
  "css.properties.break-before",
  "css.properties.orphans",
  "css.properties.page",
  "css.properties.widows",
  // Touch, which Safari lacks only on a Mac.
  "api.Touch",
  "api.TouchEvent",
  "css.properties.-webkit-tap-highlight-color",
  // Hints that read as undefined.
  "api.InputEvent.isComposing",
  "api.PerformanceNavigationTiming.type",
];

/** @param {string} feature a path in the data, such as css.selectors.has */
const lookUp = (feature) =>
  feature
    .split(".")
    .reduce(
      (node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined),
      /** @type {Identifier | undefined} */ (/** @type {unknown} */ (data)),
    )?.__compat;

/** @param {string | boolean | undefined} version */
const number = (version) => (typeof version === "string" && Number.parseFloat(version.replace("≤", ""))) || Infinity;

/**
 * @param {string} feature
 * @param {string[]} prefixes the vendors' prefixes with which it is also written
 * @returns {string[]} such as "safari 15"; none for a feature that the data does not have
 */
const lacking = (feature, prefixes = []) => {
  const support = lookUp(feature)?.support;
  if (!support || harmless.some((name) => `${feature}.`.startsWith(`${name}.`))) return [];
  return floor
    .filter(([browser, version]) =>
      [support[browser] ?? []]
        .flat()
        .filter((way) => !way.flags && !way.alternative_name && (!way.prefix || prefixes.includes(way.prefix)))
        .every((way) => version < number(way.version_added) || version >= number(way.version_removed)),
    )
    .map((browser) => browser.join(" "));
};

/** @typedef {{line: number, feature: string, browsers: string[]}} Finding */

module.exports = { lacking, lookUp };
