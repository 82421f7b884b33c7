// Copies a formula as its TeX. A browser would copy both of KaTeX's renderings, a glyph to a line.
{
  /** @param {Node} node */
  const formulaAround = (node) => (node instanceof Element ? node : node.parentElement)?.closest(".katex");

  /** The selected nodes, with any formula that the selection only touches taken whole. @param {Selection} selection */
  const selected = (selection) => {
    const copy = document.createElement("div");
    for (let i = 0; i < selection.rangeCount; i++) {
      const range = selection.getRangeAt(i).cloneRange();
      const [first, last] = [range.startContainer, range.endContainer].map(formulaAround);
      if (first) range.setStartBefore(first);
      if (last) range.setEndAfter(last);
      copy.append(range.cloneContents());
    }
    return copy;
  };

  // A drag that starts at an accent or a fraction may never leave it. So it takes the formula whole, as copying does.
  let [pressedAt, dragged] = [0, /** @type {Element | null | undefined} */ (null)];
  document.addEventListener("mousedown", ({ clientX }) => {
    dragged?.classList.remove("dragged");
    [pressedAt, dragged] = [clientX, null];
  });
  document.addEventListener("mousemove", ({ buttons, clientX, target }) => {
    const selection = getSelection();
    const isDrag = buttons === 1 && Math.abs(clientX - pressedAt) > 4 && !(target instanceof HTMLInputElement);
    if (dragged || !isDrag || !selection?.anchorNode) return;
    dragged = formulaAround(selection.anchorNode);
    dragged?.classList.add("dragged");
    if (dragged && selection.isCollapsed) selection.selectAllChildren(dragged);
  });

  // A browser takes the boxes inside a formula for the end of the paragraph.
  document.addEventListener("mouseup", ({ detail: clicks, target }) => {
    if (clicks < 3 || !(target instanceof Element) || target.closest("input")) return;
    const block = target.closest("p, li, dd, td, th, figcaption, summary, h1, h2, h3, h4, .equation");
    if (block?.querySelector(".katex")) getSelection()?.selectAllChildren(block);
  });

  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (!selection || selection.isCollapsed || !event.clipboardData || event.target instanceof HTMLInputElement) return;
    const copy = selected(selection);
    const formulas = copy.querySelectorAll(".katex");
    if (formulas.length === 0) return;
    for (const formula of formulas) {
      const source = document.createElement("span");
      const fence = formula.querySelector("math[display=block]") ? "$$" : "$";
      // data-tex does without the course's macros and labels.
      const tex =
        formula.querySelector("[data-tex]")?.getAttribute("data-tex") ??
        formula.querySelector("annotation")?.textContent;
      source.textContent = tex ? fence + tex.trim() + fence : "";
      source.style.whiteSpace = "pre-wrap"; // a line break ends a comment in TeX
      (formula.closest(".wide-formula") ?? formula).replaceWith(source);
    }
    for (const link of copy.querySelectorAll("a[href]")) {
      link.setAttribute("href", /** @type {HTMLAnchorElement} */ (link).href);
    }
    event.clipboardData.setData("text/html", copy.innerHTML);
    // Only text that is laid out has its lines and cells.
    copy.style.cssText = "position: fixed; top: 100%";
    document.body.append(copy);
    // biome-ignore lint/performance/useDomNodeTextContent: textContent has no lines
    event.clipboardData.setData("text/plain", copy.innerText);
    copy.remove();
    event.preventDefault();
  });
}
