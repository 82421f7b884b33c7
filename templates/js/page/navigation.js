// The header, the menu and the outline. Like all of page/, which is published as one script, it only adds comfort.
{
  const root = document.documentElement;

  /**
   * @template {HTMLElement} [T=HTMLElement]
   * @param {string} selector
   */
  const all = (selector) => /** @type {T[]} */ ([...document.querySelectorAll(selector)]);

  /** @param {string} key @param {string} value */
  const remember = (key, value) => {
    try {
      localStorage.setItem(key, value);
    } catch {
      // Storage can be switched off; the choice then lasts for this page.
    }
  };

  const switchTheme = () => {
    for (const button of all(".theme-switch")) {
      button.hidden = false;
      button.addEventListener("click", () => {
        const dark = root.dataset.theme
          ? root.dataset.theme === "dark"
          : matchMedia("(prefers-color-scheme: dark)").matches;
        root.dataset.theme = dark ? "light" : "dark";
        remember("urok-theme", root.dataset.theme);
      });
    }
  };

  const openMenuAsDrawer = () => {
    const [button] = all(".menu-link");
    const [menu] = all(".menu");
    if (!button || !menu) return;
    /** @param {boolean} open */
    const show = (open) => {
      root.classList.toggle("menu-open", open);
      button.setAttribute("aria-expanded", String(open));
      const current = /** @type {HTMLElement | null} */ (
        menu.querySelector("[aria-current]") ?? menu.querySelector("a")
      );
      if (current) menu.scrollTop = current.offsetTop - menu.clientHeight / 2;
      if (open) current?.focus({ preventScroll: true });
    };
    button.setAttribute("role", "button");
    show(false);
    document.addEventListener("click", (event) => {
      if (button.contains(/** @type {Node} */ (event.target))) {
        event.preventDefault();
        show(!root.classList.contains("menu-open"));
      } else if (root.classList.contains("menu-open")) {
        show(false);
      }
    });
    document.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !root.classList.contains("menu-open")) return;
      show(false);
      button.focus();
    });
  };

  const openSearchOnSlash = () => {
    document.addEventListener("keydown", (event) => {
      // On a Russian layout the key that holds "/" types a full stop.
      const slash = event.key === "/" || (event.code === "Slash" && !event.shiftKey);
      const typing = /** @type {Element} */ (event.target).closest?.(
        "input:not([type=range], [type=checkbox]), textarea, select",
      );
      if (!slash || typing || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
      const field = all("input[name=q]").find((input) => input.offsetParent);
      const [link] = all(".search-link");
      if (!field && !link) return;
      event.preventDefault();
      if (field) field.focus({ preventScroll: true });
      else link.click();
    });
  };

  // Styles alone can unfold it only in the newest browsers.
  const unfoldOutlineInTheMargin = () => {
    const hasMargin = matchMedia("(min-width: 78rem)");
    const fit = () => document.querySelector(".outline")?.toggleAttribute("open", hasMargin.matches);
    hasMargin.addEventListener("change", fit);
    fit();
  };

  const rememberLanguage = () => {
    for (const link of all("a[data-language]")) {
      link.addEventListener("click", () => remember("urok-language", link.dataset.language ?? ""));
    }
  };

  switchTheme();
  openMenuAsDrawer();
  openSearchOnSlash();
  unfoldOutlineInTheMargin();
  rememberLanguage();
}
