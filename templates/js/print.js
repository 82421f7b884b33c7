// Fits to the paper what scrolls on a screen: a formula or a table that is too wide would be cut off.
{
  /** A formula is rather made this much smaller than broken into lines, by a browser that can zoom it. */
  const slightly = CSS.supports("zoom", "1") ? 0.85 : 1;
  /** A table that is too wide breaks an address or a hash, but never a number or a word. */
  const longWord = /[!-~]{30}/;
  /** What a page can hold, in CSS pixels, with room for a heading. */
  const pageHeight = 820;
  /** Where a page may end inside a formula. */
  const rowEnds = ".formula-row, .formula-body > .katex-newline";
  /** @type {HTMLElement[]} */
  let shrunk = [];

  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

  /** How much of a box's content fits its width. KaTeX's own boxes overhang by a pixel or two. @param {HTMLElement} box */
  const across = (box) => (box.scrollWidth > box.clientWidth + 3 ? box.clientWidth / box.scrollWidth : 1);

  /** How much of a box fits one page. @param {HTMLElement} box */
  const within = (box) => Math.min(across(box), pageHeight / box.offsetHeight);

  /** How much of an inline formula's longest line fits its paragraph, beside punctuation. @param {HTMLElement} formula */
  const inLine = (formula) => {
    let block = formula;
    while (!block.clientWidth && block.parentElement) block = block.parentElement;
    const longest = Math.max(0, ...[...formula.getClientRects()].map((line) => line.width));
    return across(block) < 1 ? (0.94 * block.getBoundingClientRect().width) / longest : 1;
  };

  /**
   * Measures every box before it changes any, since each change costs a layout.
   * @param {HTMLElement[]} boxes @param {(box: HTMLElement) => number} measure
   */
  const shrink = (boxes, measure) => {
    boxes.map(measure).forEach((share, i) => {
      if (!(share > 0 && share < 1)) return;
      boxes[i].style.zoom = String(0.99 * share * Number(boxes[i].style.zoom || 1));
      shrunk.push(boxes[i]);
    });
  };

  const fit = () => {
    const formulas = all(".prose .katex-display");
    const tables = all(".prose .scroller");
    for (const formula of formulas) formula.classList.add("unbroken");
    for (const formula of formulas.filter((box) => across(box) < slightly)) formula.classList.remove("unbroken");
    for (const table of tables.filter((box) => across(box) < 1)) {
      for (const cell of table.querySelectorAll("td")) {
        cell.classList.toggle("long-word", !cell.querySelector(".katex") && longWord.test(cell.textContent));
      }
    }
    const long = formulas.filter((box) => box.offsetHeight > pageHeight / 3 && box.querySelector(rowEnds));
    for (const formula of long) {
      for (const box of [formula, formula.closest(".equation"), formula.closest(".callout")]) {
        box?.classList.add("of-many-rows");
      }
    }
    shrink(formulas, (box) => (long.includes(box) ? across(box) : within(box)));
    shrink(all(".prose .katex:not(.katex-display > *), .toc .katex"), inLine);
    shrink(tables, across);
    shrink(all(".prose > *"), across);
  };

  const restore = () => {
    for (const box of shrunk) box.style.zoom = "";
    for (const cell of all(".long-word")) cell.classList.remove("long-word");
    shrunk = [];
  };

  if (document.documentElement.classList.contains("volume")) {
    // The book is printed twice and must not move in between, so "urok pdf" asks once.
    addEventListener("urok:fit", fit);
  } else {
    // Unlike "beforeprint", this comes when the paper's styles are already on.
    matchMedia("print").addEventListener("change", (paper) => (paper.matches ? fit() : restore()));

    /** @type {HTMLElement[]} */
    let folded = [];
    addEventListener("beforeprint", () => {
      folded = all("article details:not([open])");
      for (const solution of folded) solution.setAttribute("open", "");
    });
    addEventListener("afterprint", () => {
      for (const solution of folded) solution.removeAttribute("open");
    });
  }
}
