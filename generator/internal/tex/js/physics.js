// The everyday commands of the physics package. Some change what a standard one means, so all wait for \require{physics}.
{
  /** @type {Record<string, string>} */
  const closing = { "(": ")", "[": "]", "|": "|" };

  /** @type {(context: MacroContext) => Token[] | undefined} Takes {…} if it is next. */
  const group = (context) => (peek(context) === "{" ? argument(context) : undefined);

  /** @type {(context: MacroContext, open: string) => Token[]} Takes all up to the bracket that closes an opened one. */
  const bracketed = (context, open) => {
    const tokens = argument(context, closing[open]);
    const count = (/** @type {string} */ text) => tokens.filter((token) => token.text === text).length;
    while (count(open) > count(closing[open])) {
      tokens.push(newToken(context, closing[open]), ...argument(context, closing[open]));
    }
    return tokens;
  };

  /** @type {(open: string, close: string, count?: number) => MacroFunction} A star keeps the brackets from stretching. */
  const brackets =
    (open, close, count = 1) =>
    (context) => {
      const [left, right] = accept(context, "*") ? ["\\bigl", "\\bigr"] : ["\\left", "\\right"];
      const items = Array.from({ length: count }, (_, i) => tex(context)`${i > 0 ? "," : ""}${argument(context)}`);
      return expansionOf(tex(context)`${left}${open}${items.flat()}${right}${close}`);
    };

  /** @type {(wrap: string) => MacroFunction} The brackets are those that the author writes after the command. */
  const quantity = (wrap) => (context) => {
    const open = peek(context);
    if (!Object.hasOwn(closing, open)) {
      const content = tex(context)`${wrap}{${argument(context)}}`;
      return expansionOf(wrap ? content : tex(context)`\left\{${content}\right\}`);
    }
    context.popToken();
    return expansionOf(tex(context)`\left${open}${wrap}{${bracketed(context, open)}}\right${closing[open]}`);
  };

  /** @type {(d: string) => MacroFunction} \dv{x}, \dv[2]{f}{x} and, for partial ones, \pdv{f}{x}{y}. */
  const derivative = (d) => (context) => {
    const slanted = accept(context, "*");
    const order = optional(context);
    const [first, second] = [argument(context), group(context)];
    const third = second && d === "\\partial" ? group(context) : undefined;
    const power = third ? lex(context, "^2") : order ? tex(context)`^{${order}}` : [];
    const top = tex(context)`${d}${power}${second ? first : []}`;
    const bottom = third
      ? tex(context)`${d}${second ?? []}${d}${third}`
      : tex(context)`${d}{${second ?? first}}${power}`;
    return expansionOf(
      slanted ? tex(context)`\left.${top}\middle/${bottom}\right.` : tex(context)`\frac{${top}}{${bottom}}`,
    );
  };

  /** @type {(sign: string) => MacroFunction} \sin[2] is sin². */
  const withPower = (sign) => (context) => {
    const power = optional(context);
    return expansionOf(tex(context)`${sign}${power ? tex(context)`^{${power}}` : []}`);
  };

  /** @type {(one: string, two: string) => MacroFunction} The second argument is optional. */
  const oneOrTwo = (one, two) => (context) => {
    accept(context, "*");
    const [first, second] = [argument(context), group(context)];
    putBack(context, second ? tex(context)`{${first}}{${second}}` : tex(context)`{${first}}`);
    return second ? two : one;
  };

  /** Each command under all its names. @type {Record<string, Macro>} */
  const commands = {
    "abs absolutevalue vqty": brackets("|", "|"),
    norm: brackets("\\|", "\\|"),
    pqty: brackets("(", ")"),
    bqty: brackets("[", "]"),
    Bqty: brackets("\\{", "\\}"),
    "eval evaluated": brackets(".", "|"),
    "comm commutator": brackets("[", "]", 2),
    "acomm anticommutator pb poissonbracket": brackets("\\{", "\\}", 2),
    order: "\\mathcal{O}\\pqty",
    "qty quantity": quantity(""),
    "mqty matrixquantity": quantity("\\matrix"),
    pmqty: "\\pmatrix",
    bmqty: "\\begin{bmatrix}#1\\end{bmatrix}",
    "vmqty mdet": "\\begin{vmatrix}#1\\end{vmatrix}",
    "dv derivative": derivative("\\mathrm{d}"),
    "pdv partialderivative": derivative("\\partial"),
    "fdv functionalderivative": derivative("\\delta"),
    "dd differential": withPower("\\mathop{}\\!\\mathrm{d}"),
    "var variation": withPower("\\delta"),
    "vb vectorbold": "\\@ifstar\\boldsymbol\\mathbf",
    "va vectorarrow": "\\vec{\\mathbf{#1}}",
    "vu vectorunit": "\\hat{\\mathbf{#1}}",
    "vdot dotproduct": "\\cdot",
    "cross cp crossproduct": "\\times",
    "grad gradient": "\\nabla",
    "div divergence": "\\nabla\\cdot",
    curl: "\\nabla\\times",
    laplacian: "\\nabla^2",
    "qq qqtext": "\\quad\\text{#1}\\quad",
    "ev expval expectationvalue": oneOrTwo("\\Braket{#1}", "\\Braket{#2|#1|#2}"),
    "braket ip innerproduct": oneOrTwo("\\Braket{#1|#1}", "\\Braket{#1|#2}"),
    "op dyad outerproduct": oneOrTwo("\\Ketbra{#1}{#1}", "\\Ketbra{#1}{#2}"),
    "mel matrixel matrixelement": "\\Braket{#1|#2|#3}",
  };
  for (const name of "sin cos tan cot sinh cosh tanh log ln tr Tr rank erf Res".split(" ")) {
    commands[name] = withPower(`\\operatorname{${name}}`);
  }

  addCommands({
    // The commands of other packages are always there, or never.
    "\\require": (context) => {
      for (const [names, macro] of textOf(argument(context)).trim() === "physics" ? Object.entries(commands) : []) {
        for (const name of names.split(" ")) {
          context.macros.set(`\\${name}`, macro);
        }
      }
      return "";
    },
  });
}
