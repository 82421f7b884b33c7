// Lights a linked term wherever it stands. A tap, a click or Tab chooses one until the next choice, and a mouse that
// moves over another shows that one meanwhile.
{
  let [chosen, hovered] = ["", ""];
  let pointing = false;
  let mouse = "";

  /** @param {Event} event */
  const keyOf = ({ target }) => (target instanceof Element && target.closest("[data-k]")?.getAttribute("data-k")) || "";

  const light = () => {
    const key = hovered || chosen;
    for (const term of document.querySelectorAll("[data-k]")) {
      term.classList.toggle("lit", key !== "" && term.getAttribute("data-k") === key);
    }
    for (const panel of document.querySelectorAll(".panel")) {
      panel.classList.toggle("has-lit", panel.querySelector(".lit") !== null);
    }
  };

  /** @param {string} key */
  const hover = (key) => {
    if (key === hovered) return;
    hovered = key;
    light();
  };

  /** @param {Event} event */
  const choose = (event) => {
    [chosen, hovered] = [keyOf(event), ""];
    light();
  };

  document.addEventListener("pointermove", (event) => {
    // A page that scrolls under a resting mouse reports it at the same place.
    const place = `${event.clientX} ${event.clientY}`;
    if (event.pointerType !== "touch" && place !== mouse) hover(keyOf(event));
    mouse = place;
  });
  document.addEventListener("pointerout", () => hover(""));

  // A finger that scrolls gives no pointerup. A click would not do: iOS sends none from plain text.
  document.addEventListener("pointerup", (event) => {
    if (!(event.target instanceof Element && event.target.closest(".controls"))) choose(event);
  });

  // A tap on a term may also focus the box around it, which is no second choice.
  document.addEventListener("pointerdown", () => {
    pointing = true;
  });
  document.addEventListener("keydown", (event) => {
    pointing = false;
    if (event.key !== "Escape") return;
    chosen = hovered = "";
    light();
  });
  document.addEventListener("focusin", (event) => pointing || choose(event));

  // A widget draws its curves anew.
  for (const type of ["input", "click", "urok:patched"]) addEventListener(type, () => chosen && light());
}
