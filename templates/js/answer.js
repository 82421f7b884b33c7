// An <<answer>> field checks the reader's number to the digits that the lesson shows.
(() => {
  const decimal = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
  const shape = new RegExp(
    String.raw`^([+-]?)(?:(\d+) (?=\d+/\d+(?:[%*]|$)))?(?![+-])(${decimal})(?:/(${decimal}))?(?:\*10\^([+-]?\d+))?(%)?$`,
  );
  const thousands = /^\D*[1-9]\d{0,2}(?:[,，]\d{3})+(?:\.\d+)?\D*$/;

  /** The words after a number that scale it. 千 in 千克 is a part of the unit. @type {[RegExp, number][]} */
  const scales = [
    [/^(?:тыс(?:яч[аи]?)?(?!\p{L})\.?|千(?![克米瓦焦卡赫帕]))/u, 1e3],
    [/^(?:млн|миллион(?:а|ов)?)(?!\p{L})\.?/u, 1e6],
    [/^(?:млрд|миллиард(?:а|ов)?)(?!\p{L})\.?/u, 1e9],
    [/^(?:[%％]|проц(?:ент(?:а|ов)?)?(?!\p{L}))/u, 0.01],
    [/^(?:‰|промилле)/, 0.001],
    [/^百(?!分)/, 100],
    [/^[万萬]/, 1e4],
    [/^[亿億]/, 1e8],
  ];
  /** Other Latin letters may be algebra, as in 2x, 3pi or 5k. */
  const latinUnit = /^(?:[kcmµμn]?[mgsl]|h|min|k?hz|k?pa|k?[jw]|mol|bits?|nats?|°[cf]?)$/;
  /** Words that go on with the number, and so are no unit. */
  const numeral = new RegExp(
    "[一二三四五六七八九十两半成折百兆π]|分之|的|^(?:е|пи|к|х|или|трлн|триллион.*|полов.*|десятк.*|сот(?:н.|ен)|" +
      "корен?[ьня].*|квадрате|кубе|(?:втор|трет|четв[её]рт|пят|шест|седьм|восьм|девят|десят|сот|тысячн|миллионн|.*цат)" +
      "(?:ая|ы[ех]|ь?[иья]х?|ей))$",
  );

  /** Takes the scales off the start of some words. @param {string} text */
  const withoutScale = (text) => {
    let [words, factor] = [text.toLowerCase().trim(), 1];
    for (const [word, scale] of scales) {
      if (word.test(words)) [words, factor] = [words.replace(word, "").trim(), factor * scale];
    }
    return { words, factor };
  };

  /**
   * Parts a number from the words after it: a scale, as in 4.75万, and a unit, as in 0,89 г/мл, which is not checked.
   * @param {string} typed
   * @returns {{number: string, factor: number}} the factor is NaN if the words are neither
   */
  const withoutWords = (typed) => {
    const tail = /[\p{L}°℃‰](?:[\p{L}\s./·°℃]|\^?[²³]|\^-?\d|⁻[¹²³])*[\s,;。]*$/u;
    const start = typed.search(/[\d¼-¾⅐-⅞０-９]/) + 1;
    const found = start > 0 ? tail.exec(typed.slice(start)) : null;
    if (!found) return { number: typed, factor: 1 };
    const { words, factor } = withoutScale(found[0]);
    const isUnit = (/** @type {string} */ part) => (/[a-zα-ω]/.test(part) ? latinUnit.test(part) : !numeral.test(part));
    const parts = words.split(/[^\p{L}°]+/u).filter(Boolean);
    return { number: typed.slice(0, start + found.index), factor: parts.every(isUnit) ? factor : Number.NaN };
  };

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
      .replace(
        /^[^=≈<>!]*[=≈](?:[\d\s.,/()+*-]*[=≈])*|^\s*(?:ответ(?::| [-–—] )?|答案?[:是为]?|~|大?约为?|примерно|около)/,
        "",
      )
      .replace(/[\s.,;。]+$/, "")
      .replace(/\s+/g, " ")
      .replace(/(\d )(?=[1-9]\d\d\/\d{3}|\d(?!\d\d(?!\d)))| /g, "$1") // only the space of "1 1/2" stays
      .replace(/[‐‑−–—]/g, "-")
      .replace(/[,。]/g, ".")
      .replace(/[⁄∕÷、]/g, "/") // a Chinese keyboard types 、 on the key of /
      .replace(/(^[+-]?|\^)[({]([^()]*)[)}]$/, "$1$2")
      .replace(/^([+-]?)(?=10\^)/, (sign) => `${sign}1*`)
      .replace(/[×·⋅xх](?=10\^)/, "*")
      .replace(/е/g, "e");

  /**
   * Reads a decimal, a fraction, a mixed number or a percentage. Anything else is NaN.
   * @param {string} typed
   * @param {boolean} commaGroups whether 1,500 is fifteen hundred, as in Chinese
   * @param {string} after the lesson's words after the field. Before "%", both 5 and 5% are 5
   * @returns {{value: number, unit: number}} the unit of its last digit, or 0 for a fraction, which is exact
   */
  const read = (typed, commaGroups, after) => {
    const { number, factor } = withoutWords(typed);
    const ungrouped = number.replace(/[^/]+/g, (part) =>
      commaGroups && thousands.test(part) ? part.replace(/[,，]/g, "") : part,
    );
    const [, sign, whole = "0", numerator = "NaN", denominator, tens = "0", percent] =
      shape.exec(tidy(ungrouped)) ?? [];
    const own = percent ? factor / 100 : factor;
    const scale = Number(`${sign}1e${tens}`) * (own === 1 ? 1 : own / withoutScale(after).factor);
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
   * @param {boolean} commaGroups
   * @param {string} [after]
   * @returns {"right" | "close" | "wrong" | "unread"}
   */
  const judge = (typed, answer, tolerance, commaGroups, after = "") => {
    const { value, unit } = read(typed, commaGroups, after);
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
      const after = field.nextSibling instanceof Text ? field.nextSibling.data : "";
      const state = judge(
        input.value,
        Number(field.dataset.answer),
        Number(field.dataset.tolerance),
        commaGroups,
        after,
      );
      const said = input.value.trim() !== "" && (finished || state === "right");
      const lacksDigits =
        state === "close" && read(input.value, commaGroups, after).unit > 3 * Number(field.dataset.tolerance);
      const text = (said && field.dataset[lacksDigits ? "digits" : state]) || "";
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
