// In the book of both languages, starts a new row at each figure and callout that both columns have.
// Chinese is shorter than Russian, so they would otherwise drift apart, and often land on different pages.
{
  /** @param {Element} cell */
  const boxesOf = (cell) => [...cell.children].filter((child) => child.matches("figure, .callout"));

  for (const row of document.querySelectorAll(".pair:not(.alone)")) {
    const cells = [...row.children];
    const [left, right] = cells.map(boxesOf);
    if (left.length !== right.length || left.some((box, i) => box.className !== right[i].className)) continue;
    for (let i = left.length - 1; i >= 0; i--) {
      // A heading must stay in the row of what follows it, or a page could end between them.
      if ([left[i], right[i]].some((box) => box.previousElementSibling?.matches("h1, h2, h3, h4, h5, h6") ?? true))
        continue;
      const rest = Object.assign(document.createElement("div"), { className: "pair continued" });
      for (const [column, box] of [left[i], right[i]].entries()) {
        const nodes = [...cells[column].childNodes];
        const cell = /** @type {Element} */ (rest.appendChild(cells[column].cloneNode()));
        cell.append(...nodes.slice(nodes.indexOf(box)));
      }
      row.after(rest);
    }
  }
}
