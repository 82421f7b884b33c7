// The search page. It loads the index and searcher.js on the first search.
/** @import {Piece, Result, Searcher} from "./searcher.js" */
(() => {
  // About a screenful: laying hits out takes longer than finding them.
  const HITS_AT_ONCE = 8;
  const URL_DELAY_MS = 300;
  const form = document.getElementById("search");
  const input = form?.querySelector("input");
  const status = document.getElementById("search-status");
  const list = document.getElementById("results");
  if (!form || !input || !status || !list) return;
  const {
    index = "",
    engine = "",
    stemmer = "",
    root = "",
    none = "",
    count = "",
    loading = "",
    failed = "",
  } = form.dataset;

  /** @type {Promise<Searcher> | undefined} */
  let searcher;
  /** @type {string | undefined} */
  let shownQuery;
  let showMore = () => {};
  let urlTimer = 0;

  const load = async () => {
    status.textContent = loading;
    /** @param {string} address */
    const module = (address) => import(new URL(address, location.href).href);
    const [response, { Searcher }, russian] = await Promise.all([fetch(index), module(engine), module(stemmer)]);
    return new Searcher(await response.json(), russian.stemmer);
  };

  /** @type {(tag: string, pieces: Piece[]) => HTMLElement} */
  const element = (tag, pieces) => {
    const node = document.createElement(tag);
    node.append(...pieces.map(({ text, marked }) => (marked ? element("mark", [{ text, marked: false }]) : text)));
    return node;
  };

  /** @param {Result} result */
  const listItem = (result) => {
    const link = element("a", result.title);
    link.setAttribute("href", root + result.url);
    if (result.lesson) link.prepend(element("small", [{ text: `${result.lesson} `, marked: false }]));
    const item = document.createElement("li");
    item.append(link, element("p", result.snippet));
    // A site also lists the lessons that only the other language has.
    const [han, cyrillic] = [/\p{Script=Han}/gu, /\p{Script=Cyrillic}/gu].map(
      (letters) => item.textContent?.match(letters)?.length ?? 0,
    );
    if (han !== cyrillic) item.lang = han > cyrillic ? "zh-Hans" : "ru";
    return item;
  };

  const lastHitWatcher = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && showMore(),
    { rootMargin: "600px" },
  );

  /** @param {Searcher} ready @param {string} query */
  const show = (ready, query) => {
    const hits = ready.search(query);
    status.textContent = hits.length ? count.replaceAll("{0}", String(hits.length)) : none;
    list.replaceChildren();
    showMore = () => {
      lastHitWatcher.disconnect();
      list.append(...hits.splice(0, HITS_AT_ONCE).map((hit) => listItem(ready.present(hit))));
      if (hits.length && list.lastElementChild) lastHitWatcher.observe(list.lastElementChild);
    };
    showMore();
  };

  const saveQuery = () => {
    const url = new URL(location.href);
    url.search = shownQuery ? new URLSearchParams({ q: shownQuery }).toString() : "";
    history.replaceState(null, "", url);
  };

  const update = async () => {
    const query = input.value.trim();
    if (query === shownQuery) return;
    shownQuery = query;
    // Safari refuses to change the URL at the rate of a held key.
    clearTimeout(urlTimer);
    urlTimer = setTimeout(saveQuery, URL_DELAY_MS);
    if (!query) {
      lastHitWatcher.disconnect();
      list.replaceChildren();
      status.textContent = "";
      return;
    }
    try {
      searcher ??= load();
      const ready = await searcher;
      if (query === shownQuery) show(ready, query);
    } catch {
      searcher = shownQuery = undefined;
      clearTimeout(urlTimer);
      status.textContent = failed;
    }
  };

  /** @param {KeyboardEvent} event */
  const moveFocus = (event) => {
    // An input method takes the arrows for its candidates; Safari marks its keys only by the code 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (composing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    /** @type {HTMLElement[]} */
    const stops = [input, ...list.querySelectorAll("a")];
    const next = step ? stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step] : undefined;
    if (!next) return;
    event.preventDefault();
    next.focus();
  };

  input.addEventListener("input", (event) => {
    // Pinyin being composed is no query yet. Android's keyboards compose Russian words too, and those are.
    const spelling = event instanceof InputEvent && event.isComposing && !/\p{Script=Cyrillic}/u.test(event.data ?? "");
    if (!spelling) update();
  });
  input.addEventListener("compositionend", update);
  input.addEventListener("keydown", moveFocus);
  list.addEventListener("keydown", moveFocus);
  list.addEventListener("click", saveQuery);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    update();
  });

  input.value = new URLSearchParams(location.search).get("q") ?? input.value;
  if (!input.value) input.focus();
  update();
})();
