// A sweep's slider flips through frames that were all computed and drawn at build time.
// It only sets classes that the styles heed on screen, so print keeps the small panels and the table of all.
for (const controls of document.querySelectorAll("[data-sweep]")) {
  const figure = controls.closest("figure");
  const slider = controls.querySelector("input");
  if (!figure || !slider) continue;
  const frames = [...figure.querySelectorAll(".frame")];
  const tables = figure.querySelectorAll("template");

  // From here on, data-value names the numbers of the frame on show.
  const values = document.createElement("div");
  values.className = "values one-frame";
  for (const cell of figure.querySelectorAll("[data-value]")) cell.removeAttribute("data-value");
  figure.querySelector(".all-frames")?.before(values);

  const show = () => {
    const chosen = slider.valueAsNumber;
    const heading = frames[chosen].querySelector(".frame-heading")?.textContent ?? "";
    frames.forEach((frame, i) => {
      frame.classList.toggle("current", i === chosen);
    });
    if (tables.length > 0) values.replaceChildren(tables[chosen].content.cloneNode(true));
    slider.setAttribute("aria-valuetext", heading);
    slider.nextElementSibling?.replaceChildren(heading);
    figure.classList.toggle("moved", chosen > 0);
  };
  slider.addEventListener("input", show);
  figure.classList.add("sliding");
  controls.removeAttribute("hidden");
  show();
}
