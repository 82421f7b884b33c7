// Spreads each section over as many slides as it needs, at their own size, before reveal.js scales them to a screen.

/** show.js calls it on a screen, and "urok pdf" for print, once the figures' own scripts have run. */
const makeSlides = async () => {
  /** How long a picture may take to arrive, in milliseconds. A slide that gets one later shrinks for it. */
  const patience = 3000;
  /** What the rest of a block repeats on its next slide. */
  const repeated = ":scope > :is(.callout-title, summary, thead, caption, figcaption:first-child, .formula-margin)";
  const panelsOnSlide = 2;

  /** @param {Element} slide */
  const bodyOf = (slide) => /** @type {HTMLElement} */ (slide.lastElementChild);

  /** @template {Element} T @param {T} element */
  const copyOf = (element) => {
    const copy = /** @type {T} */ (element.cloneNode(true));
    for (const named of [copy, ...findAll(copy, "[id]:not(svg *)")]) named.removeAttribute("id");
    return copy;
  };

  /** Moves a pause to the block that it holds back. @param {Element} pause */
  const notePause = (pause) => {
    let from = pause;
    while (!from.previousSibling && from.parentElement?.matches("li, p")) from = from.parentElement;
    let block = from === pause ? pause.nextElementSibling : from;
    while (block?.matches(".notes, .pause")) block = block.nextElementSibling;
    block?.setAttribute("data-pause", "");
    pause.remove();
  };

  /** @param {Element} root */
  const prepare = (root) => {
    for (const inner of findAll(root, ".slide-body section")) {
      // To reveal.js it would be a slide.
      const division = document.createElement("div");
      for (const { name, value } of inner.attributes) division.setAttribute(name, value);
      division.append(...inner.childNodes);
      inner.replaceWith(division);
    }
    for (const folded of findAll(root, "details:not([open]), details.solution")) {
      folded.setAttribute("open", "");
      folded.setAttribute("data-pause", "");
    }
    for (const pause of findAll(root, ".pause")) notePause(pause);
    for (const cell of findAll(root, "[rowspan]")) cell.closest("table")?.setAttribute("data-spans", "");
    for (const chart of findAll(root, ".computed > :is(.frames, .controls)"))
      chart.parentElement?.classList.add("chart");
  };

  /**
   * Moves a chart's last parts to a figure of their own, which has only the number of the caption.
   * @param {Element} figure @param {Element[]} parts
   */
  const continuation = (figure, parts) => {
    const rest = /** @type {HTMLElement} */ (figure.cloneNode());
    const caption = document.createElement("figcaption");
    caption.append(...findAll(figure, "figcaption > .label").map(copyOf));
    rest.removeAttribute("id");
    rest.removeAttribute("data-pause");
    rest.classList.remove("beside");
    rest.append(...parts, caption);
    figure.after(rest);
    return rest;
  };

  /** Gives a still chart's panels more slides if they are many. @param {Element} figure */
  const spreadPanels = (figure) => {
    const frames = figure.querySelector(".frames:not(.swept)");
    const surplus = frames ? findAll(frames, ".panels > div").slice(panelsOnSlide) : [];
    if (!frames || surplus.length === 0) return;
    for (const panel of surplus) panel.remove();
    const empty = copyOf(frames);
    empty.querySelector(".panels")?.replaceChildren(...surplus);
    const legends = findAll(figure, ":scope > .legend").map(copyOf);
    spreadPanels(continuation(figure, [empty, ...legends, ...findAll(figure, ":scope > .values")]));
  };

  /** Leaves the words of a caption to the speaker. @param {Element} figure */
  const speakCaption = (figure) => {
    for (const label of findAll(figure, "figcaption > .label")) {
      const notes = Object.assign(document.createElement("aside"), { className: "notes" });
      while (label.nextSibling) notes.append(label.nextSibling);
      label.after(notes);
    }
  };

  /**
   * Fits a chart to its slide. If it is crowded there, a still one gives its numbers the next slide. One with
   * sliders has to keep them in view, so it gives up its caption.
   * @param {HTMLElement} figure
   */
  const settleChart = (figure) => {
    if (slideFit.arrange(figure)) return;
    const values = findAll(figure, ":scope > .values");
    if (figure.matches(".interactive")) {
      speakCaption(figure);
      figure.classList.add("crowded");
      slideFit.arrange(figure);
    } else if (values.length > 0) {
      for (const table of values) table.remove();
      slideFit.arrange(figure);
      const rest = continuation(figure, values);
      rest.classList.replace("chart", "captioned-table");
      rest.prepend(/** @type {Element} */ (rest.lastElementChild));
    }
  };

  /**
   * Moves what stands before a cut to a new slide, which it returns. The rest stays, and keeps its layout.
   * @param {HTMLElement} slide @param {Cut} cut
   */
  const splitOff = (slide, { container, offset }) => {
    const [body, range] = [bodyOf(slide), new Range()];
    range.setStart(body, 0);
    range.setEnd(container, offset);
    const halved = [];
    for (let node = /** @type {Node | null} */ (container); node && node !== body; node = node.parentNode) {
      if (!(node instanceof Element)) continue;
      halved.push({
        block: node,
        titles: findAll(node, repeated).map(copyOf),
        items: findAll(node, ":scope > li").length,
      });
    }
    const [front, frontBody] = /** @type {HTMLElement[]} */ ([slide.cloneNode(), body.cloneNode()]);
    frontBody.append(range.extractContents());
    // A formula's number stays with its last rows, and so does what balances the number.
    for (const rows of findAll(frontBody, ".formula-margin + :last-child")) rows.previousElementSibling?.remove();
    for (const { block, titles, items } of halved) {
      block.removeAttribute("id");
      block.removeAttribute("data-pause");
      if (block.matches("li")) block.classList.add("resumed");
      if (!block.querySelector(repeated)) block.prepend(...titles);
      if (block instanceof HTMLOListElement) block.start += items - findAll(block, ":scope > li").length;
    }
    front.append(...findAll(slide, ":scope > header").map(copyOf), frontBody);
    slide.className = "continued";
    return front;
  };

  /** Spreads each slide that is too full over new ones in front of it. @param {HTMLElement[]} slides */
  const flow = (slides) => {
    const spread = slides.map((slide) => {
      const fronts = [];
      for (let cut = slideBreaks.find(bodyOf(slide)); cut; cut = slideBreaks.find(bodyOf(slide))) {
        fronts.push(splitOff(slide, cut));
      }
      return { slide, fronts };
    });
    // All are put in at once, since each addition makes a browser style the whole deck anew.
    for (const { slide, fronts } of spread.filter(({ fronts }) => fronts.length > 0)) {
      for (const header of findAll(slide, ":scope > header")) {
        header.replaceWith(/** @type {Element} */ (fronts[0].firstElementChild));
        fronts[0].prepend(header); // it has the ids
      }
      slide.before(...fronts);
    }
  };

  /** Columns that would have to shrink much go one under another. @param {HTMLElement} columns */
  const isTooTall = (columns) => 0.75 * columns.offsetHeight > (columns.closest(".slide-body")?.clientHeight ?? 0);

  /** @param {Element} body */
  const isWordless = (body) =>
    body.hasChildNodes() &&
    [...body.children].every((block) => block.matches(".notes, .equation, .scroller, figure:not(.chart)"));

  /**
   * Makes reveal.js's fragments of what follows each pause.
   * @param {Element} block @param {number} shown the step that shows the block itself
   * @returns {number} the last step in it
   */
  const markSteps = (block, shown) => {
    let step = shown;
    for (const child of findAll(block, ":scope > :not(.notes)")) {
      if ("pause" in child.dataset) step++;
      if (step > shown) {
        child.classList.add("fragment");
        child.dataset.fragmentIndex = String(step);
      }
      if (child.querySelector("[data-pause]")) step = markSteps(child, step);
    }
    return step;
  };

  /** @param {HTMLElement} slide */
  const pace = (slide) => {
    // Turning to a slide is the step that shows its first block.
    let first = slide.matches(".continued") && bodyOf(slide).querySelector(":scope > :not(.notes)");
    for (; first; first = first.firstElementChild) first.removeAttribute("data-pause");
    if (slide.querySelector("[data-pause]")) markSteps(bodyOf(slide), -1);
  };

  const slides = () => findAll(document, ".slides > section");

  prepare(document.body);
  const pictures = /** @type {HTMLImageElement[]} */ (findAll(document, ".slide-body img"));
  for (const picture of pictures) picture.removeAttribute("loading");
  const arrived = Promise.allSettled(pictures.map((picture) => picture.decode()));
  await Promise.race([arrived, new Promise((resolve) => setTimeout(resolve, patience))]);
  await Reflect.get(globalThis, "diagramsDrawn");
  for (const { style } of findAll(document, ".mermaid > svg")) style.maxWidth = `calc(1.8 * ${style.maxWidth})`;
  document.body.getBoundingClientRect(); // a browser asks for fonts when it lays text out
  await document.fonts.ready;

  for (const slide of slides()) {
    for (const [i, block] of [...bodyOf(slide).children].filter(slideBreaks.isDrawn).entries())
      block.setAttribute("data-block", String(i));
  }
  slideFit.lower(findAll(document, ".slides > section > header"));
  for (const columns of findAll(document, ".slide-body .columns").filter(isTooTall)) columns.classList.add("stacked");
  for (const figure of findAll(document, ".slide-body > .chart:not(.interactive)")) spreadPanels(figure);
  slideFit.narrow(":not(.chart *)");
  flow(slides());
  const charts = findAll(document, ".slide-body > .chart");
  for (const figure of charts) settleChart(figure);
  flow(slides().filter((slide) => charts.some((figure) => slide.contains(figure))));
  slideFit.narrow("*");
  slideFit.display(slides().map(bodyOf).filter(isWordless));
  for (const body of slides().map(bodyOf).filter(slideFit.overflows)) slideFit.shrink(body);
  for (const slide of slides()) pace(slide);
  // The speaker's window has none of KaTeX's styles.
  for (const visual of findAll(document, ".notes .katex-html")) visual.remove();
  document.documentElement.classList.add("slides-made");
};

Object.assign(globalThis, { makeSlides });
