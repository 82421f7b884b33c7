// Colour models, named colours and boxes.
{
  /** The colours of dvips that CSS has no name for. @type {Record<string, string>} */
  const dvipsColors = {
    Apricot: "#fbb982",
    Bittersweet: "#c04f17",
    BlueGreen: "#00b3b8",
    BrickRed: "#b6321c",
    BurntOrange: "#f7921d",
    CarnationPink: "#f282b4",
    Cerulean: "#00a2e3",
    Dandelion: "#fdbc42",
    Emerald: "#00a99d",
    JungleGreen: "#00a99a",
    Mahogany: "#a9341f",
    Melon: "#f89e7b",
    Mulberry: "#a93c93",
    NavyBlue: "#006eb8",
    OliveGreen: "#3c8031",
    Peach: "#f7965a",
    Periwinkle: "#7977b8",
    PineGreen: "#008b72",
    ProcessBlue: "#00b0f0",
    RawSienna: "#974006",
    RedOrange: "#f26035",
    RedViolet: "#a1246b",
    Rhodamine: "#ef559f",
    RoyalPurple: "#613f99",
    RubineRed: "#ed017d",
    Sepia: "#671800",
    TealBlue: "#00aeb3",
    VioletRed: "#ef58a0",
    WildStrawberry: "#ee2967",
    YellowOrange: "#faa21a",
  };

  /** Each model gives red, green and blue from 0 to 1. @type {Map<string, {example: string, rgb: (parts: number[]) => number[]}>} */
  const models = new Map([
    ["rgb", { example: "0.8,0,0", rgb: (/** @type {number[]} */ parts) => parts }],
    ["RGB", { example: "200,0,0", rgb: (parts) => parts.map((part) => part / 255) }],
    ["gray", { example: "0.5", rgb: ([gray]) => [gray, gray, gray] }],
    ["cmyk", { example: "0,1,1,0.2", rgb: ([c, m, y, k]) => [c, m, y].map((ink) => (1 - ink) * (1 - k)) }],
  ]);

  /** The colours that xcolor's red!20 can mix, as red, green and blue. @type {Map<string, number[]>} */
  const mixable = new Map(
    Object.entries({
      red: [1, 0, 0],
      green: [0, 1, 0],
      blue: [0, 0, 1],
      cyan: [0, 1, 1],
      magenta: [1, 0, 1],
      yellow: [1, 1, 0],
      orange: [1, 0.5, 0],
      gray: [0.5, 0.5, 0.5],
      black: [0, 0, 0],
      white: [1, 1, 1],
    }),
  );

  /** @type {(context: MacroContext, modelName: string, value: string) => string} Gives a colour as KaTeX takes it. */
  const cssColor = (context, modelName, value) => {
    const css = /^rgb\((.*)\)$/.exec(value);
    if (css) {
      return cssColor(context, "RGB", css[1]);
    }
    const [, first = "", percent, second = "white"] = /^(\w+)!(\d+)(?:!(\w+))?$/.exec(value) ?? [];
    const [one, other] = [mixable.get(first), mixable.get(second)];
    if (one && other) {
      return cssColor(
        context,
        "rgb",
        one.map((part, i) => other[i] + ((part - other[i]) * Number(percent)) / 100).join(),
      );
    }
    if (modelName === "" || modelName === "named" || modelName === "HTML") {
      const defined = context.macros.get(`\\color{${value}}`);
      return typeof defined === "string" ? defined : Object.hasOwn(dvipsColors, value) ? dvipsColors[value] : value;
    }
    const model = models.get(modelName);
    if (!model) {
      throw new Refusal(`unknown colour model ${modelName}`, "use rgb, RGB, HTML, gray or cmyk");
    }
    const parts = value.split(",").map(Number.parseFloat);
    const rgb = model.rgb(parts);
    if (parts.length !== model.example.split(",").length || !rgb.every((part) => part >= 0 && part <= 1)) {
      throw new Refusal(`${value} is no colour of the model ${modelName}`, `write it like ${model.example}`);
    }
    return `#${rgb.map((part) => (256 + Math.round(part * 255)).toString(16).slice(1)).join("")}`;
  };

  /** @type {(context: MacroContext) => string} Takes an argument, and expands its macros. */
  const colorValue = (context) => textOf(context.expandTokens(argument(context).reverse())).trim();

  before(["\\color", "\\textcolor", "\\colorbox", "\\fcolorbox"], (context, name) => {
    let model = "";
    const colors = Array.from({ length: name === "\\fcolorbox" ? 2 : 1 }, () => {
      model = textOf(optional(context) ?? lex(context, model)).trim();
      return tex(context)`{${cssColor(context, model, colorValue(context))}}`;
    });
    putBack(context, colors.flat());
  });

  /** What \enclose can draw, by MathML's names. @type {Map<string, string>} */
  const notations = new Map(
    Object.entries({
      box: "\\boxed",
      roundedbox: "\\rounded@box",
      circle: "\\circled@",
      top: "\\overline",
      bottom: "\\underline",
      left: "\\left@bar",
      right: "\\right@bar",
      actuarial: "\\actuarial@",
      madruwb: "\\madruwb@",
      longdiv: "\\long@division",
      radical: "\\sqrt",
      phasorangle: "\\phase",
      horizontalstrike: "\\sout",
      updiagonalstrike: "\\cancel",
      updiagonalarrow: "\\cancel",
      downdiagonalstrike: "\\bcancel",
    }),
  );

  addCommands({
    "\\definecolor": (context) => {
      const [name, model] = [colorValue(context), colorValue(context)];
      context.macros.set(`\\color{${name}}`, cssColor(context, model, colorValue(context)));
      return "";
    },

    "\\framebox": (context) => {
      optional(context); // its width
      optional(context); // its alignment
      return "\\fbox";
    },

    // Of \bbox[yellow, 5px, border: 1px solid red], the background and the border's colour are kept.
    "\\bbox": (context) => {
      const options = textOf(optional(context) ?? []);
      const color = String.raw`(#[\da-f]{3,8}|rgb\([^)]*\)|[a-z]+)`;
      const background = new RegExp(`(?:^|,|background(?:-color)? *:) *${color} *(?:[,;]|$)`, "i").exec(options);
      const border = /border *:/.test(options);
      const borderColor = new RegExp(`border *:[^,;]*(?:solid|dashed|dotted|double) +${color}`, "i").exec(options);
      const style = context.settings.displayMode ? "\\displaystyle" : "";
      const content = tex(context)`{$${style}{${argument(context)}}$}`;
      const fill = background?.[1] ?? "transparent";
      return expansionOf(
        border
          ? tex(context)`\fcolorbox{${borderColor?.[1] ?? "currentcolor"}}{${fill}}${content}`
          : tex(context)`\colorbox{${fill}}${content}`,
      );
    },

    "\\enclose": (context) => {
      const names = textOf(argument(context)).split(/[ ,]+/).filter(Boolean);
      optional(context); // MathML's attributes
      let content = argument(context);
      for (const name of names) {
        const command = notations.get(name);
        if (!command) {
          throw new Refusal(`\\enclose cannot draw ${name}`, `use one of ${[...notations.keys()].join(", ")}`);
        }
        content = tex(context)`${command}{${content}}`;
      }
      return expansionOf(content);
    },
    "\\rounded@box": "\\htmlData{enclose=roundedbox}{\\boxed{#1}}",
    "\\circled@": "\\htmlData{enclose=circle}{\\boxed{#1}}",
    "\\left@bar": "\\left|#1\\right.",
    "\\right@bar": "\\left.#1\\right|",
    "\\actuarial@": "\\angl{$#1$}",
    "\\madruwb@": "\\underline{\\right@bar{#1}}",
    "\\long@division": "\\overline{\\left)#1\\right.}",
  });
}
