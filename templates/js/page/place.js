// Follows where the reader is: the outline marks that section, and each switch of language leads to it.
{
  /** @param {string} selector */
  const links = (selector) => /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(selector)]);

  /**
   * Which of some places is being read: the one that the address names while it is in view, else the last one begun.
   * @param {Iterable<string>} ids
   * @returns {string} "" above them all
   */
  const current = (ids) => {
    let last = { id: "", top: -Infinity };
    for (const id of ids) {
      const place = document.getElementById(id);
      if (!place?.offsetParent) continue;
      const { top } = place.getBoundingClientRect();
      if (place.matches(":target") && top >= 0 && top < innerHeight) return id;
      if (top < innerHeight / 4 && top > last.top) last = { id, top };
    }
    return last.id;
  };

  /** Side by side an id starts with its language, which a typed address may lack. */
  const completeAddress = () => {
    const [target] = ["", "ru:", "zh:"].flatMap((language) => {
      try {
        return document.getElementById(language + decodeURIComponent(location.hash.slice(1))) ?? [];
      } catch {
        return []; // the fragment has a stray %
      }
    });
    if (target && !target.matches(":target")) location.replace(`#${target.id}`);
  };
  if (document.querySelector(".side-by-side")) {
    completeAddress();
    addEventListener("hashchange", completeAddress);
  }

  const outline = new Map(links(".outline a").map((link) => [decodeURIComponent(link.hash.slice(1)), link]));
  const switches = links(".top a[data-language]").map((link) => ({
    link,
    /** @type {Map<string, string>} */
    counterparts: new Map(Object.entries(JSON.parse(link.dataset.sections ?? "{}"))),
  }));
  const query = /** @type {HTMLInputElement | null} */ (document.querySelector("#search input"));

  const update = () => {
    const here = current(outline.keys());
    for (const [id, link] of outline) link.classList.toggle("here", id === here);
    for (const { link, counterparts } of switches) {
      link.hash = encodeURIComponent(counterparts.get(current(counterparts.keys())) ?? "").replace(/%3A/g, ":");
      if (query) link.search = query.value.trim() && String(new URLSearchParams({ q: query.value.trim() }));
    }
  };

  let frame = 0;
  const schedule = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(update);
  };
  addEventListener("scroll", schedule, { passive: true });
  addEventListener("hashchange", update);
  addEventListener("load", update);
  query?.addEventListener("input", update);
  for (const { link } of switches) link.addEventListener("click", update);
  update();
}
