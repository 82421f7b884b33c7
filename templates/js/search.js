// The search page. It loads the index and the modules that search it on the first search.
/** @import {Index, Searcher} from "./searcher.js" */
/** @import {Piece, Result} from "./search_snippets.js" */
(() => {
  /**
   * @typedef {{index: Index, modules: string[]}} Parts The modules are the addresses of the searcher, its snippets and its stemmer.
   * @typedef {{searcher: Searcher, present: typeof import("./search_snippets.js").present}} Engine
   * @typedef {{query: string, shown: number, scroll: number, chosen: number}} Place Where the reader is in the list.
   */

  // About a screenful: laying hits out takes longer than finding them.
  const HITS_AT_ONCE = 8;
  const SAVE_DELAY_MS = 300;
  const form = document.getElementById("search");
  const input = form?.querySelector("input");
  const status = document.getElementById("search-status");
  const list = document.getElementById("results");
  if (!form || !input || !status || !list) return;
  const { index = "", engine = "", snippets = "", stemmer = "", offline = "./offline.js", root = "" } = form.dataset;
  const { none = "", count = "", loading = "", failed = "" } = form.dataset;
  const onDisk = location.protocol === "file:";

  /** @type {Promise<Engine> | undefined} */
  let loaded;
  /** @type {string | undefined} */
  let shownQuery;
  /** @type {(howMany?: number) => void} */
  let showMore = () => {};
  let saveTimer = 0;
  let chosen = -1;

  /** A page on disk may neither fetch nor import a file, so a plain script brings it all. @returns {Promise<Parts>} */
  const readOfflineScript = async () => {
    const script = Object.assign(document.createElement("script"), { src: offline, charset: "utf-8" });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    /** @type {{index: Index, sources: string[]}} */
    const { index, sources } = Reflect.get(window, "urokSearch");
    return {
      index,
      modules: sources.map((source) => `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`),
    };
  };

  /** @returns {Promise<Engine>} */
  const load = async () => {
    status.textContent = loading;
    const parts = onDisk
      ? await readOfflineScript()
      : { index: fetch(index).then((response) => response.json()), modules: [engine, snippets, stemmer] };
    const modules = parts.modules.map((address) => import(new URL(address, location.href).href));
    const [data, { Searcher }, { present }, russian] = await Promise.all([parts.index, ...modules]);
    return { searcher: new Searcher(data, russian.stemmer), present };
  };

  /** A Russian dash never starts a line. @param {string} text */
  const glueDashes = (text) => text.replaceAll(" —", "\u00a0—");

  /** @type {(tag: string, pieces: Piece[]) => HTMLElement} */
  const element = (tag, pieces) => {
    const node = document.createElement(tag);
    node.append(
      ...pieces.map(({ text, marked }) => (marked ? element("mark", [{ text, marked: false }]) : glueDashes(text))),
    );
    return node;
  };

  /** A hit's address tells page/match.js what to mark, and which match to open at. @param {Result} result */
  const addressOf = ({ url, marks, near }) => {
    const [page, ...fragment] = url.split("#");
    const query = new URLSearchParams([...marks.map((mark) => ["mark", mark]), ...(near ? [["near", near]] : [])]);
    return [`${root}${page}${onDisk ? "index.html" : ""}?${query}`, ...fragment].join("#");
  };

  /** @param {Result} result */
  const listItem = (result) => {
    const link = element("a", result.title);
    link.setAttribute("href", addressOf(result));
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

  /** @param {Engine} engine @param {string} query */
  const show = ({ searcher, present }, query) => {
    const hits = searcher.search(query);
    status.textContent = hits.length ? count.replaceAll("{0}", String(hits.length)) : none;
    list.replaceChildren();
    chosen = -1;
    showMore = (howMany = HITS_AT_ONCE) => {
      lastHitWatcher.disconnect();
      list.append(...hits.splice(0, howMany).map((hit) => listItem(present(searcher.index, hit))));
      if (hits.length && list.lastElementChild) lastHitWatcher.observe(list.lastElementChild);
    };
    showMore();
  };

  /** Keeps the query in the address, and the place in the history: the list is gone when the browser restores a scroll. */
  const save = () => {
    clearTimeout(saveTimer);
    const url = new URL(location.href);
    url.search = shownQuery ? new URLSearchParams({ q: shownQuery }).toString() : "";
    /** @type {Place} */
    const place = { query: shownQuery ?? "", shown: list.children.length, scroll: scrollY, chosen };
    history.replaceState(place, "", url);
  };

  // Safari refuses to change the history at the rate of a held key.
  const saveSoon = () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, SAVE_DELAY_MS);
  };

  /** @param {Place} place */
  const returnTo = (place) => {
    showMore(place.shown - list.children.length);
    chosen = place.chosen;
    list.querySelectorAll("a")[chosen]?.focus({ preventScroll: true });
    scrollTo({ top: place.scroll, behavior: "instant" });
  };

  /** @param {Place | null} [place] where the reader left this page */
  const update = async (place) => {
    const query = input.value.trim();
    if (query === shownQuery) return;
    shownQuery = query;
    if (!query) {
      lastHitWatcher.disconnect();
      list.replaceChildren();
      status.textContent = "";
      saveSoon();
      return;
    }
    try {
      loaded ??= load();
      const ready = await loaded;
      if (query !== shownQuery) return;
      show(ready, query);
      if (place?.query === query) returnTo(place);
      saveSoon();
    } catch {
      loaded = shownQuery = undefined;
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
  input.addEventListener("compositionend", () => update());
  input.addEventListener("keydown", moveFocus);
  list.addEventListener("keydown", moveFocus);
  list.addEventListener("click", ({ target }) => {
    chosen = [...list.children].findIndex((item) => target instanceof Node && item.contains(target));
    save();
  });
  addEventListener("scroll", () => list.children.length && saveSoon(), { passive: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    update();
  });

  input.value = new URLSearchParams(location.search).get("q") ?? input.value;
  if (!input.value) input.focus();
  update(history.state);
})();
