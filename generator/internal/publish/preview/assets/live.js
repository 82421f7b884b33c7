// Keeps the page in step with the course: each event from the server makes it fetch itself.
import { patch } from "./patch.js";
import { loadInPlace, notePlace, restorePlace, returnToPlace } from "./place.js";

const retryDelay = 500;

/** @param {Document} page */
const versionOf = (page) => page.querySelector("script[data-version]")?.getAttribute("data-version");
/** @param {Document} page */
const problemsOf = (page) => page.getElementById("urok:problems");

/** Scrolls each long line of source to its caret. */
const revealCarets = () => {
  for (const indent of document.querySelectorAll(".urok-indent")) {
    const source = indent.parentElement;
    if (source) source.scrollLeft = indent.getBoundingClientRect().width - source.clientWidth / 2;
  }
};

const lesson = document.querySelector("script[data-lesson]")?.getAttribute("data-lesson") ?? "";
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
  notePlace();
  if (failure) document.body.append(failure);
  else if (patch(page)) returnToPlace();
  else loadInPlace(location.href);
  revealCarets();
};

const refresh = async () => {
  fetching.abort();
  fetching = new AbortController();
  const request = {
    cache: /** @type {const} */ ("no-store"),
    signal: fetching.signal,
    headers: { "If-None-Match": `"${version}"`, "Urok-Lesson": lesson },
  };
  const answer = await fetch(location.href, request)
    .then(async (response) => ({ response, html: await response.text() }))
    .catch(() => null); // overtaken, or the server is gone: either way another event will come
  if (answer?.response.redirected) {
    notePlace();
    loadInPlace(answer.response.url);
    return;
  }
  if (!answer || answer.response.status === 304) return;
  const page = new DOMParser().parseFromString(answer.html, "text/html");
  if (versionOf(page) === version) return;
  version = versionOf(page);
  show(page, answer.response.status === 500);
};

const offline = Object.assign(document.createElement("p"), {
  className: "urok-offline",
  lang: "en",
  role: "status",
  textContent: "The preview has stopped. Waiting for urok serve…",
});
let revision = "";

/** @param {string} latest the server's revision, or "" while it is away */
const onRevision = (latest) => {
  if (latest) offline.remove();
  else if (!offline.isConnected) document.body.append(offline);
  if (latest && latest !== revision) refresh();
  revision = latest;
};

// A browser opens only six connections to a host, so one tab listens for all. Locks exist only on localhost and
// HTTPS; elsewhere, as on a phone, the tab in view listens.
const otherTabs = "locks" in navigator ? new BroadcastChannel("urok-preview") : null;
otherTabs?.addEventListener("message", (event) => onRevision(event.data));

/** @returns {Promise<void>} settled when the connection is lost */
const listen = () =>
  new Promise((resolve) => {
    const events = new EventSource("/.urok/events");
    let connected = false;
    /** @param {string} latest */
    const tell = (latest) => {
      onRevision(latest);
      otherTabs?.postMessage(latest);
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
