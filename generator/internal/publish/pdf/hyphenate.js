// Justifies Russian running text and puts soft hyphens into it, since a browser without a window has no dictionary
// of its own. Package pdf takes them out of the PDF again.

const running = ".prose :is(p, li, dd)";
const titles = "h1, h2, h3, h4, h5, h6, summary, .callout-title";
const aligned = "center, [align], [style*='text-align']";
const leftAlone = `${titles}, ${aligned}, table, figure, svg, pre, code, kbd, samp, .katex, .stand-in`;
/** A hyphen in an address or a file's name would be read as a part of it. */
const address = /[/@_\\]|\.\p{L}/u;
/** A word with its accents and the author's own soft hyphens. */
const word = /(?:[\p{L}\p{N}]|\p{M}|\u00ad)+/gu;
/** Abbreviations, codes and words that the author has marked stay as they are. */
const ordinary = /^[А-ЯЁ]?[а-яё]{4,}$/;
/** A break that would leave a paragraph's last line a stub. */
const shortEnding = /\u00ad(?=[а-яё]{1,3}\P{L}*$)/u;

/** @param {string} name */
const loadScript = (name) =>
  new Promise((onload, onerror) => {
    const src = new URL(`third_party/hyphen/${name}`, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

/** @returns {Text[]} */
const russianTexts = () => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (node instanceof Element) return node.matches(leftAlone) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    const isRussian = node.parentElement?.matches(":lang(ru)") && node.parentElement.closest(running);
    return isRussian ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_REJECT;
  });
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts;
};

export const hyphenate = async () => {
  const texts = russianTexts();
  if (texts.length === 0) return;
  await Promise.all(["hyphen.js", "ru.js"].map(loadScript));
  const patterns = Reflect.get(globalThis, "hyphenationPatternsRu");
  /** @type {(word: string) => string} */
  const split = Reflect.get(globalThis, "createHyphenator")(patterns, { html: false });
  const splitWords = (/** @type {string} */ chunk) =>
    address.test(chunk) ? chunk : chunk.replace(word, (found) => (ordinary.test(found) ? split(found) : found));
  /** @type {Map<Element | null | undefined, Text>} */
  const lastWords = new Map();
  for (const text of texts) {
    const paragraph = text.parentElement?.closest(running);
    paragraph?.setAttribute("data-justified", "");
    if (/\p{L}/u.test(text.data)) lastWords.set(paragraph, text);
    // A long address comes in pieces, between which it may wrap.
    const isAddress = /^\S*:\/\/\S*$/.test(text.parentElement?.closest("a")?.textContent ?? "");
    if (!isAddress) text.data = text.data.replace(/\S+/g, splitWords);
  }
  for (const text of lastWords.values()) text.data = text.data.replace(shortEnding, "");
};
