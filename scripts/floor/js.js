// Finds what scripts need of a browser. Types tell whose method a name is, so `list.at(-1)` is Array's.
// A newer API is allowed where `?.` follows it, and under `"name" in object ? … : …`.
const ts = require("typescript");
const { lacking, lookUp } = require("./support.js");

/** @import {Finding} from "./support.js" */

/** @type {[RegExp, string][]} */
const regExpSyntax = [
  [/\(\?<[=!]/, "javascript.regular_expressions.lookbehind_assertion"],
  [/\(\?[ims-]+:/, "javascript.regular_expressions.modifier"],
];
/** @type {Record<string, string>} */
const regExpFlags = { d: "javascript.builtins.RegExp.hasIndices", v: "javascript.builtins.RegExp.unicodeSets" };

/** The syntax that came after ES2021, which the floor has whole. @type {(node: ts.Node) => string[]} */
const syntaxOf = (node) => {
  if (ts.isRegularExpressionLiteral(node) || ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) {
    const flags = ts.isRegularExpressionLiteral(node) ? [...node.text.replace(/.*\//, "")] : [];
    return [
      ...regExpSyntax.filter(([pattern]) => pattern.test(node.text)).map(([, feature]) => feature),
      ...flags.flatMap((flag) => regExpFlags[flag] ?? []),
    ];
  }
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  if (ts.isPrivateIdentifier(node) && ts.isBinaryExpression(node.parent)) {
    return ["javascript.classes.private_class_fields_in"];
  }
  if (ts.isAwaitExpression(node) && !ts.findAncestor(node, ts.isFunctionLike)) {
    return ["javascript.operators.await.top_level"];
  }
  if (ts.isImportAttributes(node)) return ["javascript.statements.import.import_attributes"];
  if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using) return ["javascript.statements.using"];
  return [];
};

/** A selector in a string throws where it is not understood. @type {(node: ts.Node) => string[]} */
const selectorsOf = (node) =>
  ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)
    ? [...node.text.matchAll(/:([a-z][a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`)
    : [];

/** The names of a type and of all that it extends. @type {(type: ts.Type, checker: ts.TypeChecker) => string[]} */
const lineage = (type, checker) => {
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => lineage(part, checker));
  const symbol = checker.getApparentType(type).getSymbol();
  if (!symbol) return [];
  const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
  return [symbol.name.replace(/^Readonly|Constructor$/g, ""), ...bases.flatMap((base) => lineage(base, checker))];
};

/** @param {ts.Node} name */
const isGuarded = (name) => {
  const use = name.parent;
  if ((ts.isPropertyAccessChain(use) || ts.isCallChain(use)) && use.questionDotToken && use.expression === name)
    return true;
  const asksFirst = (/** @type {ts.Node} */ above) =>
    ts.isConditionalExpression(above) &&
    ts.isBinaryExpression(above.condition) &&
    above.condition.operatorToken.kind === ts.SyntaxKind.InKeyword;
  return ts.findAncestor(use, asksFirst) !== undefined;
};

/** @type {(node: ts.Node, program: ts.Program) => string[]} */
const apisOf = (node, program) => {
  if (!ts.isIdentifier(node)) return [];
  const checker = program.getTypeChecker();
  const { parent, text: name } = node;
  const member = ts.isPropertyAccessExpression(parent) && parent.name === node;
  if (isGuarded(member ? parent : node)) return [];

  let candidates = [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  let symbol = checker.getSymbolAtLocation(node);
  const destructured = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent);
  if (member || destructured) {
    const owner = member ? parent.expression : parent.parent;
    const type = checker.getTypeAtLocation(owner).getNonNullableType();
    symbol = checker.getApparentType(type).getProperty(name);
    const members = [...lineage(type, checker), ...(ts.isIdentifier(owner) ? [owner.text] : [])].flatMap((kind) => [
      `api.${kind}.${name}`,
      `api.${kind}.${name}_static`,
      `javascript.builtins.${kind.replace(/^IteratorObject$/, "Iterator")}.${name}`,
    ]);
    candidates = [...members, ...(/^(window|globalThis)$/.test(owner.getText()) ? candidates : [])];
  }
  const builtIn = symbol?.declarations?.some((where) => program.isSourceFileDefaultLibrary(where.getSourceFile()));
  const [feature] = builtIn ? candidates.filter(lookUp) : [];
  // Code that holds an object of a new interface has been checked where it got it.
  const inherited =
    member && feature && lacking(feature.replace(/\.\w+$/, "")).length > 0 && ts.isOptionalChain(parent);
  return feature && !inherited ? [feature] : [];
};

/** @type {(paths: string[]) => Finding[][]} the findings of each path */
const checkScripts = (paths) => {
  const program = ts.createProgram(paths, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    moduleDetection: ts.ModuleDetectionKind.Force,
    types: [],
  });
  program.getTypeChecker(); // gives each node its parent
  return paths.map((path) => {
    const file = program.getSourceFile(path);
    if (!file) throw new Error(`cannot read ${path}`);
    /** @type {Finding[]} */
    const findings = [];
    /** @param {ts.Node} node */
    const visit = (node) => {
      for (const feature of [...syntaxOf(node), ...selectorsOf(node), ...apisOf(node, program)]) {
        const browsers = lacking(feature);
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        if (browsers.length > 0) findings.push({ line, feature, browsers });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return findings;
  });
};

module.exports = { checkScripts };
