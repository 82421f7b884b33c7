// What has to happen before the first paint: the chosen theme, and redirects.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);

  /** @param {string} key */
  const recall = (key) => {
    try {
      return localStorage.getItem(key);
    } catch {
      return null; // storage can be switched off
    }
  };

  document.documentElement.classList.add("scripted");
  const theme = recall("urok-theme");
  if (theme) document.documentElement.dataset.theme = theme;

  /** On disk a folder opens as a list of files. @param {string} address */
  const pageAt = (address) => (location.protocol === "file:" ? address.replace(/\/$/, "/index.html") : address);

  // Unlike the page's own refresh, this keeps the section that the reader asked for.
  if (script.dataset.redirect) location.replace(pageAt(script.dataset.redirect) + location.search + location.hash);

  const language = recall("urok-language");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if ("chooser" in script.dataset && /^(ru|zh|ru-zh)$/.test(language ?? "") && arrival?.type !== "back_forward") {
    location.replace(pageAt(`${language}/`));
  }
}
