// Keeps the answers that a reader has typed on their device, by the page's address, until they clear them.
// It runs before answer.js, which then judges what it has restored.
{
  const key = `urok-work:${location.pathname.replace(/index\.html$/, "")}`;
  const button = document.querySelector("button.clear-work");

  /** Each field by its exercise and its right answer, so that a changed exercise gets no work meant for the old one. */
  const fields = new Map();
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".answer input"))) {
    let name = `${input.closest(".callout")?.id ?? ""} ${input.closest(".answer")?.getAttribute("data-answer")}`;
    while (fields.has(name)) name += "+";
    fields.set(name, input);
  }

  /** @returns {Map<string, string>} */
  const load = () => {
    try {
      return new Map(JSON.parse(localStorage.getItem(key) ?? "[]"));
    } catch {
      return new Map(); // storage can be switched off
    }
  };

  /** @param {Map<string, string>} work */
  const store = (work) => {
    const kept = [...work].filter(([name, typed]) => fields.has(name) && typed !== "");
    button?.toggleAttribute("hidden", kept.length === 0);
    try {
      if (kept.length === 0) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(kept));
    } catch {
      // The work then lasts as long as the page.
    }
  };

  const saved = load();
  for (const [name, input] of fields) {
    input.value = saved.get(name) ?? input.value;
    // Another tab may have stored other answers of this page meanwhile.
    input.addEventListener("input", () => store(load().set(name, input.value)));
  }
  store(saved);

  button?.addEventListener("click", () => {
    for (const input of fields.values()) {
      input.value = "";
      input.dispatchEvent(new Event("input"));
    }
  });
}
