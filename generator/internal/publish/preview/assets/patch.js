// Turns the page into a newer one by replacing only the blocks that differ. The rest keeps its layout and its
// state: open solutions, moved sliders, the selection.

/**
 * A node, and what it was before any script or reader touched it.
 * @typedef {object} Part
 * @property {ChildNode} node
 * @property {string} html
 * @property {string} [tag] of a container, with its attributes
 * @property {Part[]} [parts] of a container
 */

const containers = "body, div, main, article, section, header, nav, details, blockquote, ol, ul, li";
// The theme's scripts set these up once, when a page loads.
const controls = "input, button, script";

/** @type {(node: ChildNode) => Part} */
const describe = (node) => {
  if (!(node instanceof Element)) return { node, html: `${node.nodeName}:${node.textContent}` };
  if (!node.matches(containers)) return { node, html: node.outerHTML };
  const tag = /** @type {Element} */ (node.cloneNode()).outerHTML;
  const parts = [...node.childNodes].map(describe);
  return { node, tag, parts, html: `${tag}${parts.map((part) => part.html).join("")}</>` };
};

/** @param {Document} page */
const describeHead = (page) =>
  [...page.querySelectorAll("script, style, link[rel=stylesheet], meta[http-equiv]")]
    .map((element) => element.outerHTML.replace(/ data-version="[^"]*"/, ""))
    .join("");

/** @param {Part} part */
const hasControls = ({ node }) => node instanceof Element && (node.matches(controls) || node.querySelector(controls));

/**
 * Makes the parts of now stand for the live nodes that can stay, and adds the changes to the page to steps.
 * @param {Part} was
 * @param {Part} now
 * @param {(() => void)[]} steps
 * @returns {boolean} false if a control would be new
 */
const plan = (was, now, steps) => {
  const [old, parts] = [was.parts ?? [], now.parts ?? []];
  const shorter = Math.min(old.length, parts.length);
  let start = 0;
  let end = 0;
  for (; start < shorter && old[start].html === parts[start].html; start++) parts[start] = old[start];
  for (; start + end < shorter && old[old.length - 1 - end].html === parts[parts.length - 1 - end].html; end++) {
    parts[parts.length - 1 - end] = old[old.length - 1 - end];
  }

  const unused = old.slice(start, old.length - end);
  /** @param {(part: Part) => boolean} fits */
  const take = (fits) => {
    const index = unused.findIndex(fits);
    return index < 0 ? undefined : unused.splice(index, 1)[0];
  };
  const middle = parts.slice(start, parts.length - end);
  // Text is not worth keeping, and one line break is so like another that keeping it would shuffle the blocks.
  const equal = middle.map((part) => part.node instanceof Element && take((other) => other.html === part.html));
  for (const [i, part] of middle.entries()) {
    const alike = !equal[i] && part.tag && take((other) => other.tag === part.tag);
    if (equal[i]) parts[start + i] = equal[i];
    else if (alike ? !plan(alike, part, steps) : hasControls(part)) return false;
  }

  const parent = /** @type {Element} */ (was.node);
  now.node = parent;
  steps.push(() => {
    for (const part of unused) part.node.remove();
    for (let i = start; i < parts.length - end; i++) {
      const next = i > 0 ? parts[i - 1].node.nextSibling : parent.firstChild;
      if (next !== parts[i].node) parent.insertBefore(parts[i].node, next);
    }
  });
  return true;
};

const head = describeHead(document);
let body = describe(document.body);

/**
 * @param {Document} page
 * @returns {boolean} false, with nothing changed, if only loading the page anew can show it
 */
export const patch = (page) => {
  const next = describe(page.body);
  /** @type {(() => void)[]} */
  const steps = [];
  if ("rearranged" in document.body.dataset) return false; // by a script, as a deck is
  if (describeHead(page) !== head || next.tag !== body.tag || !plan(body, next, steps)) return false;
  for (const step of steps) step();
  body = next;
  document.title = page.title;
  dispatchEvent(new Event("urok:patched")); // the theme's scripts then look at the new blocks
  return true;
};
