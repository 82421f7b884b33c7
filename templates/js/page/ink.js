// Keeps the colours that an author chose for white paper legible in the dark theme.
{
  /** @typedef {number[]} Colour red, green and blue, to 255 */

  /** The luminance of the dark theme's lightest ground. */
  const darkGround = 0.02;

  /** @param {string} computed @returns {Colour | undefined} unless it is mostly transparent */
  const solid = (computed) => {
    const [red, green, blue, alpha = 1] = computed.match(/[\d.]+/g)?.map(Number) ?? [];
    return computed.startsWith("rgb") && alpha > 0.5 ? [red, green, blue] : undefined;
  };

  /** Relative luminance, as WCAG defines it. @param {Colour} colour */
  const luminance = (colour) => {
    const [red, green, blue] = colour.map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };

  /** The colour with as little white added as makes it stand out. Black and dark grey meant plain text. @param {Colour} ink */
  const lightened = (ink) => {
    if (Math.max(...ink) - Math.min(...ink) < 24 && Math.max(...ink) < 80) return "var(--fg)";
    let mixed = ink;
    while ((luminance(mixed) + 0.05) / (darkGround + 0.05) < 5) mixed = mixed.map((c) => c + (255 - c) / 16);
    return `rgb(${mixed.map(Math.round)})`;
  };

  /** @type {WeakSet<Element>} */
  const seen = new WeakSet();

  const adapt = () => {
    const selector = "article :is(font[color], [bgcolor], [style*=color i], [style*=background i]):not(.panel *)";
    const painted = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)])
      .filter((element) => !seen.has(element))
      .map((element) => {
        seen.add(element);
        const { color, backgroundColor } = getComputedStyle(element);
        const own = element.style.color || element.getAttribute("color") || "";
        const fixed = own && !/var\(|currentcolor|inherit/i.test(own);
        const filled = element.style.backgroundColor || element.hasAttribute("bgcolor");
        return { element, ink: fixed && solid(color), ground: filled && solid(backgroundColor) };
      });

    for (const { element, ink, ground } of painted) {
      if (ground) {
        // KaTeX draws a \colorbox beside its text, not around it.
        const holder = element.matches(".katex-stretchy") ? element.closest(".vlist") : element;
        holder?.classList.add(luminance(ground) > 0.18 ? "on-light" : "on-dark");
        if (ink || holder === element) element.style.color = ink ? `rgb(${ink})` : "var(--fg)";
      } else if (ink && !element.closest(".on-dark")) {
        // KaTeX repeats the colour of a \boxed formula for its frame.
        if (element.style.borderColor === element.style.color) element.style.borderColor = "currentcolor";
        element.style.color = `var(--if-light, rgb(${ink})) var(--if-dark, ${lightened(ink)})`;
      }
    }
  };

  adapt();
  addEventListener("urok:patched", adapt);
}
