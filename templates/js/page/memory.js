// Keeps a reader's sliders and open solutions over a reload, and over Back where the browser drops the page.
// It runs before the widgets' scripts, which then start from what it has restored.
{
  /** @typedef {HTMLInputElement | HTMLDetailsElement} Control */

  const key = `urok-state:${location.pathname}`;

  /** @param {Control} control */
  const isSwitch = (control) => control.matches("[type=checkbox]");

  /** @param {Control} control */
  const stateOf = (control) => {
    if (control instanceof HTMLDetailsElement) return control.open;
    return isSwitch(control) ? control.checked : control.value;
  };

  /** @type {WeakMap<Control, string | boolean>} */
  const initial = new WeakMap();

  /** Names each control by what it asks and how it starts, so that a lesson's next edition gets no state meant for another. */
  const controls = () => {
    /** @type {Map<string, Control>} */
    const named = new Map();
    const all = /** @type {NodeListOf<Control>} */ (
      document.querySelectorAll("article :is(input:enabled:not(.answer *), details)")
    );
    for (const control of all) {
      if (!initial.has(control)) initial.set(control, stateOf(control));
      const siblings = [...(control.closest(".controls")?.querySelectorAll("input") ?? [])];
      let name = JSON.stringify([
        control.closest("figure")?.id,
        control.getAttribute("name"),
        control.getAttribute("max"),
        siblings.map((input) => [input.defaultValue, input.defaultChecked]),
        control.querySelector("summary")?.textContent,
      ]);
      while (named.has(name)) name += "+";
      named.set(name, control);
    }
    return named;
  };

  const save = () => {
    const changed = [...controls()].filter(([, control]) => stateOf(control) !== initial.get(control));
    try {
      if (changed.length === 0) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, JSON.stringify(changed.map(([name, control]) => [name, stateOf(control)])));
    } catch {
      // Storage can be switched off.
    }
  };

  /** @returns {Map<string, string | boolean>} */
  const saved = () => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    try {
      // A reader who follows a link here expects the figures that the prose describes.
      return new Map(arrival?.type === "navigate" ? [] : JSON.parse(sessionStorage.getItem(key) ?? "[]"));
    } catch {
      return new Map();
    }
  };

  const states = saved();
  for (const [name, control] of controls()) {
    const property = control instanceof HTMLDetailsElement ? "open" : isSwitch(control) ? "checked" : "value";
    if (states.has(name)) Reflect.set(control, property, states.get(name));
  }
  // A phone may end a page in the background without any pagehide.
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("urok:patched", controls);
}
