// Quotes the hits that searcher.js finds, with no DOM.
/** @import {Hit, Index, Span} from "./searcher.js" */

/**
 * @typedef {{text: string, marked: boolean}} Piece
 * @typedef {object} Result
 * @property {string} url
 * @property {string} lesson
 * @property {Piece[]} title
 * @property {Piece[]} snippet
 * @property {string[]} marks The spellings that matched, for page/match.js to mark in the lesson.
 * @property {string} near The text around the match that the snippet quotes, or "" if only the heading matched.
 */

const HAN = /\p{Script=Han}/u;
const SNIPPET = { letters: 200, han: 90, before: 0.25 };
const LONGEST_WORD = 40;
/** These keep a hit's address short, and the choice of a snippet quick. */
const MOST = { marks: 8, near: 20, neighbours: 32 };

/** @type {(index: Index, hit: Hit) => Result} */
export const present = ({ text, sections }, hit) => {
  const { url, lesson, start, heading, body, end } = sections[hit.section];
  const spans = hit.found.flat().sort((a, b) => a.start - b.start);
  const headed = body - heading > 1;
  const title = headed ? highlight(text, heading, body - 1, spans) : highlight(text, start, heading - 1, spans);
  const focus = hit.focus ?? densest(hit.found, body);
  const quoted = snippet(text, body, end, focus?.start ?? body, spans);
  const marks = [...quoted, ...title, ...highlight(text, body, end, spans)].filter((piece) => piece.marked);
  return {
    url,
    lesson: headed ? lesson : "",
    title: title.length ? title : [{ text: lesson || url, marked: false }],
    snippet: quoted,
    marks: [...new Set(marks.map((piece) => piece.text.toLowerCase()))].slice(0, MOST.marks),
    near: focus ? text.slice(Math.max(body, focus.start - MOST.near), Math.min(end, focus.end + MOST.near)) : "",
  };
};

/** The match past `from` that the most kinds of match follow closely. @param {Span[][]} found @param {number} from */
const densest = (found, from) => {
  const spans = found.flatMap((list, kind) =>
    list.filter((span) => span.start >= from).map((span) => ({ ...span, kind })),
  );
  spans.sort((a, b) => a.start - b.start);
  const worth = spans.map((span, i) => {
    const close = spans.slice(i, i + MOST.neighbours).filter((next) => next.start - span.start < SNIPPET.han / 2);
    return new Set(close.map((next) => next.kind)).size + span.weight;
  });
  return spans[worth.indexOf(worth.reduce((a, b) => Math.max(a, b), 0))];
};

/** @type {(text: string, from: number, to: number, focus: number, spans: Span[]) => Piece[]} */
const snippet = (text, from, to, focus, spans) => {
  const width = HAN.test(text.slice(focus, Math.min(to, focus + SNIPPET.han))) ? SNIPPET.han : SNIPPET.letters;
  const start = wordEnd(text, Math.max(from, Math.min(focus - Math.round(width * SNIPPET.before), to - width)));
  const end = wordEnd(text, Math.min(to, start + width));
  const ellipsis = { text: "…", marked: false };
  return [start > from ? ellipsis : [], highlight(text, start, end, spans), end < to ? ellipsis : []].flat();
};

/** Moves a place out of a word or a surrogate pair, to its end. @param {string} text @param {number} place */
const wordEnd = (text, place) => {
  const inside = /^(?:\d[.,](?=\d)|(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+/u.exec(
    text.slice(Math.max(place - 1, 0), place + LONGEST_WORD),
  );
  const end = inside ? place - 1 + inside[0].length : place;
  return /[\udc00-\udfff]/.test(text.charAt(end)) ? end + 1 : end;
};

/** @type {(text: string, from: number, to: number, spans: Span[]) => Piece[]} */
const highlight = (text, from, to, spans) => {
  /** @type {Piece[]} */
  const pieces = [];
  let done = from;
  /** @type {(end: number, marked: boolean) => void} */
  const advance = (end, marked) => {
    if (end <= done) return;
    const last = pieces[pieces.length - 1];
    if (last?.marked === marked) last.text += text.slice(done, end);
    else pieces.push({ text: text.slice(done, end), marked });
    done = end;
  };
  for (const span of spans.filter((span) => span.end > from && span.start < to)) {
    advance(span.start, false);
    // A word with a stress mark is longer than its folded form.
    advance(Math.min(wordEnd(text, span.end), to), true);
  }
  advance(to, false);
  return pieces;
};
