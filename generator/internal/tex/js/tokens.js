// biome-ignore-all lint/correctness/noUnusedVariables: the other scripts of this folder use these.
// Helpers for writing KaTeX macros. KaTeX keeps lists of tokens reversed; here they are in reading order.

/** A mistake that KaTeX would let through, or would explain badly. */
class Refusal extends Error {
  /** @param {string} message @param {string} [fix] */
  constructor(message, fix) {
    super(message);
    this.fix = fix;
  }
}

/** The commands that these scripts add to KaTeX. An author's \providecommand replaces them. @type {Set<Macro>} */
const additions = new Set();

/** @param {Record<string, string | MacroFunction>} macros */
const addCommands = (macros) => {
  for (const [name, macro] of Object.entries(macros)) {
    const added = typeof macro === "string" ? () => macro : macro;
    additions.add(added);
    katex.__defineMacro(name, added);
  }
};

/** @type {(context: MacroContext, text: string) => Token} KaTeX does not export its class of tokens. */
const newToken = (context, text) => new (context.future().constructor)(text);

/** @type {(tokens: Token[]) => Expansion} */
const expansionOf = (tokens) => ({ tokens: tokens.toReversed(), numArgs: 0 });

/** @type {(tokens: Token[]) => string} */
const textOf = (tokens) => tokens.map((token) => token.text).join("");

/** @type {(context: MacroContext, source: string) => Token[]} */
const lex = (context, source) => {
  const lexer = new context.lexer.constructor(source, context.settings);
  const tokens = [];
  for (let token = lexer.lex(); token.text !== "EOF"; token = lexer.lex()) {
    tokens.push(token);
  }
  return tokens;
};

/**
 * A template of TeX with tokens or more TeX put in, as in tex(context)`\frac{${top}}{2}`.
 * @type {(context: MacroContext) => (source: TemplateStringsArray, ...parts: (Token[] | string)[]) => Token[]}
 */
const tex =
  (context) =>
  (source, ...parts) =>
    source.raw
      .flatMap((piece, i) => [piece, parts[i] ?? []])
      .flatMap((part) => (typeof part === "string" ? lex(context, part) : part));

/** @type {(context: MacroContext, tokens: Token[]) => void} Puts tokens before the rest of the formula. */
const putBack = (context, tokens) => context.pushTokens(tokens.toReversed());

/** @type {(context: MacroContext) => string} The next token that is not a space. */
const peek = (context) => {
  context.consumeSpaces();
  return context.future().text;
};

/** @type {(context: MacroContext, text: string) => boolean} Takes the next token if it has this text. */
const accept = (context, text) => peek(context) === text && Boolean(context.popToken());

/** @type {(context: MacroContext, closer?: string) => Token[]} Takes a group or a token, or all up to a closer. */
const argument = (context, closer) => context.consumeArg(closer ? [closer] : undefined).tokens.reverse();

/** @type {(context: MacroContext) => Token[] | undefined} Takes […] if it is next. */
const optional = (context) => (accept(context, "[") ? argument(context, "]") : undefined);

/** @type {(context: MacroContext) => string} Takes a length such as -1.5ex, in braces or not. */
const dimension = (context) => {
  if (peek(context) === "{") {
    return textOf(argument(context));
  }
  let length = "";
  while (!/[a-z]{2}$/.test(length) && /^[-+.\da-z]$/.test(peek(context))) {
    length += context.popToken().text;
  }
  return length;
};

const openers = new Set(["{", "\\begin", "\\begingroup", "\\left"]);
const closers = new Set(["}", "\\end", "\\endgroup", "\\right"]);
const cellEnds = new Set(["&", "\\\\", "\\cr"]);

/** @type {(context: MacroContext) => Token[]} Takes the rest of the current group, or of the cell of a table. */
const restOfCell = (context) => {
  const tokens = [];
  for (let depth = 0; ; tokens.push(context.popToken())) {
    const { text } = context.future();
    if (text === "EOF" || (depth === 0 && (closers.has(text) || cellEnds.has(text)))) {
      return tokens;
    }
    depth += Number(openers.has(text)) - Number(closers.has(text));
  }
};

/** The commands that have a hook, by the hook. @type {Map<Macro | undefined, string>} */
const hooked = new Map();

/**
 * Runs a hook wherever KaTeX meets one of its own commands. The hook may rewrite what follows the command,
 * or return an expansion to replace it. It may be run twice at one place.
 * @type {(names: string[], hook: (context: MacroContext, name: string) => Expansion | string | void) => void}
 */
const before = (names, hook) => {
  for (const name of names) {
    /** @type {MacroFunction} */
    const macro = (context) => hook(context, name) ?? undefined;
    hooked.set(macro, name);
    katex.__defineMacro(name, macro);
  }
};

// \let would copy a hook without the command behind it, so it is given the bare command.
before(["\\let"], (context) => {
  const head = [argument(context)[0] ?? newToken(context, "{")];
  if (peek(context) === "=") {
    head.push(context.popToken());
  }
  const name = hooked.get(context.macros.get(peek(context)));
  if (name) {
    const bare = Object.assign(context.popToken(), { text: "\\bare@command" });
    context.macros.set(bare.text, expansionOf([Object.assign(newToken(context, name), { noexpand: true })]));
    head.push(bare);
  }
  putBack(context, head);
});
