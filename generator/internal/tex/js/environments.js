// Tables: LaTeX's columns of array, the environments that KaTeX lacks, and plain TeX's matrices.
{
  /** @typedef {{cells: Token[][], end: Token[]}} Row */

  /** @type {(context: MacroContext) => Row[]} Takes the rest of a table's body. */
  const readRows = (context) => {
    /** @type {Row[]} */
    const rows = [{ cells: [], end: [] }];
    for (let row = rows[0]; ; ) {
      row.cells.push(restOfCell(context));
      if (!cellEnds.has(context.future().text)) {
        return rows;
      }
      const separator = context.popToken();
      if (separator.text !== "&") {
        const space = context.future().text === "[" ? tex(context)`[${optional(context) ?? []}]` : [];
        row.end = [separator, ...space];
        while (/^\\h(dash)?line$/.test(peek(context))) {
          row.end.push(context.popToken());
        }
        row = { cells: [], end: [] };
        rows.push(row);
      }
    }
  };

  /** @type {(context: MacroContext, change: (cell: Token[], column: number) => Token[]) => void} */
  const changeCells = (context, change) => {
    const lines = [];
    while (/^\\h(dash)?line$/.test(peek(context))) {
      lines.push(context.popToken());
    }
    const body = readRows(context).flatMap(({ cells, end }) => {
      if (cells.length === 1 && textOf(cells[0]).trim() === "") {
        return end;
      }
      const changed = cells.flatMap((cell, i) => tex(context)`${i > 0 ? "&" : ""}${change(cell, i)}`);
      return [...changed, ...end];
    });
    putBack(context, [...lines, ...body]);
  };

  /**
   * Sets the second column as text, as plain TeX's \cases does. A cell with a command or a script,
   * but no dollar, stays math: many write it so.
   * @param {MacroContext} context
   */
  const conditionsAsText = (context) =>
    changeCells(context, (cell, column) => {
      const isMath = /^[^$]*[\\_^][^$]*$/.test(textOf(cell));
      return column === 1 && !isMath ? tex(context)`\text{${cell}}` : cell;
    });

  /**
   * Replaces array's columns by KaTeX's l, c, r, | and :. What >{…}, <{…} and @{…} add goes into the cells.
   * @param {MacroContext} context
   */
  const simplifyColumns = (context) => {
    if (peek(context) !== "{") {
      // MathJax takes the \\ of \begin{array}\\ for the columns, and centres them all.
      putBack(context, accept(context, "\\\\") ? lex(context, "{}") : []);
      return;
    }
    context.popToken();
    let letters = "";
    /** @type {{before: Token[], after: Token[]}[]} */
    const columns = [];
    /** @type {Token[]} */
    let pending = [];
    let closesGap = false; // @{…} stands in place of the space between two columns
    while (peek(context) !== "}" && peek(context) !== "EOF") {
      if (context.expandOnce() !== false) {
        continue;
      }
      const { text } = context.popToken();
      if (text === "*") {
        const count = Number(/^ *(\d+) *$/.exec(textOf(argument(context)))?.[1] ?? 0);
        context.countExpansion(count);
        putBack(context, Array(count).fill(argument(context)).flat());
      } else if (text === "{") {
        context.pushToken(newToken(context, "{"));
        putBack(context, argument(context));
      } else if (text === ">") {
        pending = [...argument(context), ...pending];
      } else if (text === "<" || text === "@" || text === "!") {
        (columns.at(-1)?.after ?? pending).push(...argument(context));
        closesGap ||= text === "@";
      } else if (text === "|" || text === ":") {
        letters += text;
      } else if (/^[lcrpmb]$/.test(text)) {
        const paragraph = /[pmb]/.test(text) && peek(context) === "{" && argument(context);
        letters += paragraph ? "l" : text;
        columns.at(-1)?.after.push(...lex(context, closesGap ? "\\kern-1em" : ""));
        columns.push({ before: pending, after: [] });
        pending = [];
        closesGap = false;
      }
    }
    accept(context, "}");
    if (columns.some(({ before, after }) => before.length + after.length > 0)) {
      changeCells(context, (cell, i) => [...(columns[i]?.before ?? []), ...cell, ...(columns[i]?.after ?? [])]);
    }
    putBack(context, tex(context)`{${letters}}`);
  };

  /** @type {(context: MacroContext) => void} Drops [t], [c] or [b]. Other brackets belong to the first cell. */
  const dropPosition = (context) => {
    if (peek(context) === "[") {
      const ahead = [context.popToken(), context.popToken()];
      if (!/^[tcb]$/.test(ahead[1].text) || !accept(context, "]")) {
        putBack(context, ahead);
      }
    }
  };

  /** What an environment stands for, where KaTeX lacks it. @type {Map<string, [begin: string, end: string]>} */
  const equivalents = new Map([
    ["math", ["{", "}"]],
    ["subequations", ["", ""]],
  ]);
  for (const [name, nearest] of Object.entries({
    displaymath: "equation",
    eqnarray: "align", // scan.go has dropped the second & of each line
    flalign: "align",
    xalignat: "alignat",
    xxalignat: "alignat",
    multline: "gathered",
    multlined: "gathered",
    split: "aligned", // KaTeX's own has only two columns
  })) {
    for (const star of ["", "*"]) {
      equivalents.set(name + star, [`\\begin{${nearest}}`, `\\end{${nearest}}`]);
    }
  }
  for (const [letter, [open, close]] of Object.entries({
    p: ["(", ")"],
    b: ["[", "]"],
    B: ["\\{", "\\}"],
    v: ["|", "|"],
    V: ["\\|", "\\|"],
  })) {
    equivalents.set(`${letter}smallmatrix`, [`\\left${open}\\begin{smallmatrix}`, `\\end{smallmatrix}\\right${close}`]);
  }

  before(["\\begin", "\\end"], (context, command) => {
    if (peek(context) !== "{") {
      return;
    }
    const open = context.future();
    const { tokens, end: close } = context.consumeArg();
    const name = textOf(tokens.reverse());
    const begins = command === "\\begin";
    if (context.macros.get(`${command}{${name}}`)) {
      return expansionOf([newToken(context, `${command}{${name}}`)]); // from \newenvironment
    }
    const equivalent = equivalents.get(name);
    if (equivalent) {
      return equivalent[begins ? 0 : 1];
    }
    if (/^d?r?cases\*$/.test(name)) {
      tokens.pop();
      if (begins) {
        conditionsAsText(context);
      }
    }
    if (begins && /^(d?array|aligned|alignedat|gathered)$/.test(name)) {
      dropPosition(context);
    }
    if (begins && /^d?array$/.test(name)) {
      simplifyColumns(context);
    }
    if (begins && name === "subarray") {
      putBack(context, tex(context)`{${textOf(argument(context)).replace("r", "c")}}`);
    }
    putBack(context, [open, ...tokens, close]);
  });

  addCommands({
    "\\matrix": "\\begin{matrix}#1\\end{matrix}",
    "\\array": "\\matrix",
    "\\pmatrix": "\\begin{pmatrix}#1\\end{pmatrix}",
    "\\cases": "\\begin{cases*}#1\\end{cases*}",
    "\\displaylines": "\\begin{gathered}#1\\end{gathered}",
    "\\eqalign": "\\begin{aligned}#1\\end{aligned}",
    // A row's number stands in a third column.
    "\\eqalignno": "\\eqalign",
    "\\leqalignno": "\\eqalign",
    "\\intertext": "\\text{#1}\\\\",
    "\\shortintertext": "\\intertext",
  });
}
