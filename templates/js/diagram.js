// Has Mermaid draw each <pre class="mermaid">. Until then, and if it cannot, the diagram's code shows.
// Whatever lays the page out for paper or for slides awaits globalThis.diagramsDrawn.
{
  /**
   * @typedef {object} Mermaid
   * @property {(config: object) => void} initialize
   * @property {(id: string, code: string) => Promise<{svg: string}>} render
   */

  const own = /** @type {HTMLScriptElement} */ (document.currentScript);

  /** @type {Promise<Mermaid>} */
  const loaded = new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL("mermaid/mermaid.tiny.js", own.src).href;
    script.addEventListener("load", () => {
      const mermaid = Reflect.get(globalThis, "mermaid");
      mermaid.startOnLoad = false; // or it would draw by its own settings as soon as the page has loaded
      resolve(mermaid);
    });
    script.addEventListener("error", reject);
    document.head.append(script);
  });

  let count = 0;

  /** @param {Mermaid} mermaid @param {Element} block */
  const draw = async (mermaid, block) => {
    const code = block.textContent;
    const { fontFamily } = getComputedStyle(block.parentElement ?? block);
    await document.fonts.load(`1em ${fontFamily}`, code).catch(() => {}); // labels are measured as they are drawn
    mermaid.initialize({
      startOnLoad: false,
      securityLevel: "strict",
      suppressErrorRendering: true,
      htmlLabels: false, // the lesson's styles would resize them
      theme: "neutral",
      look: "classic",
      flowchart: { wrappingWidth: 240 }, // or it cuts long Russian words in two
      fontFamily,
    });
    try {
      block.innerHTML = (await mermaid.render(`urok-diagram-${++count}`, code)).svg;
      block.classList.add("drawn");
    } catch (error) {
      const textContent = error instanceof Error ? error.message : String(error);
      block.append(Object.assign(document.createElement("span"), { className: "diagram-error", textContent }));
      block.classList.add("failed");
    }
  };

  const drawAll = async () => {
    const mermaid = await loaded;
    // Mermaid measures in a box of its own at the end of the body, which a book shows only under this class.
    document.documentElement.classList.add("drawing-diagrams");
    for (const block of document.querySelectorAll("pre.mermaid:not(.drawn, .failed)")) await draw(mermaid, block);
    document.documentElement.classList.remove("drawing-diagrams");
  };

  let drawing = Promise.resolve();
  const queue = () => {
    drawing = drawing.then(drawAll).catch(() => {}); // without Mermaid, the code stays
    Reflect.set(globalThis, "diagramsDrawn", drawing);
  };

  queue();
  addEventListener("urok:patched", queue);
}
