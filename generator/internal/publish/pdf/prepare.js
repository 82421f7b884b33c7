// Makes the open book ready to print. pdf.Print calls these functions by name.

import { hyphenate } from "./hyphenate.js";
import { paginateWhenPrinted, renumber } from "./paginate.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
/** @param {string} selector */
const links = (selector) => /** @type {HTMLAnchorElement[]} */ (all(selector));

/** @param {string} text */
const decoded = (text) => {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // an author's stray "%"
  }
};

/** A face that names installed fonts fails where there are none. */
const loadFonts = () => Promise.allSettled([...document.fonts].map((face) => face.load()));

/**
 * Shifts the parts of formulas with margins in place of positions. A browser draws whatever is positioned after all
 * the text of a page, so formulas would be copied out of order, and it visits all of that again for every page.
 */
const flattenFormulas = () => {
  for (const stack of all(".katex .vlist")) {
    const rows = /** @type {HTMLElement[]} */ ([...stack.children]).filter((row) => row.style.top);
    // Margins add up only if their signs differ, and a drawing is placed by its row.
    if (rows.some((row) => !row.style.top.startsWith("-") || row.style.left || row.querySelector("svg"))) continue;
    stack.classList.add("flat");
    for (const { style } of rows) style.marginBlock = `${style.top} ${style.top.slice(1)}`;
  }
  for (const symbol of all(".katex :is(.op-symbol, .delimcenter)")) {
    if (Math.abs(Number.parseFloat(symbol.style.top || "0")) < 0.01) symbol.style.position = "static";
  }
};

/**
 * KaTeX stacks the parts of a formula in a table of three cells, and tables are slow to lay out. Two of the cells only
 * keep room below the baseline, as a margin does, and would put a zero-width space into the copied text.
 */
const thinStacks = () => {
  for (const table of all(".katex .vlist-t2")) {
    const depth = /** @type {HTMLElement | null | undefined} */ (table.children[1]?.firstElementChild);
    if (!depth) continue;
    table.style.margin = `0 0 ${depth.style.height}`;
    table.children[1].remove();
    table.children[0].children[1]?.remove();
  }
};

/** Shows the description and the address of whatever cannot be printed. */
const replaceMedia = async () => {
  const images = /** @type {HTMLImageElement[]} */ (all("img"));
  for (const image of images) image.loading = "eager";
  await Promise.allSettled(images.map((image) => image.decode()));
  for (const media of [...images.filter((image) => !image.naturalWidth), ...all("video, audio, iframe, embed")]) {
    const source = media.getAttribute("src") ?? media.querySelector("[src]")?.getAttribute("src") ?? "";
    const standIn = Object.assign(document.createElement("span"), { className: "stand-in", id: media.id });
    standIn.append(media.getAttribute("alt") ?? media.title);
    if (!/^data:/i.test(source)) {
      const textContent = decoded(source.replace(/^\.\//, ""));
      standIn.append(" ", Object.assign(document.createElement("a"), { href: source, textContent }));
    }
    media.replaceWith(standIn);
  }
};

/**
 * Leaves no link to the address that the book is printed from. One to the site becomes public, or else plain text.
 * @param {string} site
 */
const settleLinks = (site) => {
  /** @type {Map<Element, string>} */
  const names = new Map();
  for (const link of links("a[href]")) {
    const url = URL.canParse(link.href) ? new URL(link.href) : null;
    if (url && url.origin !== location.origin) continue;
    const target = url?.pathname === location.pathname && document.getElementById(decoded(url.hash.slice(1)));
    if (target) {
      // A name in a PDF has 127 bytes at most, and a Cyrillic letter would take ten.
      if (!names.has(target)) names.set(target, /^[\w:.-]{1,60}$/.test(target.id) ? target.id : `urok:${names.size}`);
      link.href = `#${names.get(target)}`;
    } else if (url && site && url.pathname !== location.pathname) {
      link.href = site + url.href.slice(url.origin.length + 1);
    } else {
      link.removeAttribute("href");
      link.style.color = "inherit";
    }
  }
  for (const [target, name] of names) target.id = name;
};

/** Whether any style names a file that is not a font. An imported sheet counts, since it may do so. */
const hasStyleImages = () => {
  // Another host's sheet is never loaded, and may not be read.
  const sheets = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(`${location.origin}/`));
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules]).filter((rule) => !(rule instanceof CSSFontFaceRule));
  const styles = [...rules, ...all('[style*="("]').map((element) => element.style)];
  return styles.some(({ cssText }) => /url\(\s*["']?[^#"']/i.test(cssText));
};

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? "";

Object.assign(globalThis, {
  /** Returns the type prepared of print.go. @param {string} site */
  async prepare(site) {
    const fonts = loadFonts();
    /** @type {(() => Promise<void>) | undefined} Slides are cut into pages by the script that does so on a screen. */
    const makeSlides = Reflect.get(globalThis, "makeSlides");
    await Reflect.get(globalThis, "diagramsDrawn");
    await replaceMedia();
    if (makeSlides) {
      await fonts;
      document.documentElement.classList.add("fonts-loaded");
      await makeSlides();
    }
    flattenFormulas();
    thinStacks();
    if (!makeSlides) await hyphenate();
    for (const details of all("details")) details.setAttribute("open", "");
    settleLinks(site);
    const bookmarks = links("a[data-bookmark][href]").map((link) => ({
      title: link.dataset.bookmark,
      level: Number(link.dataset.level),
      place: link.hash.slice(1),
    }));
    if (!makeSlides) paginateWhenPrinted();
    await fonts;
    const styleImages = hasStyleImages();
    const properties = { title: document.title, author: meta("author"), subject: meta("description") };
    return { ...properties, bookmarks, styleImages, slides: Boolean(makeSlides) };
  },

  renumber,

  /** Replaces the book with each of its characters once, in a line for each set of fonts. @param {string} first */
  showSpecimen(first) {
    /** @type {Map<string, Set<string>>} */
    const sets = new Map();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { parentElement: parent, textContent: text } = texts.currentNode;
      const chars = text?.match(/[^\s -~]/gu);
      if (!chars || !parent || parent.closest(".katex-mathml, [hidden], script, style, title")) continue;
      const { fontFamily } = getComputedStyle(parent);
      const set = sets.get(fontFamily) ?? new Set([first]);
      for (const char of chars) set.add(char);
      sets.set(fontFamily, set);
    }
    document.body.replaceChildren();
    for (const [fontFamily, set] of sets) {
      const line = document.body.appendChild(document.createElement("p"));
      line.style.fontFamily = fontFamily;
      line.textContent = [...set].join(" ");
    }
  },
});
