// What the scripts find in their virtual machine: the parts of KaTeX that they use, QuickJS's own error, and Go's settings.

interface Token {
  text: string;
}

interface Expansion {
  tokens: Token[];
  numArgs: number;
}

type MacroFunction = (context: MacroContext) => string | Expansion | undefined;
type Macro = string | Expansion | MacroFunction;

interface MacroContext {
  mode: "math" | "text";
  settings: { displayMode: boolean };
  lexer: { constructor: new (source: string, settings: object) => { lex(): Token } };
  macros: { get(name: string): Macro | undefined; set(name: string, macro: Macro): void };
  consumeArg(delimiters?: string[]): { tokens: Token[]; end: Token };
  consumeSpaces(): void;
  countExpansion(amount: number): void;
  expandOnce(): number | false;
  expandTokens(tokens: Token[]): Token[];
  future(): Token & { constructor: new (text: string) => Token };
  isDefined(name: string): boolean;
  popToken(): Token;
  pushToken(token: Token): void;
  pushTokens(tokens: Token[]): void;
}

interface ParseNode {
  type: string;
  body?: ParseNode[];
  [property: string]: unknown;
}

interface Parser {
  mode: "math" | "text";
  fetch(): Token;
  parseGroup(name: string): ParseNode | null;
}

interface FunctionDefinition {
  names: string[];
  numArgs: number;
  infix?: boolean;
  allowedInArgument?: boolean;
  handler(context: { parser: Parser }, args: ParseNode[]): ParseNode;
}

type Trust = (use: { command: string; attributes: Record<string, string> }) => boolean;

declare namespace katex {
  class ParseError extends Error {
    constructor(message: string, token: Token | { loc: { lexer: { input: string }; start: number; end: number } });
    rawMessage: string;
    position: number;
    length: number;
  }

  interface Options {
    displayMode: boolean;
    output: "htmlAndMathml";
    strict: "ignore";
    trust: Trust;
    maxExpand: number;
    globalGroup: boolean;
    macros: object;
  }

  function __defineFunction(definition: FunctionDefinition): void;
  function __defineSymbol(mode: string, font: string, group: string, shown: string, name: string): void;
  function __defineMacro(name: string, macro: Macro): void;
  function renderToString(source: string, options: Options): string;
}

declare class InternalError extends Error {}

declare const settings: { maxExpand: number; mhchem: string };
declare var console: Record<"log" | "warn" | "error", () => void>;
declare var typeset: (source: string, displayMode: boolean) => string;
