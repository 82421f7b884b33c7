// Finds, ranks and quotes sections, with no DOM. generator/internal/search builds its index, and tests it.

/**
 * @typedef {{url: string, lesson: string, start: number, heading: number, body: number}} Section
 * @typedef {{keys: string[], steps: number[]}} Word
 * @typedef {{text: string, sections: Section[], words: Word[], glossary: string[][]}} Index
 * @typedef {(word: string) => string} Stemmer
 * @typedef {{text: string, han: boolean, keys: string[]}} Unit A word, or one Chinese character.
 * @typedef {{start: number, end: number, weight: number}} Span A match in the index's text.
 * @typedef {{from: number, to: number, spans: Span[], weight: number}} Clue The matches for some units of a query.
 * @typedef {{section: number, score: number, unitScores: number[], found: Span[][], focus?: Span}} Hit
 * @typedef {{text: string, marked: boolean}} Piece
 * @typedef {{url: string, lesson: string, title: Piece[], snippet: Piece[]}} Result
 */

// Words, as in words.go.

const HAN = /\p{Script=Han}/u;
const UNIT = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+/gu;
const SHORTEST_BASE = 3;
const LONGEST_WORD = 40;
/** @type {[RegExp, string][]} */
const BASES = [
  [/[аеиоуыэюя]$/, ""],
  [/([бвгджзклмнпрстфхцчшщ])[ое]([бклмнртц])ь?$/, "$1$2"],
  [/([аеиоу])е([кц])$/, "$1й$2"],
  [/ле([кц])$/, "ль$1"],
  [/([a-rt-z])s$/, "$1"],
];

/** @param {string} word */
const fold = (word) =>
  word.normalize("NFKD").toLowerCase().replaceAll("и\u0306", "й").replaceAll("ς", "σ").replace(/\p{M}/gu, "");

/** @type {(text: string, stem: Stemmer) => Unit[]} */
export const unitsOf = (text, stem) =>
  (text.replace(/\p{Cf}/gu, "").match(UNIT) ?? [])
    .map(fold)
    .filter(Boolean)
    .map((word) => {
      const han = HAN.test(word);
      if (han || word.length > LONGEST_WORD) return { text: word, han, keys: [word] };
      const bases = BASES.map((rule) => word.replace(...rule)).filter((base) => base.length >= SHORTEST_BASE);
      return { text: word, han, keys: [...new Set([word, stem(word), ...bases])] };
    });

// Finding and ranking.

const MOST_UNITS = 32;
/** What a match is worth beside the very word that was typed. */
const WEIGHT = { inflected: 0.9, prefix: 0.5, synonym: 0.7, partOfTerm: 0.3, heading: 2.5, phrase: 2, near: 1.5 };
/** How many characters may stand before the next unit of a phrase, and of a loose one. */
const GAP = { word: 3, han: 0, nearWord: 24, nearHan: 4 };
/** The words of a question, which a section need not have. */
const FILLERS = new Set([
  ..."а в и к о с у во из ли на об от по для как что это такое зачем почему a an in is of the what".split(" "),
  ..."的了和与是在吗什么",
]);

/** @type {(a: Unit, b: Unit | undefined) => boolean} */
const related = (a, b) => a.keys.some((key) => b?.keys.includes(key));

/** @type {(whole: Unit[], part: Unit[]) => number} */
const indexOfUnits = (whole, part) => whole.findIndex((_, i) => part.every((unit, j) => related(unit, whole[i + j])));

/** Whether part is over half of a name, or its first half. @type {(name: Unit[], part: Unit[]) => boolean} */
const isMostOf = (name, part) => {
  const at = part.length > 1 || !part[0].han ? indexOfUnits(name, part) : -1;
  return at >= 0 && name.length < 2 * part.length + Number(at === 0);
};

/** @type {<K, V>(map: Map<K, V>, key: K, make: () => V) => V} */
const ensure = (map, key, make) => {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
};

export class Searcher {
  /** @param {Index} index @param {Stemmer} stem */
  constructor(index, stem) {
    this.index = index;
    this.stem = stem;
    /** @type {Map<string, Word[]>} */
    this.byKey = new Map();
    for (const word of index.words) {
      for (const key of word.keys) ensure(this.byKey, key, () => []).push(word);
    }
    this.terms = index.glossary.map((names) => names.map((name) => unitsOf(name, stem)).filter((name) => name.length));
  }

  /** The sections that have every unit of the query, best first. @param {string} query */
  search(query) {
    const units = unitsOf(query, this.stem).slice(0, MOST_UNITS);
    const allFillers = units.every((unit) => FILLERS.has(unit.text));
    const needed = units.map((unit) => allFillers || !FILLERS.has(unit.text));
    const spans = units.map((unit, i) => (unit.han ? [] : this.wordSpans(unit, needed[i])));
    const hits = this.gather(
      [...this.literalClues(units, needed, spans), ...this.glossaryClues(units, needed)],
      units.length,
    );

    const rarity = units.map((_, i) =>
      Math.log(1 + this.index.sections.length / (1 + hits.filter((hit) => hit.unitScores[i]).length)),
    );
    const whole = hits.filter((hit) => hit.unitScores.every((score, i) => score || !needed[i]));
    const [phrases, near] = [false, true].map((loose) => {
      const found = units.length > 1 && whole.length ? this.phraseSpans(units, spans, loose) : [];
      return new Map(this.gather([{ from: 0, to: 1, spans: found, weight: 1 }], 1).map((hit) => [hit.section, hit]));
    });
    for (const hit of whole) {
      const phrase = phrases.get(hit.section);
      const sum = hit.unitScores.reduce((total, score, i) => total + (score * rarity[i]) / (units[i].han ? 2 : 1), 0);
      hit.score = sum * (phrase ? WEIGHT.phrase : near.has(hit.section) ? WEIGHT.near : 1);
      hit.found.push(...(phrase?.found ?? []));
      hit.focus = (phrase ?? near.get(hit.section))?.found[0].find(
        (span) => span.start >= this.index.sections[hit.section].body,
      );
    }
    return whole.sort((a, b) => b.score - a.score || a.section - b.section);
  }

  /** @param {string} characters @returns {Span[]} */
  hanSpans(characters) {
    const { text } = this.index;
    const spans = [];
    for (let at = text.indexOf(characters); at >= 0; at = text.indexOf(characters, at + 1)) {
      spans.push({ start: at, end: at + characters.length, weight: 1 });
    }
    return spans;
  }

  /** @param {Unit} unit @param {boolean} asPrefix @returns {Span[]} */
  wordSpans(unit, asPrefix) {
    /** @type {Map<Word, number>} */
    const weights = new Map();
    if (asPrefix && /^\p{L}./u.test(unit.text)) {
      for (const word of this.index.words) {
        if (word.keys[0].startsWith(unit.text)) weights.set(word, WEIGHT.prefix);
      }
    }
    for (const word of unit.keys.flatMap((key) => this.byKey.get(key) ?? [])) {
      weights.set(word, word.keys[0] === unit.text ? 1 : WEIGHT.inflected);
    }
    const spans = [];
    for (const [word, weight] of weights) {
      let start = 0;
      for (const step of word.steps) {
        start += step;
        spans.push({ start, end: start + word.keys[0].length, weight });
      }
    }
    return spans;
  }

  /** Where units follow one another. @param {Unit[]} units @param {Span[][]} spans of each word @param {boolean} loose */
  phraseSpans(units, spans, loose) {
    const { text } = this.index;
    // A pair of characters has far fewer places to follow up than one.
    const done = units[0].han && units[1]?.han && !loose ? 2 : 1;
    let found = units[0].han ? this.hanSpans(units[0].text + (done > 1 ? units[1].text : "")) : spans[0];
    for (let i = done; i < units.length && found.length; i++) {
      const unit = units[i];
      const inHan = unit.han && units[i - 1].han;
      const gap = loose ? (inHan ? GAP.nearHan : GAP.nearWord) : inHan ? GAP.han : GAP.word;
      const ends = new Map(spans[i].map((span) => [span.start, span.end]));
      found = found.flatMap((span) => {
        for (let at = span.end; at <= span.end + gap && text[at] !== "\n"; at++) {
          const end = unit.han ? text.startsWith(unit.text, at) && at + unit.text.length : ends.get(at);
          if (end) return { ...span, end };
        }
        return [];
      });
    }
    return found;
  }

  /**
   * Chinese is matched by pairs of characters, so 贝叶斯回归 needs no 斯回 once its other pairs cover it.
   * @param {Unit[]} units @param {boolean[]} needed @param {Span[][]} spans @returns {Clue[]}
   */
  literalClues(units, needed, spans) {
    const isPair = units.length === 2 && units.every((unit) => unit.han);
    return units.flatMap((unit, i) => {
      /** @type {(length: number, found: Span[]) => Clue} */
      const clue = (length, found) => ({ from: i, to: i + length, spans: found, weight: 1 });
      if (!unit.han) return needed[i] ? clue(1, spans[i]) : [];
      const alone = needed[i] && !isPair && [i - 1, i + 1].every((j) => !units[j]?.han || !needed[j]);
      const paired = units[i + 1]?.han && (needed[i] || needed[i + 1]);
      return [
        alone ? clue(1, this.hanSpans(unit.text)) : [],
        paired ? clue(2, this.hanSpans(unit.text + units[i + 1].text)) : [],
      ].flat();
    });
  }

  /** The other names of each term that the query names, or else is the larger part of. @param {Unit[]} units @param {boolean[]} needed */
  glossaryClues(units, needed) {
    const named = this.terms.flatMap((names) =>
      names
        .map((name) => ({ names, from: indexOfUnits(units, name), length: name.length, weight: WEIGHT.synonym }))
        .filter((match) => match.from >= 0),
    );
    const length = needed.lastIndexOf(true) + 1 - needed.indexOf(true);
    if (units.length && !named.some((match) => match.length >= length)) {
      const from = needed.indexOf(true);
      const part = units.slice(from, from + length);
      for (const names of this.terms) {
        if (names.some((name) => isMostOf(name, part))) {
          named.push({ names, from, length, weight: WEIGHT.partOfTerm });
        }
      }
    }
    /** @type {Map<Unit[], Span[]>} */
    const found = new Map();
    /** @param {Unit[]} name */
    const spansOf = (name) =>
      ensure(found, name, () =>
        this.phraseSpans(
          name,
          name.map((unit) => (unit.han ? [] : this.wordSpans(unit, false))),
          false,
        ),
      );
    return named.flatMap(({ names, from, length, weight }) =>
      names.map((name) => ({ from, to: from + length, spans: spansOf(name), weight })),
    );
  }

  /** Scores each unit in each section by its best clue, as BM25 does. @param {Clue[]} clues @param {number} unitCount */
  gather(clues, unitCount) {
    const { sections, text } = this.index;
    /** @type {Map<number, Hit>} */
    const hits = new Map();
    for (const clue of clues) {
      /** @type {Map<number, Span[]>} */
      const bySection = new Map();
      for (const span of clue.spans) ensure(bySection, this.sectionAt(span.start), () => []).push(span);
      for (const [section, spans] of bySection) {
        const { start, body } = sections[section];
        let [inHeading, inBody, best] = [0, 0, 0];
        for (const span of spans) {
          // A heading counts for more when the match is most of it.
          if (span.start < body)
            inHeading = Math.max(inHeading, span.weight * (1 + (span.end - span.start) / (body - start)));
          else inBody += 1;
          best = Math.max(best, span.weight);
        }
        const relativeLength = ((this.endOf(section) - start) * sections.length) / text.length;
        const score =
          clue.weight * (WEIGHT.heading * inHeading + (best * 2.2 * inBody) / (inBody + 0.6 + 0.6 * relativeLength));
        const hit = ensure(hits, section, () => ({
          section,
          score: 0,
          unitScores: Array(unitCount).fill(0),
          found: [],
        }));
        hit.found.push(spans);
        for (let i = clue.from; i < clue.to; i++) hit.unitScores[i] = Math.max(hit.unitScores[i], score);
      }
    }
    return [...hits.values()];
  }

  /** @param {number} place */
  sectionAt(place) {
    const { sections } = this.index;
    let [low, high] = [0, sections.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (sections[middle].start <= place) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** @param {number} section */
  endOf(section) {
    return (this.index.sections[section + 1]?.start ?? this.index.text.length) - 1;
  }

  /** @param {Hit} hit @returns {Result} */
  present(hit) {
    const { text, sections } = this.index;
    const { url, lesson, start, heading, body } = sections[hit.section];
    const spans = hit.found.flat().sort((a, b) => a.start - b.start);
    const headed = body - heading > 1;
    const title = headed ? highlight(text, heading, body - 1, spans) : highlight(text, start, heading - 1, spans);
    const focus = hit.focus ?? densest(hit.found, body);
    return {
      url,
      lesson: headed ? lesson : "",
      title: title.length ? title : [{ text: lesson || url, marked: false }],
      snippet: snippet(text, body, this.endOf(hit.section), focus?.start ?? body, spans),
    };
  }
}

// Snippets.

const SNIPPET = { letters: 200, han: 90, before: 0.25 };

/** The match past `from` that has matches of the most clues right after it. @param {Span[][]} found @param {number} from */
const densest = (found, from) => {
  const spans = found.flatMap((list, clue) =>
    list.filter((span) => span.start >= from).map((span) => ({ ...span, clue })),
  );
  spans.sort((a, b) => a.start - b.start);
  const worth = spans.map((span, i) => {
    const close = spans.slice(i, i + MOST_UNITS).filter((next) => next.start - span.start < SNIPPET.han / 2);
    return new Set(close.map((next) => next.clue)).size + span.weight;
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
  const inside = /^(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+/u.exec(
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
    const last = pieces.at(-1);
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
