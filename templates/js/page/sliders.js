// Lets a finger that starts on a slider scroll the page. A browser moves the slider at the first touch, before it
// knows the gesture, so that move is held back until the finger lifts or goes sideways.
{
  /** How far a finger goes, in pixels, before its direction counts. */
  const slop = 6;
  /** @type {{slider: HTMLInputElement, x: number, y: number, before: string, wanted: string, scrolling: boolean} | null} */
  let held = null;

  const release = () => {
    if (!held) return;
    const { slider, before, wanted, scrolling } = held;
    held = null;
    if (scrolling || wanted === before) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  const early = { capture: true, passive: true };
  /** @param {TouchEvent} event */
  const start = ({ target: slider, touches: [{ clientX: x, clientY: y }] }) => {
    if (!(slider instanceof HTMLInputElement) || slider.type !== "range") return;
    held = { slider, x, y, before: slider.value, wanted: slider.value, scrolling: false };
  };
  /** @param {TouchEvent} event */
  const move = ({ touches: [{ clientX, clientY }] }) => {
    if (!held || held.scrolling) return;
    const [across, along] = [Math.abs(clientX - held.x), Math.abs(clientY - held.y)];
    if (Math.max(across, along) < slop) return;
    if (across > along) release();
    else held.scrolling = true;
  };
  const cancel = () => {
    held = null;
  };
  /** @param {Event} event */
  const holdBack = (event) => {
    if (held?.slider !== event.target) return;
    held.wanted = held.slider.value;
    held.slider.value = held.before;
    event.stopPropagation();
  };

  document.addEventListener("touchstart", start, early);
  document.addEventListener("touchmove", move, early);
  document.addEventListener("touchend", release, early);
  document.addEventListener("touchcancel", cancel, early);
  document.addEventListener("input", holdBack, early);
}
