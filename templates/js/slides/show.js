// Hands the slides to reveal.js, and keeps the reader's place across a reload and a switch of language.

document.addEventListener("DOMContentLoaded", async () => {
  /**
   * Where a slide is in its lesson, in terms that outlast an edit and hold in the other language.
   * @typedef {{heading: string, block: number, part: number}} Place
   */

  const reveal = Reflect.get(globalThis, "Reveal");
  if (!reveal) return; // the PDF has no use for it
  await makeSlides();
  const placeKey = `urok-slide:${location.pathname}`;

  /** @type {Place[]} One for each slide. */
  const places = [];
  let blocksBefore = 0;
  for (const slide of findAll(document, ".slides > section")) {
    const last = places[places.length - 1] ?? { heading: "", block: -1, part: 0 };
    const heading = slide.querySelector(":scope > header > [id]:not(h1)")?.id ?? last.heading;
    if (heading !== last.heading) blocksBefore = 0;
    else if (!slide.matches(".continued")) blocksBefore = last.block + 1;
    const block = blocksBefore + Number(slide.querySelector("[data-block]")?.getAttribute("data-block") ?? 0);
    places.push({ heading, block, part: heading === last.heading && block === last.block ? last.part + 1 : 0 });
  }

  /** The last slide that starts at a place or before it, or -1. @param {Place} wanted */
  const slideAt = ({ heading, block, part }) =>
    places
      .map(
        (place) => place.heading === heading && (place.block < block || (place.block === block && place.part <= part)),
      )
      .lastIndexOf(true);

  /** @returns {Place} */
  const currentPlace = () => places[reveal.getIndices().h];

  /** @returns {{place: Place, slide: number, step?: number} | null} */
  const placeToReturnTo = () => {
    const address = new URL(location.href);
    const [heading, block, part] = address.searchParams.getAll("at");
    if (part) {
      address.searchParams.delete("at");
      history.replaceState(null, "", address);
      return { place: { heading, block: Number(block), part: Number(part) }, slide: 0 };
    }
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    try {
      return arrival?.type === "reload" ? JSON.parse(sessionStorage.getItem(placeKey) ?? "null") : null;
    } catch {
      return null; // storage can be switched off
    }
  };

  const rememberPlace = () => {
    const { h: slide, f: step } = reveal.getIndices();
    try {
      sessionStorage.setItem(placeKey, JSON.stringify({ place: currentPlace(), slide, step }));
    } catch {
      // The address still has the slide's number.
    }
  };

  const aimLanguageLinks = () => {
    const { heading, block, part } = currentPlace();
    for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(document, ".deck-tools [data-language]"))) {
      const counterpart = JSON.parse(link.dataset.sections ?? "{}")[heading] ?? "";
      link.search = String(new URLSearchParams([counterpart, block, part].map((value) => ["at", String(value)])));
    }
  };

  /** A field or a slider keeps its keys, but for those of a clicker. @param {KeyboardEvent} event */
  const leaveField = ({ key, target }) => {
    if (target instanceof HTMLInputElement && (key === "PageDown" || key === "PageUp")) target.blur();
  };

  /** A moved slider, a verdict or a late picture may need more room. */
  const refit = new ResizeObserver((changes) => {
    const bodies = new Set(changes.map(({ target }) => /** @type {HTMLElement} */ (target.closest(".slide-body"))));
    requestAnimationFrame(() => bodies.forEach(slideFit.shrink));
  });

  const wanted = placeToReturnTo();
  for (const controls of findAll(document, ".slides :is(.controls, .answer)")) controls.dataset.preventSwipe = "";
  addEventListener("keydown", leaveField, true);
  for (const block of findAll(document, ".slide-body > *").filter((block) => block.querySelector("input, img")))
    refit.observe(block);

  document.querySelector("main")?.classList.add("reveal");
  await reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    minScale: 0.1,
    maxScale: 8,
    center: false,
    display: "flex",
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    controlsTutorial: false,
    scrollActivationWidth: null,
    plugins: [Reflect.get(globalThis, "RevealNotes")].filter(Boolean), // the oldest browsers cannot read its script
  });
  if (wanted) {
    const found = slideAt(wanted.place);
    reveal.slide(found < 0 ? wanted.slide : found, 0, wanted.step);
  }

  reveal.on("slidechanged", aimLanguageLinks);
  aimLanguageLinks();
  if (self === top) addEventListener("pagehide", rememberPlace);
  for (const button of findAll(document, "[data-speaker]")) {
    button.hidden = !reveal.hasPlugin("notes") || location.protocol === "file:";
    button.addEventListener("click", () => reveal.getPlugin("notes").open());
  }
  // Or else the next space would press the button again.
  for (const button of findAll(document, ".deck-tools button"))
    button.addEventListener("pointerup", () => button.blur());
});
