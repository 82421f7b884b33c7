// Finds what a style sheet needs of a browser. A newer feature is allowed inside @supports, and a newer value after
// a declaration of the same property that an old browser keeps.
const tree = require("css-tree");
const { lacking, lookUp } = require("./support.js");

/** @import {Finding} from "./support.js" */

/** The data files a function or a unit under the type of its value. */
const types = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function.", "transform-function."];
/** @type {[RegExp, string][]} */
const unitFamilies = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

/** @type {(node: tree.CssNode, context: tree.WalkContext) => string[]} */
const featuresOf = (node, { rule, atrule, declaration }) => {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Atrule":
      if (rule) return ["css.selectors.nesting"];
      return [atrule?.name === "page" ? `css.at-rules.page.${node.name}` : `css.at-rules.${node.name}`];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^m(in|ax)-/, "")}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [rule ? `css.properties.${node.property}` : `css.at-rules.${atrule?.name}.${node.property}`];
    case "Identifier":
      if (node.name === "from") return ["css.types.color.rgb.relative_syntax"];
      if (node.name === "last") return [`${property}.last_baseline`];
      return [`${property}.${node.name}`, `css.types.global_keywords.${node.name}`];
    case "Operator":
      return node.value === "/" && declaration?.property === "content" ? [`${property}.alt_text`] : [];
    case "Function":
      return types.map((type) => `css.types.${type}${node.name}`).filter(lookUp);
    case "Dimension":
      return [`css.types.length.${unitFamilies.find(([units]) => units.test(node.unit))?.[1] ?? node.unit}`];
    default:
      return [];
  }
};

/** @param {tree.Block | null} block */
const declarationsIn = (block) => block?.children.toArray().filter((node) => node.type === "Declaration") ?? [];

/**
 * A browser accepts any value of a custom property, or with var() in it, and has by then dropped the earlier one.
 * @type {(declaration: tree.Declaration, block: tree.Block | null) => boolean}
 */
const hasFallback = (declaration, block) =>
  !declaration.property.startsWith("--") &&
  !tree.generate(declaration.value).includes("var(") &&
  declarationsIn(block).find(({ property }) => property === declaration.property) !== declaration;

/** @type {(declaration: tree.Declaration, block: tree.Block | null) => string[]} */
const prefixesOf = (declaration, block) =>
  declarationsIn(block)
    .map(({ property }) => tree.property(property))
    .filter(({ basename }) => basename === declaration.property)
    .map(({ vendor }) => vendor);

/** @type {(text: string) => Finding[]} */
const checkStyles = (text) => {
  /** @type {Finding[]} */
  const findings = [];
  const sheet = tree.parse(text, { positions: true, parseCustomProperty: true });
  tree.walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    const { declaration = null, block } = this;
    if (declaration && hasFallback(declaration, block)) return this.skip;
    const line = node.loc?.start.line ?? 0;
    if (node.type === "Raw" && node.value.trim() && !declaration) {
      findings.push({ line, feature: "this syntax, or nesting,", browsers: ["the parser"] });
    }
    const owner = node.type === "Declaration" ? node : declaration;
    for (const feature of featuresOf(node, this)) {
      const browsers = lacking(feature, owner ? prefixesOf(owner, block) : []);
      if (browsers.length === 0) continue;
      findings.push({ line, feature, browsers });
      return this.skip; // one finding is enough for a rule or a declaration
    }
    return undefined;
  });
  return findings;
};

module.exports = { checkStyles };
