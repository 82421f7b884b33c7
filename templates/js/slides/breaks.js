// Finds where a slide that is too full ends.
// The scripts of this folder are published as one, in the order of their names.

/**
 * A place between two nodes or two characters, as a Range has it.
 * @typedef {{container: Node, offset: number}} Cut
 * @typedef {{limit: number, height: number}} Room Where a slide ends in the window, and how much an empty one holds.
 */

/** @param {ParentNode} root @param {string} selector */
const findAll = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

// biome-ignore lint/correctness/noUnusedVariables: flow.js uses it
const slideBreaks = (() => {
  /** What says little alone, and so stays with what follows. */
  const leads = "h2, h3, h4, h5, h6, summary, .callout-title, .code-title, thead, caption, figcaption:first-child";
  const whole = "tr, img, svg, video, .frames, .interactive, .picture, table[data-spans]";
  /** The places in running text where a slide may end, the best first. */
  const textBreaks = [/[.!?…;](?=\s+[^\sp{Ll}\d])|[。！？；]/g, /\S(?=\s)|\p{Script=Han}(?!\p{P})/gu];

  /** @param {Node} node */
  const boxOf = (node) => {
    if (node instanceof Element) return node.getBoundingClientRect();
    const range = new Range();
    range.selectNode(node);
    return range.getBoundingClientRect();
  };

  /** @param {Node} node */
  const isDrawn = (node) => (node instanceof Element || node.textContent?.trim()) && boxOf(node).height > 0;

  /** @param {ChildNode} node @returns {Cut} */
  const after = (node) => {
    const container = /** @type {ParentNode} */ (node.parentNode);
    return { container, offset: [...container.childNodes].indexOf(node) + 1 };
  };

  /** A paragraph leads on if it ends in a colon, or if a formula finishes its sentence. @param {Node} node */
  const isLead = (node) => {
    if (!(node instanceof Element)) return false;
    const ending = isFormula(nextDrawn(node)) ? /[^.!?。！？\s]\s*$/ : /[:：]\s*$/;
    return node.matches(leads) || (node.matches("p") && ending.test(node.textContent));
  };

  /** A run of formulas rather starts on a new slide than is split. @param {Node | null} node */
  const isFormula = (node) => node instanceof Element && node.matches(".equation");

  /** @param {Node} node @returns {Node | null} */
  const nextDrawn = ({ nextSibling: next }) => (!next || isDrawn(next) ? next : nextDrawn(next));

  /** A chart has a slide to itself. @param {Node} node */
  const isChart = (node) => node instanceof Element && node.matches(".slide-body > .chart");

  /** What follows a solution is another exercise, and no step of this one. @param {Node} node */
  const endsSlide = (node) => isChart(node) || (node instanceof Element && node.matches(".slide-body > .solution"));

  /**
   * The end of the last sentence, word or line of code above a limit.
   * @param {Element} block @param {number} limit @returns {Cut | undefined}
   */
  const inText = (block, limit) => {
    const range = new Range();
    /** @param {RegExp} pattern */
    const lastMatch = (pattern) => {
      const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
      let cut;
      for (let text = texts.nextNode(); text instanceof Text; text = texts.nextNode()) {
        if (text.parentElement?.closest(".katex, .answer, .notes")) continue;
        for (const match of text.data.matchAll(pattern)) {
          range.setStart(text, match.index);
          range.setEnd(text, match.index + match[0].length);
          if (range.getClientRects()[0]?.bottom > limit) return cut;
          cut = { container: text, offset: range.endOffset };
        }
      }
      return cut;
    };
    const cut = block.closest("pre") ? lastMatch(/\n/g) : (lastMatch(textBreaks[0]) ?? lastMatch(textBreaks[1]));
    range.selectNodeContents(block);
    if (cut) range.setStart(cut.container, cut.offset);
    return range.toString().trim() ? cut : undefined;
  };

  /** The end of a derivation's last row above a limit. @param {Element} formula @param {number} limit */
  const inFormula = (formula, limit) => {
    const ends = findAll(formula, ".formula-row:not(:last-child), .formula-body > .katex-newline");
    const last = ends.filter((end) => boxOf(end).bottom <= limit).pop();
    return last && after(last);
  };

  /**
   * @param {Element} block @param {Room} room @param {boolean} atTop
   * @returns {Cut | undefined}
   */
  const inside = (block, { limit, height }, atTop) => {
    const { display, paddingBottom } = getComputedStyle(block);
    const room = { limit: limit - Number.parseFloat(paddingBottom), height };
    if (block.matches(whole) || /flex|grid/.test(display)) return undefined;
    return block.matches(".katex-display") ? inFormula(block, room.limit) : between(block, room, atTop);
  };

  /**
   * Where a slide ends among a block's children. A child stays whole if the next slide can hold it.
   * @param {Element} block
   * @param {Room} room
   * @param {boolean} atTop whether the slide has nothing before the block, so that some of it must stay
   * @returns {Cut | undefined}
   */
  const between = (block, room, atTop) => {
    /** @type {ChildNode | undefined} The last one that the slide may end with. */
    let kept;
    let closed = false;
    for (const node of block.childNodes) {
      if (!isDrawn(node)) continue;
      if (kept && (closed || isChart(node))) return after(kept);
      const { top, bottom, height } = boxOf(node);
      if (bottom <= room.limit || isChart(node)) {
        const pending = bottom - (kept ? boxOf(kept).bottom : boxOf(block).top);
        const waits = isLead(node) || (kept && !isFormula(kept) && isFormula(node) && isFormula(nextDrawn(node)));
        if (!waits || pending > room.height / 3) kept = node;
        closed = endsSlide(node);
        continue;
      }

      const isFirst = atTop && !kept;
      const inLine =
        !(node instanceof Element) || (!node.matches(whole) && getComputedStyle(node).display.startsWith("inline"));
      const leavesGap = node instanceof Element && node.matches("ul, ol") && room.limit - top > room.height / 2;
      let cut;
      if (inLine) cut = inText(block, room.limit);
      else if (isFirst || height > room.height || leavesGap) cut = inside(/** @type {Element} */ (node), room, isFirst);
      if (cut || !isFirst) return cut ?? (kept && after(kept));
      [kept, closed] = [node, true]; // too big for any slide, so it shrinks on one of its own
    }
    return undefined;
  };

  return {
    isDrawn,
    /** Where a slide must end, if it cannot hold all of its body. @param {HTMLElement} body */
    find(body) {
      const { bottom, height } = body.getBoundingClientRect();
      return between(body, { limit: bottom, height }, true);
    },
  };
})();
