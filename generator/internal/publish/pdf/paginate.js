// Finishes the book while the browser prints it: after it is cut into pages, and before the first is drawn.
//
// By then the browser has counted the pages, and it draws no more than it counted. So the book ends in spare pages,
// which make way for whatever grows, and which come out blank. Package pdf checks the outcome and cuts them off.

/** The type pagination of print.go. @type {{pages: number, numbers: Record<string, number>}} */
let expected = { pages: 0, numbers: {} };
/** @type {HTMLElement[]} */
let spares = [];

/** What is not split between pages, if it is short. */
const blocks = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".callout, .footnotes, .prose table:not(figure *)")]);

/** The places for page numbers, each with the id that it stands for. */
const slots = () =>
  [...document.querySelectorAll("a[href^='#'] [data-page]")]
    .filter((slot) => !slot.closest("[hidden]"))
    .map((slot) => ({ slot, id: slot.closest("a")?.hash.slice(1) ?? "" }));

/** @param {(id: string) => number} pageOf gives 0 for a place that is not printed */
const showNumbers = (pageOf) => {
  const found = slots().map(({ slot, id }) => ({ slot, id, page: pageOf(id) }));
  for (const { slot, id, page } of found) {
    // The text's node stays, since the tags that were made for it would not pass to another.
    /** @type {Text} */ (slot.firstChild).data = String(page || "");
    expected.numbers[id] = page;
  }
};

/** In print, an element has one box on each page that it reaches, and the pages lie one under another. */
const pageTops = () => [...document.documentElement.getClientRects()].map((box) => box.top);

/** A block of up to a third of a page, in CSS pixels, rather leaves a gap than is split. */
const shortBlock = 320;

const keepShortBlocksWhole = () => {
  const height = (/** @type {Element} */ box) => [...box.getClientRects()].reduce((sum, part) => sum + part.height, 0);
  const short = blocks().filter((block) => height(block) <= shortBlock);
  for (const { style } of short) style.breakInside = "avoid";
};

const finishLayout = () => {
  for (const spare of spares) spare.remove();
  dispatchEvent(new Event("urok:fit"));
  keepShortBlocksWhole();
  const tops = pageTops();
  showNumbers((id) => {
    const box = document.getElementById(id)?.getClientRects()[0];
    return box ? tops.findLastIndex((top) => top <= box.top + 0.5) + 1 : 0;
  });
  expected.pages = pageTops().length;
  Reflect.get(globalThis, "announcePages")(expected.pages === 1 ? "1 page" : `${expected.pages} pages`);
};

export const paginateWhenPrinted = () => {
  for (const { slot } of slots()) slot.textContent = "0";
  // Fitting shortens a book, but for the blocks that it moves whole to the next page.
  spares = Array.from({ length: 4 + Math.floor(blocks().length / 3) }, () => {
    const spare = document.body.appendChild(document.createElement("div"));
    spare.ariaHidden = "true";
    spare.style.cssText = "display: block; height: 1px; break-before: page";
    return spare;
  });
  // Unlike "beforeprint", this comes when the pages are there.
  matchMedia("print").addEventListener("change", finishLayout, { once: true });
};

/**
 * Returns what was expected of the last PDF, and takes its real page numbers for the next.
 * @param {Record<string, number>} pages
 */
export const renumber = (pages) => {
  const last = expected;
  expected = { pages: 0, numbers: {} };
  showNumbers((id) => (Object.hasOwn(pages, id) ? pages[id] : 0));
  return last;
};
