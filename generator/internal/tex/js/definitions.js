// The commands that define others. Package macro must know each, or its effect ends with its formula.
{
  /** @type {(context: MacroContext, command: string) => string} */
  const macroName = (context, command) => {
    const tokens = argument(context).filter((token) => token.text !== " ");
    if (tokens.length !== 1) {
      throw new Refusal(`${command} needs one command to define`, `write ${command}{\\name}{…}`);
    }
    return tokens[0].text;
  };

  /**
   * Takes [2][default]{body}. A first argument that is optional is handed on as an ordinary one.
   * @type {(context: MacroContext, command: string, name: string) => Macro}
   */
  const macroBody = (context, command, name) => {
    const count = textOf(optional(context) ?? lex(context, "0"));
    if (!/^ *\d *$/.test(count)) {
      throw new Refusal(`${command} takes from 0 to 9 arguments`, `write ${command}{${name}}[1]{…#1…}`);
    }
    const fallback = optional(context);
    const macro = { ...expansionOf(argument(context)), numArgs: Number(count) };
    if (!fallback) {
      return macro;
    }
    return (use) => {
      putBack(use, tex(use)`{${optional(use) ?? fallback}}`);
      return macro;
    };
  };

  // As in MathJax, where most notes come from, it does not matter whether the name is taken.
  for (const command of ["\\newcommand", "\\renewcommand", "\\providecommand"]) {
    katex.__defineMacro(command, (context) => {
      accept(context, "*");
      const name = macroName(context, command);
      const macro = macroBody(context, command, name);
      const taken = context.isDefined(name) && !additions.has(context.macros.get(name) ?? "");
      if (command !== "\\providecommand" || !taken) {
        context.macros.set(name, macro);
      }
      return "";
    });
  }

  /** @type {MacroFunction} environments.js looks these two macros up. */
  const newEnvironment = (context) => {
    accept(context, "*");
    const name = textOf(argument(context)).trim();
    context.macros.set(`\\begin{${name}}`, macroBody(context, "\\newenvironment", name));
    context.macros.set(`\\end{${name}}`, expansionOf(argument(context)));
    return "";
  };

  addCommands({
    "\\newenvironment": newEnvironment,
    "\\renewenvironment": newEnvironment,

    "\\DeclareMathOperator": (context) => {
      const operator = accept(context, "*") ? "\\operatornamewithlimits" : "\\operatorname@";
      const name = macroName(context, "\\DeclareMathOperator");
      context.macros.set(name, expansionOf(tex(context)`${operator}{${argument(context)}}`));
      return "";
    },

    "\\DeclarePairedDelimiter": (context) => {
      const name = macroName(context, "\\DeclarePairedDelimiter");
      const [open, close] = [argument(context), argument(context)];
      context.macros.set(name, (use) => {
        const stretches = accept(use, "*");
        const size = textOf(optional(use) ?? []).trim();
        const [left, right] = stretches ? ["\\left", "\\right"] : size ? [`${size}l`, `${size}r`] : ["", ""];
        return expansionOf(tex(use)`${left}${open}${argument(use)}${right}${close}`);
      });
      return "";
    },

    // The arrow keeps its length, and its labels go above and below it.
    "\\Newextarrow": (context) => {
      const name = macroName(context, "\\Newextarrow");
      argument(context); // the padding
      const code = String(Number(textOf(argument(context))));
      context.macros.set(name, (use) => {
        const below = optional(use) ?? [];
        return expansionOf(tex(use)`\mathrel{\mathop{\char${code}}\limits_{${below}}^{${argument(use)}}}`);
      });
      return "";
    },
  });
}
