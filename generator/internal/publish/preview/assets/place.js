// Keeps the reader's place while the page changes under it. The browser's own anchoring would hold on to a later block
// if the first in view is replaced, and so push a figure that takes the place of its error out of the window.

/**
 * A block, by a name that outlasts an edit elsewhere, and where its top is in the window.
 * @typedef {{name: string, top: number}} Landmark
 */

/**
 * @typedef {object} Place
 * @property {Landmark[]} chosen from the first block in view upwards, as they were when the reader last scrolled
 * @property {number} scroll at that time
 * @property {Landmark} [shown] the first block in view after the last change, which tells whether the reader has moved
 */

const storageKey = "urok-preview-place";
const mostLandmarks = 50;

/** @type {Place} */
let place = { chosen: [], scroll: 0 };

const folds = () => [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("main details"))];

const blocksByName = () => {
  /** @type {Map<string, Element>} */
  const blocks = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const block of document.querySelectorAll("article > *")) {
    const start = block.id || `${block.tagName} ${block.textContent?.slice(0, 100)}`;
    counts.set(start, (counts.get(start) ?? 0) + 1);
    blocks.set(`${start} ${counts.get(start)}`, block);
  }
  return blocks;
};

/** @returns {Landmark[]} */
const landmarks = () => {
  const all = [...blocksByName()].map(([name, block]) => ({ name, box: block.getBoundingClientRect() }));
  const upToView = all.slice(0, all.findIndex(({ box }) => box.bottom > 0) + 1);
  return upToView
    .slice(-mostLandmarks)
    .reverse()
    .map(({ name, box }) => ({ name, top: box.top }));
};

/** Call before a change. A reader who has not moved keeps the older place, so that undoing an edit undoes its shift. */
export const notePlace = () => {
  const now = landmarks();
  const stayed = place.shown && place.shown.name === now[0]?.name && Math.abs(place.shown.top - now[0].top) < 2;
  if (!stayed) place = { chosen: now, scroll: scrollY };
};

/** Puts the nearest landmark that is still there back where it was. */
export const returnToPlace = () => {
  const blocks = blocksByName();
  const landmark = place.scroll > 0 ? place.chosen.find(({ name }) => blocks.has(name)) : undefined;
  const block = landmark && blocks.get(landmark.name);
  const top = block ? scrollY + block.getBoundingClientRect().top - landmark.top : place.scroll;
  scrollTo({ top, behavior: "instant" });
  // What took the place of a tall block may be wholly above the window.
  const replacement = landmark !== place.chosen[0] ? block?.nextElementSibling : null;
  if (replacement && replacement.getBoundingClientRect().bottom <= 0) {
    replacement.scrollIntoView({ behavior: "instant" });
  }
  place.shown = landmarks()[0];
};

/**
 * Loads the page again, or the one that has taken its place, with the same place and open solutions.
 * @param {string} url without a fragment
 */
export const loadInPlace = (url) => {
  const { pathname } = new URL(url);
  sessionStorage.setItem(storageKey, JSON.stringify({ pathname, place, open: folds().map((fold) => fold.open) }));
  history.scrollRestoration = "manual";
  if (pathname === location.pathname) location.reload();
  else location.replace(url);
};

/** Ends what {@link loadInPlace} began. */
export const restorePlace = () => {
  /** @type {{pathname: string, place: Place, open: boolean[]} | null} */
  const stored = JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
  sessionStorage.removeItem(storageKey);
  if (stored?.pathname !== location.pathname) return;
  for (const [i, fold] of folds().entries()) fold.open = stored.open[i] ?? fold.open;
  place = stored.place;
  returnToPlace();
  addEventListener("load", () => {
    returnToPlace(); // images, fonts and controls have their sizes now
    setTimeout(() => Object.assign(history, { scrollRestoration: "auto" }));
  });
};
