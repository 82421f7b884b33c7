// A sweep's sliders flip through frames that were all computed and drawn at build time. The page carries those that
// print shows. The others come in scripts, since a page that is opened from disk may run a script but fetch nothing.
// Only classes that the styles heed on screen are set, so print keeps the small panels and their table.
for (const controls of document.querySelectorAll("[data-sweep]")) {
  const figure = controls.closest("figure");
  const box = figure?.querySelector(".swept");
  if (!figure || !box || !(controls instanceof HTMLElement)) continue;
  const { sweep: address, version, perFile } = controls.dataset;
  const sliders = [...controls.querySelectorAll("input")];
  const failure = controls.querySelector("[data-failure]");

  /** @type {Map<number, Element>} */
  const frames = new Map();
  /** @type {Map<number, DocumentFragment>} */
  const tables = new Map();
  /** @param {ParentNode} parent */
  const collect = (parent) => {
    for (const part of parent.querySelectorAll("[data-frame]")) {
      const index = Number(part.getAttribute("data-frame"));
      if (part instanceof HTMLTemplateElement) tables.set(index, part.content);
      else frames.set(index, part);
    }
  };
  collect(figure);

  // From here on, data-value names the numbers of the frame on show.
  const values = document.createElement("div");
  values.className = "values one-frame";
  for (const cell of figure.querySelectorAll("[data-value]")) cell.removeAttribute("data-value");
  figure.querySelector(".all-frames")?.before(values);

  /** The frame that the sliders ask for. The last of them runs fastest. */
  const wanted = () => sliders.reduce((index, slider) => index * (Number(slider.max) + 1) + slider.valueAsNumber, 0);
  /** Where the sliders stood for the frame on show. */
  let shown = sliders.map((slider) => slider.value);

  /** @param {Element} frame */
  const show = (frame) => {
    const last = box.querySelector(".current");
    last?.classList.remove("current");
    if (!last?.matches(".sample")) last?.remove();
    if (frame.parentNode !== box) box.append(frame);
    frame.classList.add("current");
    values.replaceChildren(tables.get(wanted())?.cloneNode(true) ?? "");
    frame.querySelectorAll(".frame-heading > span").forEach(({ textContent }, i) => {
      sliders[i].setAttribute("aria-valuetext", `${textContent}`);
      sliders[i].nextElementSibling?.replaceChildren(`${textContent}`);
    });
    shown = sliders.map((slider) => slider.value);
    figure.classList.toggle("moved", wanted() > 0);
  };

  /** @type {Set<number>} */
  const loading = new Set();
  const wantedFile = () => Math.floor(wanted() / Number(perFile));

  /** @param {number} file */
  const load = (file) => {
    if (loading.has(file)) return;
    loading.add(file);
    const script = document.createElement("script");
    script.addEventListener("frames", (event) => {
      const parsed = document.createElement("template");
      parsed.innerHTML = /** @type {CustomEvent<string>} */ (event).detail;
      collect(parsed.content);
    });
    script.onload = script.onerror = () => {
      script.remove();
      loading.delete(file);
      const failed = wantedFile() === file && !frames.has(wanted());
      if (failed) for (const [i, slider] of sliders.entries()) slider.value = shown[i];
      update();
      if (failed) failure?.replaceChildren(`${failure.getAttribute("data-failure")}`);
    };
    script.src = `${address}.frames-${file}.js?${version}`;
    document.head.append(script);
  };

  // Until its frame comes, a slider keeps the heading of the frame on show, so no number stands under a wrong one.
  const update = () => {
    const frame = frames.get(wanted());
    figure.setAttribute("aria-busy", `${!frame}`);
    failure?.replaceChildren();
    if (frame) show(frame);
    else load(wantedFile());
  };
  controls.addEventListener("input", update);
  figure.classList.add("sliding");
  controls.hidden = false;
  update();
}
