// Leaves a Chinese paragraph ragged where justifying it would pull its characters apart, as before a formula or an
// address that does not fit the line. CSS can set no limit to that.
{
  /** How much wider than its natural width a run of text may be set. */
  const limit = 1.12;
  /** A line of Han alone is never more than a character or two short. */
  const unbreakable = /[!-~\u0400-\u04ff]{4}/;

  /** The pieces of a block's own text: one for each line of each text node. @param {Element} block */
  const runs = (block) => {
    const outsideFormulas = (/** @type {Node} */ node) =>
      node instanceof Element && node.matches(".katex, p, li") ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT;
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_ALL, outsideFormulas);
    const range = new Range();
    /** @type {DOMRect[]} */
    const rects = [];
    while (walker.nextNode()) {
      if (!(walker.currentNode instanceof Text)) continue;
      range.selectNode(walker.currentNode);
      rects.push(...range.getClientRects());
    }
    return rects;
  };

  /** The width at which each block was last judged. Judging costs two layouts. @type {WeakMap<Element, number>} */
  let judged = new WeakMap();

  const adapt = () => {
    const blocks = [...document.querySelectorAll(".prose:lang(zh) :is(p, li, dd)")].filter(
      (block) =>
        judged.get(block) !== block.clientWidth && (block.firstElementChild || unbreakable.test(block.textContent)),
    );
    for (const block of blocks) judged.set(block, block.clientWidth);
    // Lines break at the same places either way, so the runs pair off.
    for (const block of blocks) block.classList.add("ragged");
    const natural = blocks.map(runs);
    for (const block of blocks) block.classList.remove("ragged");
    const stretched = blocks.filter((block, i) =>
      runs(block).some((run, k) => natural[i][k]?.width > run.height / 2 && run.width > limit * natural[i][k].width),
    );
    for (const block of stretched) block.classList.add("ragged");
  };

  if (document.documentElement.classList.contains("volume")) {
    addEventListener("urok:fit", adapt);
  } else {
    document.fonts.addEventListener("loadingdone", () => {
      judged = new WeakMap();
      adapt();
    });
    document.addEventListener("toggle", adapt, true);
    matchMedia("print").addEventListener("change", adapt);
    for (const type of ["load", "resize", "urok:patched"]) addEventListener(type, adapt);
  }
}
