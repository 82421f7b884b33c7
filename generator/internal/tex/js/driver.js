// Runs last in each virtual machine. It sets KaTeX's options, and defines typeset(), which vm.go calls.
{
  /** @type {(names: string[], reason: string, fix: string) => void} */
  const refuse = (names, reason, fix) => {
    for (const name of names) {
      katex.__defineMacro(name, () => {
        throw new Refusal(`${name} ${reason}`, fix);
      });
    }
  };

  // Left to KaTeX, an untrusted command would turn red and raise no error.
  const untrusted = "is not allowed in a formula";
  refuse(["\\href", "\\url"], untrusted, "put the link in the text, or use \\eqref");
  refuse(["\\includegraphics"], untrusted, "put the image in the text");
  refuse(["\\htmlClass", "\\htmlId", "\\htmlStyle"], untrusted, "use \\htmlData{k=name}{…} or \\color");
  // Go has replaced each of these that it could see.
  refuse(
    ["\\label", "\\eqref", "\\ref"],
    "needs a name in braces, and cannot come from a macro",
    "write it in the formula itself, as in \\label{bayes}",
  );

  /** @type {Trust} */
  const trust = ({ command, attributes }) => {
    const reserved = Object.keys(attributes).find((name) => /^data-(directive|value)$/i.test(name));
    if (reserved) {
      throw new Refusal(`${command} cannot set ${reserved}, which urok itself uses`, "choose another key");
    }
    return command === "\\htmlData";
  };

  // KaTeX counts the rows of align and the like unless \nonumber has cleared this switch: here it stays clear.
  const neverCount = { get: () => "0", set: () => {} };

  /**
   * Returns an error's position in source, unless it counts from the start of one of KaTeX's own macros.
   * @type {(source: string, error: katex.ParseError) => number | undefined}
   */
  const positionIn = (source, error) => {
    const loc = { lexer: { input: source }, start: error.position, end: error.position + error.length };
    return new katex.ParseError(error.rawMessage, { loc }).message === error.message ? error.position : undefined;
  };

  /** @type {(error: Error | null, source: string) => {message: string, fix?: string, position?: number}} */
  const describe = (error, source) => {
    if (error instanceof Refusal) {
      return { message: error.message, fix: error.fix };
    }
    if (error instanceof katex.ParseError && !error.rawMessage.startsWith("Too many expansions")) {
      return { message: error.rawMessage, position: positionIn(source, error) };
    }
    if (error instanceof katex.ParseError || /too many (function )?arguments/.test(error?.message ?? "")) {
      return {
        message: `macros expand past the limit of ${settings.maxExpand} steps`,
        fix: "look for a macro that uses itself",
      };
    }
    if (error?.message === "stack overflow") {
      return { message: "the formula is nested deeper than the limit of KaTeX's stack" };
    }
    if (error === null || error instanceof InternalError) {
      throw error; // out of memory
    }
    return { message: error.message };
  };

  /** Returns markup with an empty annotation, or a failure as JSON. */
  globalThis.typeset = (source, displayMode) => {
    try {
      const markup = katex.renderToString(source, {
        displayMode,
        output: "htmlAndMathml",
        strict: "ignore",
        trust,
        maxExpand: settings.maxExpand,
        globalGroup: true, // so that a \tag sees the formula's own \def
        macros: Object.defineProperty({}, "\\@eqnsw", neverCount),
      });
      const start = markup.indexOf(">", markup.indexOf("<annotation ")) + 1;
      return markup.slice(0, start) + markup.slice(markup.indexOf("<", start));
    } catch (error) {
      return JSON.stringify(describe(/** @type {Error | null} */ (error), source));
    }
  };

  // QuickJS is slow to set up a replacement, and most of KaTeX's, which escape markup, find nothing.
  // Searching first saves 7% of all typesetting time.
  /** @typedef {(this: string, pattern: {exec?: RegExp["exec"]}, replacement: unknown) => string} Replace */
  const strings = /** @type {{replace: Replace}} */ (/** @type {unknown} */ (String.prototype));
  const replace = strings.replace;
  strings.replace = function (pattern, replacement) {
    return pattern.exec?.(this) === null ? this : replace.call(this, pattern, replacement);
  };

  // KaTeX warns of each character that its fonts lack.
  globalThis.console = { log() {}, warn() {}, error() {} };
}
