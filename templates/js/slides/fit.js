// Sizes what cannot be spread over slides: wide formulas and tables, charts, and any block too big for a slide.

// biome-ignore lint/correctness/noUnusedVariables: flow.js uses it
const slideFit = (() => {
  /** The invisible boxes of a formula may reach this far into a slide's margin, in pixels. */
  const slack = 12;
  /** The widths of a chart's panel. At the least of them its labels are two thirds as high as the text. */
  const panel = { most: 760, least: 480, last: 300 };

  /** @param {ParentNode} root @param {string} selector */
  const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

  /** KaTeX's own boxes overhang by a pixel or two. @param {Element} box */
  const isWide = (box) => box.scrollWidth > box.clientWidth + 3;

  /** @param {Element} body */
  const overflows = (body) => body.scrollHeight > body.clientHeight + slack || isWide(body);

  /** @param {Element} body */
  const fits = (body) => !overflows(body) && !all(body, ".scroller").some(isWide);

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
    let boxes = all(document, ".katex-display, .wide-formula, .scroller").filter((box) => box.matches(which));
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
   * Puts a chart's numbers under it or beside it, whichever leaves it larger.
   * @param {HTMLElement} figure
   * @returns {boolean} whether it can then be read from afar
   */
  const arrange = (figure) => {
    const body = /** @type {HTMLElement} */ (figure.parentElement);
    const chart = () => figure.querySelector(".current .panel") ?? figure.querySelector(".panel");
    /** @param {boolean} beside */
    const widest = (beside) => {
      figure.classList.toggle("beside", beside);
      greatest(panel.last, panel.most, (width) => {
        figure.style.setProperty("--panel", `${width}px`);
        return fits(body);
      });
      return fits(body) ? (chart()?.clientWidth ?? 0) : -body.scrollHeight * body.scrollWidth;
    };
    const beside = figure.querySelector(".values") ? widest(true) : Number.NEGATIVE_INFINITY;
    const under = widest(false);
    return (beside > under ? widest(true) : under) >= panel.least;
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
      (body, i) => !fits(body) || all(body, ".katex-display").some(isWide) || height(body) > 1.33 * heights[i],
    );
    for (const body of cramped) body.classList.remove("enlarged");
  };

  return { display, lower, overflows, narrow, shrink, arrange };
})();
