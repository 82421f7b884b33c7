// The <<map>> widget. A test holds its numbers to the Go estimator; it draws by the rules of map.go.
(() => {
  /** @typedef {{a: number, b: number, level: number, digits: number, comma: boolean, why: Record<string, string>}} Settings */
  /** @typedef {Record<string, number | string>} Values A string is the reason for having no number. */
  /** @typedef {(x: number) => number} Fn */
  /** @typedef {[number, number]} Pair */
  const { abs, exp, log, log1p, max, min, sqrt } = Math;

  /** @type {(s: number, f: number, x: number) => number} */
  const logPowers = (s, f, x) => (s && s * log(x)) + (f && f * log1p(-x));

  /** @type {Fn} */
  const logGamma = (x) => {
    if (x < 15) return logGamma(x + 1) - log(x);
    const r = 1 / x / x;
    return (x - 0.5) * log(x) - x + log(2 * Math.PI) / 2 + (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x;
  };

  /** @type {(a: number, b: number) => number} */
  const logBeta = (a, b) => (a === 1 || b === 1 ? -log(a * b) : logGamma(a) + logGamma(b) - logGamma(a + b));

  /** @type {(a: number, b: number, x: number) => number} The continued fraction of the beta CDF. */
  const fraction = (a, b, x) => {
    let d = 1 / (1 - ((a + b) * x) / (a + 1));
    let h = d;
    for (let m = 1, c = 1, k = a + 2; m === 1 || abs(c * d - 1) > 1e-14; m++, k += 2) {
      let term = (m * (b - m) * x) / (k - 1) / k;
      d = 1 / (1 + term * d);
      c = 1 + term / c;
      h *= c * d;
      term = (-(a + m) * (a + b + m) * x) / k / (k + 1);
      d = 1 / (1 + term * d);
      c = 1 + term / c;
      h *= c * d;
    }
    return h / a;
  };

  /** @type {(a: number, b: number, p: number) => number} A quantile's logit, in which log CDF is concave: Newton converges. */
  const logitQuantile = (a, b, p) => {
    const norm = logBeta(a, b);
    let u = log(a / b) - min(sqrt(-log(2 * p) * (1 / a + 1 / b)), 9);
    for (let i = 0, step = 1; i < 99 && abs(step) > 1e-8; i++) {
      const x = 1 / (1 + exp(-u));
      const kernel = (u < 0 ? a : -b) * u - (a + b) * log1p(exp(-abs(u))) - norm;
      const ratio = x < (a + 1) / (a + b + 2) ? fraction(a, b, x) : exp(-kernel) - fraction(b, a, 1 / (1 + exp(u)));
      step = (kernel + log(ratio / p)) * ratio;
      u -= step;
    }
    return u;
  };

  /** @type {(a: number, b: number) => number | string} */
  const mode = (a, b) => {
    if (a === 1 && b === 1) return "flat";
    if (a < 1 && b < 1) return "u_shaped";
    return a > 1 && b > 1 ? (a - 1) / (a + b - 2) : +(a > b);
  };

  /** @type {(a: number, b: number) => number} */
  const spread = (a, b) => sqrt((a * b) / (a + b + 1)) / (a + b);

  /** @type {(s: number, f: number, a: number, b: number, level: number) => Values} */
  const estimate = (s, f, a, b, level) => {
    const [n, p, q] = [s + f, a + s, b + f];
    const map = mode(p, q);
    let evidence = 0;
    for (let i = 0; i < n; i++) evidence -= log1p(i < s ? b / (a + i) : p / (b + (i - s)));
    return {
      n,
      mle: n ? s / n : "no_data",
      map,
      mean: p / (p + q),
      sd: spread(p, q),
      ci_low: 1 / (1 + exp(-logitQuantile(p, q, (1 - level) / 2))),
      ci_high: 1 / (1 + exp(logitQuantile(q, p, (1 - level) / 2))),
      loglik_peak: n ? logPowers(s, f, s / n) : "no_data",
      logpost_peak:
        typeof map === "string" ? map : min(p, q) < 1 ? "unbounded" : logPowers(p - 1, q - 1, map) - logBeta(a, b),
      log_evidence: evidence,
    };
  };

  /** @type {(x: number | string, digits: number, comma: boolean) => string} As Locale.Number. */
  const format = (x, digits, comma) => {
    if (typeof x === "string") return "—";
    const [all, power] = abs(x).toExponential(14).replace(".", "").split("e").map(Number);
    const kept = power < 15 ? max(digits, power + 1) : digits;
    const rounded = Number(`${Math.round(all / 10 ** (15 - kept))}e${power - kept + 1}`);
    const text = rounded && (rounded < 1e-4 || rounded >= 1e15) ? rounded.toExponential() : `${rounded}`;
    return `${x < 0 ? "−" : ""}${text}`
      .replace(".", comma ? "," : ".")
      .replace(/e\+?(.*)/, (_, e) => `×10${[...e].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻").join("")}`);
  };

  // As at build time, what is only rounding error is dropped: equal terms cancel, and 0.29 * 100 is 29.
  /** @type {(x: number, y: number) => number} */
  const add = (x, y) => (Math.abs(x + y) < 1e-15 * Math.abs(x) ? 0 : x + y);

  /** @type {Record<string, (x: number) => number>} */
  const unary = {
    neg: (x) => -x,
    floor: (x) => Math.floor(Number(x.toPrecision(15))),
    ceil: (x) => Math.ceil(Number(x.toPrecision(15))),
  };

  /** @type {Record<string, (x: number, y: number) => number>} */
  const binary = {
    "+": add,
    "-": (x, y) => add(x, -y),
    "*": (x, y) => x * y,
    "/": (x, y) => x / y,
    "^": Math.pow,
    min,
    max,
  };

  /** @type {(postfix: string, values: Values) => number | string} */
  const evaluate = (postfix, values) => {
    /** @type {number[]} */
    const stack = [];
    for (const token of postfix.split(" ")) {
      const operand = token[0] === "$" ? values[token.slice(1)] : Number(token);
      if (typeof operand === "string") return operand;
      if (!Number.isNaN(operand)) stack.push(operand);
      else {
        const [x, y] = stack.splice(binary[token] ? -2 : -1);
        stack.push((binary[token] ?? unary[token] ?? Reflect.get(Math, token))(x, y));
      }
    }
    return Number.isFinite(stack[0]) ? stack[0] : "not_finite";
  };

  /** @type {(pair: Pair) => number[]} */
  const ticks = ([low, high]) => {
    const least = ((high - low) / 6) * (1 - 1e-9);
    const step = min(...[1, 2, 5, 10].map((k) => k * 10 ** Math.floor(Math.log10(least))).filter((x) => x >= least));
    const first = Math.ceil(low / step - 1e-9);
    return Array.from({ length: high / step + 1e-9 - first + 1 }, (_, k) => (first + k) * step);
  };

  /** @type {(pair: Pair) => number[]} */
  const grid = ([low, high]) => Array.from({ length: 121 }, (_, i) => low + ((high - low) * i) / 120);

  /** @type {(shapes: Pair) => Pair} */
  const likelyRange = ([a, b]) => [max(a / (a + b) - 5 * spread(a, b), 0), min(a / (a + b) + 5 * spread(a, b), 1)];

  /** @type {(figure: Element, s: number, f: number, prior: Pair, values: Values, comma: boolean) => void} */
  const draw = (figure, s, f, prior, values, comma) => {
    /** @type {Pair[]} */
    const [lik, post] = [
      [s + 1, f + 1],
      [s + prior[0], f + prior[1]],
    ];
    const ends = [...likelyRange(lik), ...likelyRange(post)];
    const [from, to] =
      post[0] + post[1] <= 110 || max(...ends) - min(...ends) > 0.25 ? [0, 1] : [min(...ends), max(...ends)];
    const thetas = [grid([from, to]), ...[prior, lik, post].map((d) => grid(likelyRange(d)))]
      .flat()
      .filter((x) => from <= x && x <= to);
    thetas.sort((x, y) => x - y);
    /** @type {(shapes: Pair) => number} */
    const highestPoint = ([a, b]) => (a < 1 && a <= b ? to / 100 : b < 1 ? 1 - (1 - from) / 100 : +mode(a, b) || 0);
    /** @type {(shapes: Pair, shift: number) => Fn} */
    const logCurve =
      ([a, b], shift) =>
      (x) =>
        logPowers(a - 1, b - 1, x) - shift;
    /** @type {(shapes: Pair) => Fn} */
    const scaled = (d) => (x) => exp(logCurve(d, logCurve(d, 0)(highestPoint(d)))(x));
    const logs = { lik: logCurve(lik, 0), post: logCurve(post, logBeta(...prior)) };
    const peaks = [logs.lik(highestPoint(lik)), logs.post(highestPoint(post))];
    const depth = max(7, abs(peaks[0] - peaks[1]));

    figure.querySelectorAll(".panel").forEach((svg, second) => {
      /** @type {Record<string, Fn>} */
      const curves = second ? logs : { prior: scaled(prior), lik: scaled(lik), post: scaled(post) };
      const [low, high] = second ? [min(...peaks) - depth, max(...peaks) + depth / 7] : [0, 1.05];
      const [left, top, width, height] = `${svg.getAttribute("data-area")}`.split(" ").map(Number);
      const bottom = top + height;
      /** @type {Fn[]} */
      const [px, py] = [
        (x) => left + (width * (x - from)) / (to - from),
        (y) => bottom - (height * (min(max(y, low), high) - low)) / (high - low),
      ];
      /** @type {(part: string, ...paths: string[]) => void} */
      const set = (part, ...paths) =>
        svg.querySelectorAll(`[data-part=${part}] path`).forEach((path, i) => {
          path.setAttribute("d", paths[i] ?? paths[0]);
        });
      /** @type {(part: string, at: number[], place: (x: number) => string) => void} */
      const label = (part, at, place) => {
        const group = svg.querySelector(`[data-part=${part}]`);
        if (group) group.innerHTML = at.map((x) => `<text ${place(x)}>${format(x, 12, comma)}</text>`).join("");
      };
      const [xs, ys] = [ticks([from, to]), ticks([low, high])];
      label("x", xs, (x) => `x="${px(x)}" y="${bottom + 17.5}"`);
      label("y", ys, (y) => `x="${left - 9.5}" y="${py(y) + 4.5}"`);
      set("ticks", xs.map((x) => `M${px(x)} ${bottom}v4`).join(""));
      set("grid", ys.map((y) => `M${left} ${py(y)}h${width}`).join(""));
      for (const [part, curve] of Object.entries(curves)) {
        // The pen lifts between two points that lie beyond the same edge.
        const sides = thetas.map((x) => +(curve(x) > high) - +(curve(x) < low));
        set(
          part,
          thetas.map((x, i) => `${i && sides[i] * sides[i - 1] < 1 ? "L" : "M"}${px(x)} ${py(curve(x))}`).join(""),
        );
      }
      const [start, end] = [max(+values.ci_low, from), min(+values.ci_high, to)];
      const inside = [start, ...thetas.filter((x) => start < x && x < end), end];
      set(
        "interval",
        `M${px(start)} ${bottom}${inside.map((x) => `L${px(x)} ${py(curves.post(x))}`).join("")}V${bottom}z`,
      );
      for (const [part, curve, shape] of [
        ["mle", "lik", "m0-7l7 7-7 7-7-7z"],
        ["map", "post", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"],
      ]) {
        const x = +values[part];
        const at = `M${px(x)} ${py(second ? curves[curve](x) : 1)}`;
        if (x >= from && x <= to) set(part, `${at}V${bottom}`, at + shape);
        else set(part, "");
      }
    });
  };

  for (const controls of document.querySelectorAll("[data-map]")) {
    const figure = controls.closest("figure") ?? controls;
    /** @type {Settings} */
    const { a, b, level, digits, comma, why } = JSON.parse(`${controls.getAttribute("data-map")}`);
    const inputs = [...controls.querySelectorAll("input")];
    const [s, f, prior] = inputs;
    const drawn = [...figure.querySelectorAll(".panel")].map((svg) => ({ svg, html: svg.innerHTML }));
    const cells = [...figure.querySelectorAll("[data-value], [data-live]")].map((cell) => {
      const next = cell.nextElementSibling;
      const note = next?.matches(".why") && next === cell.nextSibling ? next : document.createElement("small");
      note.className = "why";
      cell.after(note);
      return { cell, note, texts: [cell.textContent, note.textContent] };
    });
    const caption = figure.querySelector("figcaption[data-note]");
    const caveat = Object.assign(document.createElement("small"), { className: "caption-note" });
    caption?.prepend(caveat);

    /** @type {(printing?: boolean) => void} The directive's own state is always as Go wrote it. */
    const show = (printing) => {
      /** @type {Pair} */
      const shapes = prior.checked ? [a, b] : [1, 1];
      const moved = !printing && `${[s.value, f.value, shapes]}` !== `${[s.defaultValue, f.defaultValue, a, b]}`;
      const values = { ...estimate(+s.value, +f.value, ...shapes, level), s: +s.value, f: +f.value };
      figure.classList.toggle("moved", moved);
      caveat.textContent = (moved && caption?.getAttribute("data-note")) || "";
      if (moved) draw(figure, +s.value, +f.value, shapes, values, comma);
      else for (const { svg, html } of drawn) svg.innerHTML = html;
      for (const { cell, note, texts } of cells) {
        const x = evaluate(cell.getAttribute("data-live") ?? `$${cell.getAttribute("data-value")}`, values);
        [cell.textContent, note.textContent] = moved
          ? [format(x, +(cell.getAttribute("data-digits") ?? digits), comma), why[x] ?? ""]
          : texts;
      }
      for (const slider of [s, f]) slider.nextElementSibling?.replaceChildren(slider.value);
    };
    controls.addEventListener("input", () => show());
    controls.querySelector("button")?.addEventListener("click", () => {
      for (const input of inputs) Object.assign(input, { value: input.defaultValue, checked: input.defaultChecked });
      show();
    });
    addEventListener("beforeprint", () => show(true));
    addEventListener("afterprint", () => show());
    matchMedia("print").addEventListener("change", (event) => show(event.matches));
    controls.removeAttribute("hidden");
    show();
  }
  return { estimate, evaluate, format }; // for the test
})();
