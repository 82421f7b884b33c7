// What driver.js finds in its virtual machine: the parts of KaTeX that it uses, QuickJS's own error, and Go's settings.

interface Token {
  text: string;
}

interface Expansion {
  tokens: Token[];
  numArgs: number;
}

type Macro = string | Expansion | ((context: MacroContext) => string | Expansion);

interface MacroContext {
  macros: { set(name: string, macro: Macro): void };
  consumeArg(delimiters?: string[]): { tokens: Token[] };
  consumeSpaces(): void;
  future(): Token & { constructor: new (text: string) => Token };
  isDefined(name: string): boolean;
  popToken(): Token;
  pushTokens(tokens: Token[]): void;
}

type Trust = (use: { command: string; attributes: Record<string, string> }) => boolean;

declare namespace katex {
  class ParseError extends Error {
    constructor(message: string, token: { loc: { lexer: { input: string }; start: number; end: number } });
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

  function __defineMacro(name: string, macro: Macro): void;
  function renderToString(source: string, options: Options): string;
}

declare class InternalError extends Error {}

declare const settings: { maxExpand: number };
declare var console: Record<"log" | "warn" | "error", () => void>;
declare var typeset: (source: string, displayMode: boolean) => string;
