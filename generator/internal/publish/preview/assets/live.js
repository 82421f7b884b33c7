// Keeps the page in step with the course: each event from the server makes it fetch itself.
import { patch } from "./patch.js";

const placeKey = "urok-preview-place";
const retryDelay = 500;

/** @param {Document} page */
const versionOf = (page) => page.querySelector("script[data-version]")?.getAttribute("data-version");
/** @param {Document} page */
const problemsOf = (page) => page.getElementById("urok:problems");
const folds = () => [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("main details"))];

const reloadInPlace = () => {
  sessionStorage.setItem(
    placeKey,
    JSON.stringify({ url: location.href, top: scrollY, open: folds().map((fold) => fold.open) }),
  );
  history.scrollRestoration = "manual"; // the browser would keep the block after a mended figure in place
  location.reload();
};

const restorePlace = () => {
  /** @type {{url: string, top: number, open: boolean[]} | null} */
  const place = JSON.parse(sessionStorage.getItem(placeKey) ?? "null");
  sessionStorage.removeItem(placeKey);
  if (place?.url !== location.href) return;
  addEventListener("load", () => setTimeout(() => Object.assign(history, { scrollRestoration: "auto" })));
  for (const [i, fold] of folds().entries()) fold.open = place.open[i] ?? fold.open;
  scrollTo({ top: place.top, behavior: "instant" });
};

/** Scrolls each long line of source to its caret. */
const revealCarets = () => {
  for (const indent of document.querySelectorAll(".urok-indent")) {
    const source = indent.parentElement;
    if (source) source.scrollLeft = indent.getBoundingClientRect().width - source.clientWidth / 2;
  }
};

/**
 * Notes where the blocks down to the first one in view are. The browser's own anchoring would hold on to a later one
 * if that is replaced, and so push a figure that takes the place of its error out of the window.
 * @returns {() => void} puts the last of them that is still there back in its place
 */
const holdPlace = () => {
  const tops = [...document.querySelectorAll("article > *")].map((block) => ({
    block,
    box: block.getBoundingClientRect(),
  }));
  const above = tops.slice(0, tops.findIndex(({ box }) => box.bottom > 0) + 1).reverse();
  const top = scrollY;
  return () => {
    const kept = above.find(({ block }) => block.isConnected);
    const shift = kept ? kept.block.getBoundingClientRect().top - kept.box.top : top - scrollY;
    scrollTo({ top: top === 0 ? 0 : scrollY + shift, behavior: "instant" });
    // What took the place of a tall block may be wholly above the window.
    const replacement = kept !== above[0] ? kept?.block.nextElementSibling : null;
    if (replacement && replacement.getBoundingClientRect().bottom <= 0) replacement.scrollIntoView();
  };
};

let version = versionOf(document);
/** @type {HTMLElement | null} Why the page on show could not be made again. */
let failure = null;
let fetching = new AbortController();

/** @param {Document} page @param {boolean} failed */
const show = (page, failed) => {
  failure?.remove();
  failure = failed ? problemsOf(page) : null;
  const problems = problemsOf(document);
  if (problems) problems.hidden = failed;
  const returnToPlace = holdPlace();
  if (failure) document.body.append(failure);
  else if (patch(page)) returnToPlace();
  else reloadInPlace();
  revealCarets();
};

const refresh = async () => {
  fetching.abort();
  fetching = new AbortController();
  const request = {
    cache: /** @type {const} */ ("no-store"),
    signal: fetching.signal,
    headers: { "If-None-Match": `"${version}"` },
  };
  const answer = await fetch(location.href, request)
    .then(async (response) => ({ status: response.status, html: await response.text() }))
    .catch(() => null); // overtaken, or the server is gone: either way another event will come
  if (!answer || answer.status === 304) return;
  const page = new DOMParser().parseFromString(answer.html, "text/html");
  if (versionOf(page) === version) return;
  version = versionOf(page);
  show(page, answer.status === 500);
};

const offline = Object.assign(document.createElement("p"), {
  className: "urok-offline",
  lang: "en",
  role: "status",
  textContent: "The preview has stopped. Waiting for urok serve…",
});
let edition = "";

/** @param {string} news the server's edition, or "" while it is away */
const hear = (news) => {
  if (news) offline.remove();
  else if (!offline.isConnected) document.body.append(offline);
  if (news && news !== edition) refresh();
  edition = news;
};

// A browser opens only six connections to a host, so one tab listens for all. Locks exist only on localhost and
// HTTPS; elsewhere, as on a phone, the tab in view listens.
const otherTabs = "locks" in navigator ? new BroadcastChannel("urok-preview") : null;
otherTabs?.addEventListener("message", (event) => hear(event.data));

/** @returns {Promise<void>} settled when the connection is lost */
const listen = () =>
  new Promise((resolve) => {
    const events = new EventSource("/.urok/events");
    let connected = false;
    /** @param {string} news */
    const tell = (news) => {
      hear(news);
      otherTabs?.postMessage(news);
    };
    events.onmessage = (event) => {
      connected = true;
      tell(event.data);
    };
    events.onerror = () => {
      events.close();
      if (!connected) tell(""); // leaving the page breaks a connection too
      setTimeout(resolve, retryDelay);
    };
    if (otherTabs) return;
    document.onvisibilitychange = () => {
      events.close();
      if (!document.hidden) resolve();
    };
  });

const stayConnected = async () => {
  for (;;) await (navigator.locks?.request("urok-preview", listen) ?? listen());
};

restorePlace();
revealCarets();
document.addEventListener("toggle", revealCarets, true);
refresh(); // the course may have changed since this page was made
addEventListener("pageshow", (event) => event.persisted && refresh());
stayConnected();
