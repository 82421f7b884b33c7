// Opens a search hit at its match: marks the words that the address lists, and shows the one that the hit quoted.
{
  /**
   * The page's text and the index's differ in spaces, hyphens and formulas, so only letters and digits are compared.
   * @typedef {{letter: string, node: Text, start: number, end: number, opensWord: boolean}} Letter
   * @typedef {{from: number, to: number}} Match A range of letters.
   */

  const HAN = /\p{Script=Han}/u;
  const INVISIBLE = /[\p{M}\p{Cf}]/u;

  /** @param {string} text */
  const fold = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");

  /** The text nodes from an element up to the next section. @param {Element} first @param {Element} page */
  const sectionText = (first, page) => {
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, {
      acceptNode: (node) =>
        node instanceof Element && node.matches("nav, svg, math, script, style, .notice")
          ? NodeFilter.FILTER_REJECT
          : NodeFilter.FILTER_ACCEPT,
    });
    walker.currentNode = first;
    const nodes = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Text) nodes.push(node);
      else if (opensSection(/** @type {Element} */ (node))) break;
    }
    return nodes;
  };

  /** @param {Element} element */
  const opensSection = (element) =>
    element.matches("h2, h3, h4, h5, h6") && element.id && !element.closest(".callout, blockquote, li, .footnotes");

  /** One entry for each UTF-16 unit of the folded text. @param {Text[]} nodes */
  const lettersOf = (nodes) => {
    /** @type {Letter[]} */
    const letters = [];
    for (const node of nodes) {
      let [start, opensWord] = [0, true];
      for (const character of node.data) {
        const [folded, end, han] = [fold(character), start + character.length, HAN.test(character)];
        for (const letter of folded.split("")) letters.push({ letter, node, start, end, opensWord: opensWord || han });
        if (!INVISIBLE.test(character)) opensWord = !folded || han;
        start = end;
      }
    }
    return letters;
  };

  /** Where the phrases stand as whole words, in order and without overlaps. @param {Letter[]} letters @param {string} text @param {string[]} phrases */
  const matchesOf = (letters, text, phrases) => {
    /** @type {Match[]} */
    const matches = [];
    for (const phrase of phrases.map(fold).filter(Boolean)) {
      for (let from = text.indexOf(phrase); from >= 0; from = text.indexOf(phrase, from + 1)) {
        const to = from + phrase.length;
        if (letters[from].opensWord && letters[to]?.opensWord !== false) matches.push({ from, to });
      }
    }
    matches.sort((a, b) => a.from - b.from || b.to - a.to);
    let reached = 0;
    return matches.filter(({ from, to }) => {
      if (from < reached) return false;
      reached = to;
      return true;
    });
  };

  /** The match whose surroundings share the most runs of three letters with a quotation. @param {Match[]} matches @param {string} text @param {string} quotation */
  const nearest = (matches, text, quotation) => {
    const runs = quotation.split("").map((_, i) => quotation.slice(i, i + 3));
    const likeness = matches.map(({ from, to }) => {
      const margin = Math.max(quotation.length - (to - from), 0) / 2 + 3;
      const surroundings = text.slice(Math.max(from - margin, 0), to + margin);
      return runs.filter((run) => surroundings.includes(run)).length;
    });
    return matches[likeness.indexOf(likeness.reduce((a, b) => Math.max(a, b)))];
  };

  /** Wraps a match in a <mark> for each of its nodes, and returns the first. Earlier letters keep their places. @param {Letter[]} letters */
  const mark = (letters) => {
    const marks = [...new Set(letters.map((letter) => letter.node))].map((node) => {
      const own = letters.filter((letter) => letter.node === node);
      const range = document.createRange();
      range.setStart(node, own[0].start);
      range.setEnd(node, Math.min(own[own.length - 1].end, node.length));
      const element = Object.assign(document.createElement("mark"), { className: "match" });
      range.surroundContents(element);
      return element;
    });
    return marks[0];
  };

  /** @param {HTMLElement} match */
  const reveal = (match) => {
    for (let box = match.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
    // Fonts and pictures move the text as they arrive, and until then the browser keeps returning to the heading.
    let following = true;
    const scroll = () => following && match.scrollIntoView({ block: "center", behavior: "instant" });
    const letGo = () => {
      following = false;
    };
    for (const type of ["wheel", "pointerdown", "keydown"])
      addEventListener(type, letGo, { once: true, passive: true });
    scroll();
    document.fonts.ready.then(scroll);
    addEventListener("load", () => document.fonts.ready.then(() => requestAnimationFrame(scroll)));
  };

  /** The element that the address names. @param {URL} address */
  const targetOf = (address) => {
    try {
      return document.getElementById(decodeURIComponent(address.hash.slice(1)));
    } catch {
      return null; // the fragment has a stray %
    }
  };

  const address = new URL(location.href);
  const [phrases, quotation] = [address.searchParams.getAll("mark"), address.searchParams.get("near")];
  const page = document.querySelector("main");
  if (page && phrases.length) {
    // A reload, a bookmark or a shared link is then the section's own.
    address.searchParams.delete("mark");
    address.searchParams.delete("near");
    history.replaceState(history.state, "", address);

    const letters = lettersOf(sectionText(targetOf(address) ?? page.querySelector("article") ?? page, page));
    const text = letters.map(({ letter }) => letter).join("");
    const matches = matchesOf(letters, text, phrases);
    const quoted = quotation && matches.length ? nearest(matches, text, fold(quotation)) : undefined;
    const marks = new Map(matches.reverse().map((match) => [match, mark(letters.slice(match.from, match.to))]));
    const shown = quoted && marks.get(quoted);
    if (shown) reveal(shown);
  }
}
