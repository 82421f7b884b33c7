// An <<answer>> field checks the reader's number to the digits that the lesson shows.
(() => {
  const decimal = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
  const shape = new RegExp(`^(${decimal})(?:/(${decimal}))?(%)?$`);

  /**
   * Reads a decimal, a fraction or a percentage as either keyboard types it. Anything else is NaN.
   * @param {string} typed
   */
  const read = (typed) => {
    const text = typed
      .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^$&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(\d\s)(?=\d)(?!\d{3}(?!\d))|\s/g, "$1") // but not in "1 1/2", which is not 11/2
      .replace(/[−–—]/g, "-")
      .replace(/[,。]/g, ".")
      .replace(/[⁄÷]/g, "/")
      .replace(/[×·*x]10\^/g, "e");
    const [, numerator, denominator = "1", percent] = shape.exec(text) ?? [];
    return Number(numerator) / Number(denominator) / (percent ? 100 : 1);
  };

  /**
   * @param {string} typed
   * @param {number} answer as the lesson would show it
   * @param {number} tolerance half a unit of its last digit
   * @returns {"right" | "close" | "wrong" | "unread"}
   */
  const judge = (typed, answer, tolerance) => {
    const miss = Math.abs(read(typed) - answer);
    if (!Number.isFinite(miss)) return "unread";
    if (miss <= tolerance + 4 * Number.EPSILON * Math.abs(answer)) return "right";
    return miss <= Math.min(100 * tolerance, Math.abs(answer) / 50) ? "close" : "wrong";
  };

  for (const field of document.querySelectorAll("span.answer")) {
    const input = field.querySelector("input");
    const verdict = field.querySelector(".verdict");
    if (!(field instanceof HTMLElement) || !input || !verdict) continue;
    input.removeAttribute("pattern");
    let pause = 0;

    /** @param {boolean} finished whether the reader has stopped typing; until then only "right" is said */
    const check = (finished) => {
      clearTimeout(pause);
      const state = judge(input.value, Number(field.dataset.answer), Number(field.dataset.tolerance));
      const said = input.value.trim() !== "" && (finished || state === "right");
      const text = (said && field.dataset[state]) || "";
      field.dataset.state = said ? state : "";
      input.setAttribute("aria-invalid", String(said && state !== "right"));
      if (verdict.textContent !== text) verdict.textContent = text;
      if (!finished) pause = setTimeout(check, 1200, true);
    };
    input.addEventListener("input", () => check(false));
    input.addEventListener("change", () => check(true));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) check(true);
    });
  }
  return { judge }; // for the test
})();
