// Sizes what cannot be spread over slides: wide formulas and tables, charts, and any block too big for a slide.

// biome-ignore lint/correctness/noUnusedVariables: flow.js uses it
const slideFit = (() => {
  /** The invisible boxes of a formula may reach this far into a slide's margin, in pixels. */
  const slack = 12;
  /** The widths of a chart's panel. At the least of them its labels are two thirds as high as the text. */
  const panel = { most: 760, least: 480, last: 300 };

  /** KaTeX's own boxes overhang by a pixel or two. @param {Element} box */
  const isWide = (box) => box.scrollWidth > box.clientWidth + 3;

  /** @param {Element} body */
  const overflows = (body) => body.scrollHeight > body.clientHeight + slack || isWide(body);

  /** @param {Element} body */
  const fits = (body) => !overflows(body) && !findAll(body, ".scroller").some(isWide);

  /**
   * The greatest value that passes a test, to a 64th of the range, or else the least. It is the last one tried.
   * @param {number} least @param {number} most @param {(value: number) => boolean} passes
   */
  const greatest = (least, most, passes) => {
    if (passes(most)) return most;
    let [low, high] = [least, most];
    for (let i = 0; i < 6; i++) {
      const middle = (low + high) / 2;
      if (passes(middle)) low = middle;
      else high = middle;
    }
    passes(low);
    return low;
  };

  /** Sets in smaller type what would scroll sideways on a page. @param {string} which selects among such boxes */
  const narrow = (which) => {
    let boxes = findAll(document, ".katex-display, .wide-formula, .scroller").filter((box) => box.matches(which));
    for (let pass = 0; pass < 4 && boxes.length > 0; pass++) {
      boxes = boxes.filter(isWide);
      // All is measured before anything changes, since each change costs a layout.
      const sizes = boxes.map(
        (box) => (Number.parseFloat(getComputedStyle(box).fontSize) * box.clientWidth) / box.scrollWidth,
      );
      for (const [i, box] of boxes.entries()) box.style.fontSize = `${0.98 * sizes[i]}px`;
    }
  };

  /** Keeps a long heading to a third of a slide, or a title to two thirds. @param {HTMLElement[]} headers */
  const lower = (headers) => {
    /** @param {HTMLElement} header */
    const isLow = (header) => header.offsetHeight <= (header.matches(":is(.title-slide, .divider) > *") ? 480 : 240);
    for (const header of headers.filter((header) => !isLow(header))) {
      const heading = /** @type {HTMLElement} */ (header.lastElementChild);
      greatest(8, 64, (size) => {
        heading.style.fontSize = `${size}px`;
        return isLow(header);
      });
    }
  };

  /** Scales a slide's body down until it holds all that is in it. @param {HTMLElement} body */
  const shrink = (body) => {
    if (!body.offsetParent) return; // reveal.js hides the slides that are far away
    body.style.cssText = "";
    if (!overflows(body)) return;
    const { clientWidth: width, clientHeight: height, scrollWidth, scrollHeight } = body;
    greatest(0.9 * Math.min(width / scrollWidth, height / scrollHeight), 1, (scale) => {
      body.style.cssText = `flex: none; width: ${width / scale}px; height: ${height / scale}px;
        margin: 0 ${width - width / scale}px ${height - height / scale}px 0; transform: scale(${scale})`;
      return !overflows(body);
    });
  };

  /**
   * Makes a chart's plots as wide as its slide allows. Their height follows their width, so a few steps find it.
   * @param {HTMLElement} figure @param {HTMLElement} plots
   * @returns {number} the width of one, or 0 if the chart does not fit
   */
  const widen = (figure, plots) => {
    const body = /** @type {HTMLElement} */ (figure.parentElement);
    const shown = findAll(plots.querySelector(".current") ?? plots, ".panel");
    const most = Math.min(shown.length * panel.most, body.clientWidth);
    let width = most;
    for (let step = 0; step < 4; step++) {
      plots.style.width = `${width}px`;
      const tallest = Math.max(1, ...shown.map((svg) => svg.getBoundingClientRect().height));
      const tooHigh = figure.getBoundingClientRect().bottom - body.getBoundingClientRect().bottom;
      const tooWide = Math.max(
        ...[body, ...findAll(figure, ".scroller")].map((box) => box.scrollWidth - box.clientWidth),
      );
      if (tooHigh <= slack && tooWide <= 3) return width / shown.length;
      if (width <= shown.length * panel.last) break;
      width = Math.max(Math.min(width * (1 - tooHigh / tallest), width - tooWide), shown.length * panel.last);
    }
    return 0;
  };

  /**
   * Puts a chart's numbers under it or beside it, whichever leaves it larger.
   * @param {HTMLElement} figure
   * @returns {boolean} whether it can then be read from afar
   */
  const arrange = (figure) => {
    const [plots] = findAll(figure, ".frames");
    if (!plots) return true;
    /** @param {boolean} beside */
    const widest = (beside) => {
      figure.classList.toggle("beside", beside);
      return widen(figure, plots);
    };
    const under = widest(false);
    const mayGoBeside = figure.querySelector(".values") && !figure.querySelector(".paired");
    const beside = mayGoBeside && under < panel.most ? widest(true) : 0;
    if (beside <= under && figure.matches(".beside")) widest(false);
    return Math.max(beside, under) >= panel.least;
  };

  /**
   * Centres the bodies that hold no words, and enlarges those that stay whole so.
   * @param {HTMLElement[]} bodies
   */
  const display = (bodies) => {
    /** @param {HTMLElement} body */
    const height = (body) => [...body.children].reduce((sum, block) => sum + block.clientHeight, 0);
    const heights = bodies.map(height);
    for (const body of bodies) body.classList.add("wordless", "enlarged");
    const cramped = bodies.filter(
      (body, i) => !fits(body) || findAll(body, ".katex-display").some(isWide) || height(body) > 1.33 * heights[i],
    );
    for (const body of cramped) body.classList.remove("enlarged");
  };

  return { display, lower, overflows, narrow, shrink, arrange };
})();
