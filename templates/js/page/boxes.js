// Adapts the boxes that scroll sideways, wide formulas and tables, to whether they do so now.
{
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** KaTeX's own boxes overhang by a pixel or two. @param {HTMLElement} box */
  const scrolls = (box) => box.scrollWidth > box.clientWidth + 2;

  /** @param {Element} box */
  const hasMore = (box) => box.scrollLeft + box.clientWidth + 2 < box.scrollWidth;

  // All is measured before anything changes, since each change costs a layout.
  const adapt = () => {
    const formulas = all(".katex-display, .wide-formula");
    const wide = new Set(formulas.filter(scrolls));
    const tables = all(".scroller");
    const pinned = tables.map((box) => {
      const widths = [...box.querySelectorAll("tr > :first-child")].map((cell) => cell.clientWidth);
      // Labels stay in view only if they leave room for what they label.
      return scrolls(box) && !box.querySelector("[rowspan]") && Math.max(...widths) < 0.6 * box.clientWidth;
    });
    const more = new Set([...formulas, ...tables].filter(hasMore));
    for (const box of [...formulas, ...tables]) box.classList.toggle("more-on-right", more.has(box));
    // A box that scrolls must be reachable by keyboard, and one that does not should not cost a Tab.
    for (const box of formulas) {
      if (wide.has(box)) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
    tables.forEach((box, i) => {
      box.classList.toggle("pinned", pinned[i]);
    });
  };

  /** @param {Event} event */
  const follow = ({ target: box }) => {
    if (box instanceof Element && box.matches(".katex-display, .wide-formula, .scroller")) {
      box.classList.toggle("more-on-right", hasMore(box));
    }
  };

  adapt();
  document.addEventListener("scroll", follow, { capture: true, passive: true });
  document.fonts.ready.then(adapt);
  for (const type of ["load", "resize", "toggle", "change", "urok:patched"]) {
    addEventListener(type, adapt, { capture: type === "toggle" });
  }
}
