// An <<answer>> field checks the reader's number to the digits that the lesson shows.
(() => {
  const decimal = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
  const shape = new RegExp(`^([+-]?)(?:(\\d+) (?=\\d+/\\d+%?$))?(?![+-])(${decimal})(?:/(${decimal}))?(%)?$`);
  const thousands = /^\D*[1-9]\d{0,2}(?:[,，]\d{3})+(?:\.\d+)?\D*$/;

  /**
   * Writes a number, as either keyboard types it, in ASCII.
   * @param {string} typed
   */
  const tidy = (typed) =>
    typed
      .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^$&")
      .replace(/[¼-¾⅐-⅞]/g, " $&") // or else 1½ would become 11/2
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{Cf}|\$/gu, "")
      .replace(/^[^=≈<>!]*[=≈]+|^\s*(?:ответ:?|答案?:?|~|大?约为?|примерно|около)/, "")
      .replace(/[\s.,;。]+$/, "")
      .replace(/\s+/g, " ")
      .replace(/(\d )(?=\d)(?!\d{3}(?!\d))| /g, "$1") // only the space of "1 1/2" stays
      .replace(/[‐‑−–—]/g, "-")
      .replace(/[,。]/g, ".")
      .replace(/[⁄∕÷、]/g, "/") // a Chinese keyboard types 、 on the key of /
      .replace(/(^[+-]?|\^)\(([^()]*)\)$/, "$1$2")
      .replace(/[×·*xх]10\^|е/g, "e");

  /**
   * Reads a decimal, a fraction, a mixed number or a percentage. Anything else is NaN.
   * @param {string} typed
   * @returns {{value: number, unit: number}} the unit of its last digit, or 0 for a fraction, which is exact
   */
  const read = (typed) => {
    const [, sign, whole = "0", numerator = "NaN", denominator, percent] = shape.exec(tidy(typed)) ?? [];
    const scale = (sign === "-" ? -1 : 1) / (percent ? 100 : 1);
    const value = scale * (Number(whole) + Number(numerator) / Number(denominator ?? 1));
    const [digits, power = "0"] = numerator.split("e");
    const places = digits.includes(".") ? digits.split(".")[1].length : digits.search(/0*$/) - digits.length;
    return { value, unit: denominator ? 0 : Math.abs(scale) * 10 ** (Number(power) - places) };
  };

  /**
   * A number is close if it is off only in its own last digit, so that more digits of the same working would be right.
   * @param {string} typed
   * @param {number} answer as the lesson would show it
   * @param {number} tolerance half a unit of its last digit
   * @param {boolean} commaGroups whether 1,500 is fifteen hundred, as in Chinese
   * @returns {"right" | "close" | "wrong" | "unread"}
   */
  const judge = (typed, answer, tolerance, commaGroups) => {
    const { value, unit } = read(commaGroups && thousands.test(typed) ? typed.replace(/[,，]/g, "") : typed);
    const miss = Math.abs(value - answer) - 4 * Number.EPSILON * Math.abs(answer);
    if (!Number.isFinite(miss)) return "unread";
    if (miss <= tolerance) return "right";
    return miss <= Math.min(unit, 100 * tolerance, Math.abs(answer) / 50) ? "close" : "wrong";
  };

  for (const field of document.querySelectorAll("span.answer")) {
    const input = field.querySelector("input");
    const verdict = field.querySelector(".verdict");
    if (!(field instanceof HTMLElement) || !input || !verdict) continue;
    input.removeAttribute("pattern");
    const commaGroups = field.matches(":lang(zh)") && Math.abs(Number(field.dataset.answer)) >= 100;
    let pause = 0;

    /** @param {boolean} finished whether the reader has stopped typing; until then only "right" is said */
    const check = (finished) => {
      clearTimeout(pause);
      const state = judge(input.value, Number(field.dataset.answer), Number(field.dataset.tolerance), commaGroups);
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
    if (input.value) check(true); // kept from before a reload
  }
  return { judge }; // for the test
})();
