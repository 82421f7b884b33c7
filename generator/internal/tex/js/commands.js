// The commands of MathJax 3, and a few of LaTeX's, that KaTeX lacks or reads more strictly.
{
  // Symbols and spaces.
  addCommands({
    "\\hdots": "\\dots",
    "\\iiiint": "\\mathop{\\int\\!\\!\\!\\int\\!\\!\\!\\int\\!\\!\\!\\int}",
    "\\idotsint": "\\int\\cdots\\int",
    "\\bigtimes": "\\mathop{\\mathchoice{\\huge\\times}{\\Large\\times}{\\times}{\\times}}",
    "\\divsymbol": "\\div",
    "\\notChar": "/",
    "\\arrowvert": "\\vert",
    "\\Arrowvert": "\\Vert",
    "\\bracevert": "\\vert",
    "\\ohm": "\\Omega",
    "\\micro": "\\text{\\mu}",
    "\\celsius": "{}^\\circ\\mathrm{C}",
    "\\\u00a0": "\\ ",
    "\\/": "",
    "\\hfil": "",
    "\\hfill": "",
    "\\hfilll": "",
    "\\nonscript": "",
    "\\mspace": (context) => `\\mkern ${dimension(context)}\\relax`,
    "\\strut": "\\rule[-3pt]{0pt}{11.6pt}",
    "\\Rule": "\\mathrlap{\\rule[-#3]{#1}{#3}}\\rule{#1}{#2}",
    "\\Space": "\\phantom{\\Rule{#1}{#2}{#3}}",
    "\\unicode": (context) => {
      optional(context); // its height and depth
      optional(context); // its font
      const code = textOf(argument(context)).trim();
      if (!/^(x[\da-f]+|\d+)$/i.test(code)) {
        throw new Refusal("\\unicode needs a number", "write \\unicode{x2205} or \\unicode{8709}, or the sign itself");
      }
      const number = Number(code.replace(/^x/i, "0x"));
      // Past ASCII, KaTeX may know the sign, and then gives it its font and spacing.
      return number > 0xa0 && number < 0x2028 ? `{${String.fromCodePoint(number)}}` : `{\\char${number}}`;
    },
    "\\mmlToken": (context) => {
      const kind = textOf(argument(context));
      optional(context);
      const sign = tex(context)`\text{${argument(context)}}`;
      return expansionOf(kind === "mo" ? tex(context)`\mathop{${sign}}` : sign);
    },
  });

  // Fonts. KaTeX has no bold sans-serif, Fraktur or script, so those are thickened.
  const fonts = {
    normal: "\\mathnormal{#1}",
    rm: "\\mathrm{#1}",
    up: "\\mathrm{#1}",
    it: "\\mathit{#1}",
    bf: "\\mathbf{#1}",
    bb: "\\mathbb{#1}",
    tt: "\\mathtt{#1}",
    sf: "\\mathsf{#1}",
    cal: "\\mathcal{#1}",
    scr: "\\mathscr{#1}",
    frak: "\\mathfrak{#1}",
    sfit: "\\mathsfit{#1}",
  };
  const moreFonts = {
    up: fonts.rm,
    sfup: fonts.sf,
    bfup: fonts.bf,
    bfit: "\\boldsymbol{#1}",
    bfsf: `\\pmb{${fonts.sf}}`,
    bfsfup: `\\pmb{${fonts.sf}}`,
    bfsfit: `\\pmb{${fonts.sfit}}`,
    bfcal: `\\pmb{${fonts.cal}}`,
    bfscr: `\\pmb{${fonts.scr}}`,
    bffrak: `\\pmb{${fonts.frak}}`,
  };
  for (const [name, font] of Object.entries(moreFonts)) {
    addCommands({ [`\\math${name}`]: font });
  }
  for (const [name, font] of Object.entries({ ...fonts, ...moreFonts })) {
    addCommands({ [`\\sym${name}`]: font });
  }

  /** @type {(font: string) => MacroFunction} A font that holds to the end of its group. */
  const fontSwitch = (font) => (context) => expansionOf(tex(context)`${font}{${restOfCell(context)}}`);

  /** @type {MacroFunction} KaTeX's blackboard font has no digits, and an indicator must not look like the number 1. */
  const blackboard = (context) => {
    const letters = argument(context);
    return textOf(letters).trim() === "1"
      ? "\\html@mathml{\\mathrm{1\\mkern-4.5mu l}}{\\char120793}"
      : expansionOf(tex(context)`\mathbb{${letters}}`);
  };

  addCommands({
    "\\mathbbm": blackboard,
    "\\mathds": blackboard,
    "\\mit": fontSwitch("\\mathnormal"),
    "\\scr": fontSwitch("\\mathscr"),
    "\\bbFont": fontSwitch("\\mathbb"),
    "\\oldstyle": "",
    "\\Tiny": "\\tiny",
  });

  // Text. MathJax takes the signs that TeX reserves as they stand.
  for (const sign of "_^#") {
    katex.__defineSymbol("text", "main", "textord", sign, sign);
  }
  // It prints a symbol's command there letter by letter. The author meant the symbol.
  const symbols = `alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ
    nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ
    Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω times × cdot ⋅ pm ± le ≤ leq ≤ ge ≥ geq ≥ approx ≈ sim ∼ to → rightarrow →
    infty ∞ in ∈ circ ∘`;
  for (const [, name, symbol] of symbols.matchAll(/(\w+) (\S)/g)) {
    if (/\p{Script=Greek}/u.test(symbol)) {
      const upright = /^[A-Z]/.test(name) ? `\\Up${name.toLowerCase()}` : `\\up${name}`;
      addCommands({ [upright]: `\\text{${symbol}}` });
    }
    katex.__defineSymbol("text", "main", "textord", symbol, `\\${name}`);
  }
  before(["&"], (context) => (context.mode === "text" ? "\\&" : undefined));
  addCommands({
    "\\mbox": "\\text{#1}",
    "\\ensuremath": (context) => (context.mode === "text" ? "$#1$" : "{#1}"),
  });

  // Things set above, below and beside each other.
  addCommands({
    "\\overparen": "\\overgroup{#1}",
    "\\underparen": "\\undergroup{#1}",
    "\\overunderset": "\\overset{#1}{\\underset{#2}{#3}}",
    "\\stackbin": "\\mathbin{\\mathop{#2}\\limits^{#1}}",
    "\\sideset": "\\mathop{\\vphantom{#3}#1\\!#3\\nolimits#2}\\limits",
    "\\prescript": "{}^{#1}_{#2}#3",
    "\\skew": "{#2{#3\\mkern#1mu}\\mkern-#1mu}{}",
    "\\centernot": "\\not",
    "\\cancelto": "{\\cancel{#2}}^{\\nearrow#1}",
    "\\ketbra": "\\vert{#1}\\rangle\\langle{#2}\\vert",
    "\\Ketbra": "\\left\\vert{#1}\\right\\rangle\\!\\left\\langle{#2}\\right\\vert",
    "\\buildrel": (context) => expansionOf(tex(context)`\stackrel{${argument(context, "\\over")}}`),
    "\\root": (context) => expansionOf(tex(context)`\sqrt[{${argument(context, "\\of")}}]`),
  });

  /** @type {(move: (length: string) => string) => MacroFunction} */
  const moveBox = (move) => (context) => {
    const length = dimension(context);
    if (!["\\hbox", "\\mbox", "\\text"].includes(peek(context))) {
      return move(length);
    }
    putBack(context, tex(context)`{${[context.popToken()]}{${argument(context)}}}`);
    return move(length);
  };
  /** @type {(length: string) => string} */
  const negated = (length) => `-${length.trim()}`.replace(/^-\+/, "-").replace(/^--/, "");
  addCommands({
    "\\raise": moveBox((length) => `\\raisebox{${length}}{$#1$}`),
    "\\lower": moveBox((length) => `\\raisebox{${negated(length)}}{$#1$}`),
    "\\moveright": moveBox((length) => `\\kern${length}{#1}\\kern${negated(length)}\\relax`),
    "\\moveleft": moveBox((length) => `\\kern${negated(length)}{#1}\\kern${length}\\relax`),
  });

  // In MathJax these take math, and in KaTeX text.
  before(["\\llap", "\\rlap"], (context, name) => {
    const content = argument(context);
    const isMath = /[_^\\]/.test(textOf(content)) && !/[$ ]/.test(textOf(content));
    const lap = `\\math${name.slice(1)}`;
    return expansionOf(isMath ? tex(context)`${lap}{${content}}` : tex(context)`${lap}{\textrm{${content}}}`);
  });

  // a \atopwithdelims() b becomes a \atop@ \genfrac(){0pt}{}{}{} b, and the empty fraction is then filled in.
  katex.__defineFunction({
    names: ["\\atop@"],
    numArgs: 0,
    infix: true,
    handler: ({ parser }) => ({ type: "infix", mode: parser.mode, replaceWith: "\\fill@fraction" }),
  });
  katex.__defineFunction({
    names: ["\\fill@fraction"],
    numArgs: 2,
    handler: (_, [numer, below]) => {
      const [fraction, ...body] = below.body ?? [];
      return { ...fraction, numer, denom: { ...below, body } };
    },
  });
  /** @type {(bar: (context: MacroContext) => string) => MacroFunction} */
  const withDelimiters = (bar) => (context) => {
    const [open, close] = [argument(context), argument(context)];
    return expansionOf(tex(context)`\atop@\genfrac{${open}}{${close}}{${bar(context)}}{}{}{}`);
  };
  addCommands({
    "\\overwithdelims": withDelimiters(() => ""),
    "\\atopwithdelims": withDelimiters(() => "0pt"),
    "\\abovewithdelims": withDelimiters(dimension),
  });

  // Fine positioning, and what only MathJax's own pages can do, is dropped. The content stays.
  /** @type {(read: (context: MacroContext) => unknown) => MacroFunction} */
  const dropped = (read) => (context) => {
    read(context);
    return "";
  };
  addCommands({
    "\\uproot": dropped(argument),
    "\\leftroot": dropped(argument),
    "\\class": dropped(argument),
    "\\cssId": dropped(argument),
    "\\style": dropped(argument),
    "\\minCDarrowwidth": dropped(dimension),
    "\\minCDarrowheight": dropped(dimension),
    "\\displaybreak": dropped(optional),
    "\\allowdisplaybreaks": dropped(optional),
    "\\shoveleft": "{#1}",
    "\\shoveright": "{#1}",
    "\\mathtip": (context) => expansionOf(tex(context)`{${[argument(context), argument(context)][0]}}`),
    "\\texttip": "\\mathtip",
    "\\toggle": (context) => {
      const first = argument(context);
      argument(context, "\\endtoggle");
      return expansionOf(tex(context)`{${first}}`);
    },
  });
  before(["\\underbrace", "\\overbrace"], (context) => {
    if (peek(context) === "{") {
      const braced = argument(context);
      accept(context, "\\limits");
      putBack(context, tex(context)`{${braced}}`);
    }
  });
  before(["\\cfrac"], (context) => void optional(context));

  // x_\max: where KaTeX wants braces around a command, MathJax takes the command with its arguments.
  const notAnArgument = /^\\(\\|cr|end|endgroup|right|middle|over|atop|above|choose|brace|brack|whole@command)$/;
  const switches = /^\\(rm|bf|it|sf|tt|cal|mit|scr|(display|text|script|scriptscript)style|tiny|small|[lL]arge)$/;
  katex.__defineFunction({
    names: ["\\whole@command"],
    numArgs: 0,
    allowedInArgument: true,
    handler: ({ parser }) => {
      let node = parser.parseGroup("atom");
      while (node?.type === "internal") {
        node = parser.parseGroup("atom");
      }
      if (!node) {
        throw new katex.ParseError("Expected a group", parser.fetch());
      }
      return node;
    },
  });
  const classes = ["op", "bin", "rel", "ord", "open", "close", "punct", "inner"].map((name) => `\\math${name}`);
  before(["_", "^", "\\sqrt", ...classes], (context) => {
    if (context.mode === "text" || !peek(context).startsWith("\\")) {
      return;
    }
    // A macro may hide the command. One that stands for a hooked command returns false too.
    while (!switches.test(peek(context)) && context.expandOnce() !== false) {}
    const next = peek(context);
    if (switches.test(next) || next === "\\color") {
      // Without braces, it would take the rest of the formula into the script.
      const command = [context.popToken()];
      const color = next === "\\color" ? tex(context)`{${argument(context)}}` : [];
      putBack(context, tex(context)`{${command}${color}{${argument(context)}}}`);
    } else if (next.startsWith("\\") && !notAnArgument.test(next)) {
      context.pushToken(newToken(context, "\\whole@command"));
    }
  });

  // mhchem takes as long to load as a dozen formulas to typeset, so it waits for its first use, and then replaces these.
  /** @type {(name: string, macro: string | MacroFunction) => void} */
  const __defineMacro = (name, macro) => addCommands({ [name]: macro });
  for (const name of ["\\ce", "\\pu", "\\tripledash"]) {
    __defineMacro(name, () => {
      new Function(settings.mhchem).call({ katex: { ...katex, __defineMacro } });
      return name;
    });
  }
}
