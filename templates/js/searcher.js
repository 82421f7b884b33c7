// Finds and ranks sections, with no DOM. generator/internal/publish/search builds its index, and tests it.

/**
 * @typedef {{url: string, lesson: string, number?: number, start: number, heading: number, body: number, end: number}} Section
 * @typedef {{keys: string[], steps: number[]}} Word
 * @typedef {{names: string[], labels: string[]}} Kind Of numbered things. In a label, {0} stands for the number.
 * @typedef {{text: string, sections: Section[], words: Word[], glossary: string[][], kinds: Kind[]}} Index
 * @typedef {(word: string) => string} Stemmer
 * @typedef {{text: string, han: boolean, keys: string[]}} Token A word, or one Chinese character.
 * @typedef {{start: number, end: number, weight: number}} Span A match in the index's text.
 * @typedef {{from: number, to: number, spans: Span[], weight: number}} Matches Those for some tokens of a query.
 * @typedef {{section: number, score: number, tokenScores: number[], found: Span[][], focus?: Span}} Hit
 */

// Words, as in package words.

const HAN = /\p{Script=Han}/u;
const TOKEN = /\p{Script=Han}|(?:\d[.,](?=\d)|(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+/gu;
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
  word
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("и\u0306", "й")
    .replaceAll("ς", "σ")
    .replaceAll(",", ".")
    .replace(/\p{M}/gu, "");

/** @type {(text: string, stem: Stemmer) => Token[]} */
export const tokensOf = (text, stem) =>
  (text.replace(/\p{Cf}/gu, "").match(TOKEN) ?? [])
    .map(fold)
    .filter(Boolean)
    .map((word) => {
      const han = HAN.test(word);
      if (han || word.length > LONGEST_WORD) return { text: word, han, keys: [word] };
      const bases = BASES.map((rule) => word.replace(...rule)).filter((base) => base.length >= SHORTEST_BASE);
      return { text: word, han, keys: [...new Set([word, stem(word), ...bases])] };
    });

// Finding and ranking.

const MOST_TOKENS = 32;
/** What a match is worth beside the very word that was typed. */
const WEIGHT = {
  inflected: 0.9,
  prefix: 0.5,
  synonym: 0.7,
  partOfTerm: 0.3,
  heading: 2.5,
  phrase: 2,
  wholeHeading: 2,
  near: 1.5,
  definition: 3,
  label: 10,
};
/** How many characters may stand before the next token of a phrase, and of a loose one. */
const GAP = { word: 3, han: 0, nearWord: 24, nearHan: 4 };
/** The words that make a query a question. */
const QUESTION_WORDS = `как какой какая какое какие каков что чем чему зачем почему когда где откуда сколько ли
  what how why when which 如何 怎么样 怎么办 怎么 怎样 为什么 什么意思 有什么 什么 为何 何为 何时 哪些 哪个 哪里 多少 是否 请问 吗 呢`.split(
  /\s+/,
);
/** Words that a section need not have, like those of a question. */
const STOP_WORDS = `а в и к о с у во из на об от по для это такое значит означает нужен нужна нужно нужны можно надо
  a an in is of the to do does 的 了 和 与 是 在 可以 应该 时候 区别`.split(/\s+/);

/** The tokens of «урок 2», “第 2 课” or “第十二课”, parted by spaces. */
const LESSON_NUMBER = /^(?:(?:урок|lesson) (\d+)|第 (\d+|[一二三四五六七八九十 ]+) 课)$/;

/** A number in digits, or below 100 in Han. @param {string} numeral */
const numberOf = (numeral) =>
  Number(numeral) ||
  [...numeral].reduce((n, digit) => (digit === "十" ? 10 * (n || 1) : n + " 一二三四五六七八九".indexOf(digit)), 0);

/** @type {(a: Token, b: Token | undefined) => boolean} */
const related = (a, b) => a.keys.some((key) => b?.keys.includes(key));

/** @type {(whole: Token[], part: Token[]) => number} */
const indexOfTokens = (whole, part) =>
  whole.findIndex((_, i) => part.every((token, j) => related(token, whole[i + j])));

/** Which tokens belong to one of the phrases, as spelled. @type {(tokens: Token[], phrases: Token[][]) => boolean[]} */
const markPhrases = (tokens, phrases) => {
  const marks = tokens.map(() => false);
  tokens.forEach((_, i) => {
    for (const phrase of phrases) {
      if (phrase.every((token, j) => token.text === tokens[i + j]?.text)) marks.fill(true, i, i + phrase.length);
    }
  });
  return marks;
};

/** @typedef {(name: Token[], part: Token[]) => boolean} PartTest Whether a part may stand for a term's name. */

/** One Chinese character says too little. @type {PartTest} */
const isPartOf = (name, part) => (part.length > 1 || !part[0].han) && indexOfTokens(name, part) >= 0;

/** Whether part is over half of a name, or its first half. @type {PartTest} */
const isMostOf = (name, part) =>
  isPartOf(name, part) && name.length < 2 * part.length + Number(indexOfTokens(name, part) === 0);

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
    /** @param {string[]} phrases */
    const split = (phrases) => phrases.map((phrase) => tokensOf(phrase, stem)).filter((phrase) => phrase.length);
    this.terms = index.glossary.map(split);
    this.kinds = index.kinds.map(({ names, labels }) => ({ names: split(names), labels }));
    this.questionWords = split(QUESTION_WORDS);
    this.stopWords = split(STOP_WORDS);
  }

  /** The sections that answer a query, best first. It is read more loosely only if it finds nothing. @param {string} typed */
  search(typed) {
    // A Chinese keyboard types ２．１ or 2。1.
    const query = typed.replace(/[０-９．]/g, (sign) => sign.normalize("NFKC")).replace(/(\d)。(?=\d)/g, "$1.");
    const hits = this.find(query, isMostOf);
    if (hits.length) return hits;
    // «теорема2.1» is two words, and the 2,2 of Beta(2,2) is no decimal number.
    const parted = query.replace(/(\p{L}{2})(?=\d)/gu, "$1 ");
    const partedHits = parted === query ? [] : this.find(parted, isMostOf);
    return partedHits.length ? partedHits : this.find(query.replace(/(\d),(?=\d)/g, "$1 "), isPartOf);
  }

  /** The sections that have every token of the query. @param {string} query @param {PartTest} standsFor */
  find(query, standsFor) {
    const tokens = tokensOf(query, this.stem).slice(0, MOST_TOKENS);
    const asking = markPhrases(tokens, this.questionWords);
    const optional = markPhrases(tokens, this.stopWords).map((stop, i) => stop || asking[i]);
    const needed = optional.map((skip) => !skip || !optional.includes(false));
    const spans = tokens.map((token, i) => (token.han ? [] : this.wordSpans(token, needed[i])));
    const all = this.gather(
      [
        ...this.literalMatches(tokens, needed, spans),
        ...this.glossaryMatches(tokens, needed, standsFor),
        ...this.labelMatches(tokens),
        ...this.lessonMatches(tokens),
      ],
      tokens.length,
    );
    const rarity = tokens.map((token, i) => {
      const sections = all.filter((hit) => hit.tokenScores[i]).length;
      return Math.log(1 + this.index.sections.length / (1 + sections)) / (token.han ? 2 : 1);
    });

    /** @param {Hit} hit */
    const missing = (hit) => needed.filter((need, i) => need && !hit.tokenScores[i]).length;
    let hits = all.filter((hit) => !missing(hit));
    // A question is seldom put in the very words of its answer, so half of them will do.
    if (!hits.length && asking.includes(true)) {
      hits = all.filter((hit) => 2 * missing(hit) <= needed.filter(Boolean).length);
    }
    for (const hit of hits) {
      hit.score = hit.tokenScores.reduce((total, score, i) => total + score * rarity[i], 0) / (1 + missing(hit));
    }
    if (hits.length && tokens.length > 1) this.favourPhrases(hits, tokens, spans);
    return hits.sort((a, b) => b.score - a.score || a.section - b.section);
  }

  /** Raises the hits that have the query's tokens together. @param {Hit[]} hits @param {Token[]} tokens @param {Span[][]} spans */
  favourPhrases(hits, tokens, spans) {
    const [phrases, near] = [false, true].map((loose) => {
      const found = { from: 0, to: 1, spans: this.phraseSpans(tokens, spans, loose), weight: 1 };
      return new Map(this.gather([found], 1).map((hit) => [hit.section, hit.found[0]]));
    });
    for (const hit of hits) {
      const phrase = phrases.get(hit.section);
      const together = phrase ?? near.get(hit.section);
      if (!together) continue;
      hit.score *= phrase ? WEIGHT.phrase : WEIGHT.near;
      if (phrase) hit.found.push(phrase);
      const { heading, body } = this.index.sections[hit.section];
      if (phrase?.some((span) => span.start === heading && span.end === body - 1)) hit.score *= WEIGHT.wholeHeading;
      const hasLabel = hit.found.some((found) => found[0].weight === WEIGHT.label);
      if (!hasLabel) hit.focus = together.find((span) => span.start >= this.index.sections[hit.section].body);
    }
  }

  /** @param {string} characters @returns {Span[]} */
  literalSpans(characters) {
    const { text } = this.index;
    const spans = [];
    for (let at = text.indexOf(characters); at >= 0; at = text.indexOf(characters, at + 1)) {
      spans.push({ start: at, end: at + characters.length, weight: 1 });
    }
    return spans;
  }

  /** @param {Token} token @param {boolean} asPrefix @returns {Span[]} */
  wordSpans(token, asPrefix) {
    /** @type {Map<Word, number>} */
    const weights = new Map();
    if (asPrefix && /^\p{L}./u.test(token.text)) {
      for (const word of this.index.words) {
        if (word.keys[0].startsWith(token.text)) weights.set(word, WEIGHT.prefix);
      }
    }
    for (const word of token.keys.flatMap((key) => this.byKey.get(key) ?? [])) {
      weights.set(word, word.keys[0] === token.text ? 1 : WEIGHT.inflected);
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

  /** Where tokens follow one another. @param {Token[]} tokens @param {Span[][]} spans of each word @param {boolean} loose */
  phraseSpans(tokens, spans, loose) {
    const { text } = this.index;
    // A pair of characters has far fewer places to follow up than one.
    const done = tokens[0].han && tokens[1]?.han && !loose ? 2 : 1;
    let found = tokens[0].han ? this.literalSpans(tokens[0].text + (done > 1 ? tokens[1].text : "")) : spans[0];
    for (let i = done; i < tokens.length && found.length; i++) {
      const token = tokens[i];
      const inHan = token.han && tokens[i - 1].han;
      const gap = loose ? (inHan ? GAP.nearHan : GAP.nearWord) : inHan ? GAP.han : GAP.word;
      const ends = new Map(spans[i].map((span) => [span.start, span.end]));
      found = found.flatMap((span) => {
        for (let at = span.end; at <= span.end + gap && text[at] !== "\n"; at++) {
          const end = token.han ? text.startsWith(token.text, at) && at + token.text.length : ends.get(at);
          if (end) return { ...span, end };
        }
        return [];
      });
    }
    return found;
  }

  /**
   * Chinese is matched by pairs of characters, so 贝叶斯回归 needs no 斯回 once its other pairs cover it.
   * @param {Token[]} tokens @param {boolean[]} needed @param {Span[][]} spans @returns {Matches[]}
   */
  literalMatches(tokens, needed, spans) {
    const isPair = tokens.length === 2 && tokens.every((token) => token.han);
    return tokens.flatMap((token, i) => {
      /** @type {(length: number, found: Span[]) => Matches} */
      const matches = (length, found) => ({ from: i, to: i + length, spans: found, weight: 1 });
      if (!token.han) return needed[i] ? matches(1, spans[i]) : [];
      const alone = needed[i] && !isPair && [i - 1, i + 1].every((j) => !tokens[j]?.han || !needed[j]);
      const paired = tokens[i + 1]?.han && (needed[i] || needed[i + 1]);
      return [
        alone ? matches(1, this.literalSpans(token.text)) : [],
        paired ? matches(2, this.literalSpans(token.text + tokens[i + 1].text)) : [],
      ].flat();
    });
  }

  /**
   * The other names of each term that the query names, or else stands for.
   * @param {Token[]} tokens @param {boolean[]} needed @param {PartTest} standsFor
   */
  glossaryMatches(tokens, needed, standsFor) {
    const named = this.terms.flatMap((names) =>
      names
        .map((name) => ({ names, from: indexOfTokens(tokens, name), length: name.length, weight: WEIGHT.synonym }))
        .filter((match) => match.from >= 0),
    );
    const length = needed.lastIndexOf(true) + 1 - needed.indexOf(true);
    if (tokens.length && !named.some((match) => match.length >= length)) {
      const from = needed.indexOf(true);
      const part = tokens.slice(from, from + length);
      for (const names of this.terms) {
        if (names.some((name) => standsFor(name, part))) {
          named.push({ names, from, length, weight: WEIGHT.partOfTerm });
        }
      }
    }
    /** @type {Map<Token[], Span[]>} */
    const found = new Map();
    /** @param {Token[]} name */
    const spansOf = (name) =>
      ensure(found, name, () =>
        this.phraseSpans(
          name,
          name.map((token) => (token.han ? [] : this.wordSpans(token, false))),
          false,
        ),
      );
    /** @param {Span} span */
    const isHeading = (span) => {
      const { heading, body } = this.index.sections[this.sectionAt(span.start)];
      return span.start === heading && span.end === body - 1;
    };
    return named.flatMap((match) =>
      match.names.flatMap((name) => {
        const matches = { from: match.from, to: match.from + match.length, spans: spansOf(name), weight: match.weight };
        // Who asks for nothing but a term wants its definition, whichever language or synonym names it.
        if (match.length < length || match.weight !== WEIGHT.synonym) return matches;
        return [matches, { ...matches, spans: matches.spans.filter(isHeading), weight: WEIGHT.definition }];
      }),
    );
  }

  /** The theorem, figure or equation that a query names by number, in any language. @param {Token[]} tokens @returns {Matches[]} */
  labelMatches(tokens) {
    const { text } = this.index;
    return tokens.flatMap((number, at) => {
      if (!/^\d/.test(number.text)) return [];
      return this.kinds.flatMap(({ names, labels }) => {
        const named = names.filter((name) => name.every((token, j) => related(token, tokens[at - name.length + j])));
        if (!named.length) return [];
        const spans = labels
          .flatMap((label) => this.literalSpans(label.replace("{0}", number.text)))
          .filter((span) => text[span.start] !== "(" || /\s/.test(text[span.start - 1])) // unlike that of θ^(2.5)
          .filter((span) => !/^\.?\d/.test(text.slice(span.end, span.end + 2)))
          .map((span) => ({ ...span, weight: WEIGHT.label }));
        return { from: at - Math.max(...named.map((name) => name.length)), to: at + 1, spans, weight: 1 };
      });
    });
  }

  /** The title of the lesson that a query names by number. @param {Token[]} tokens @returns {Matches[]} */
  lessonMatches(tokens) {
    const named = LESSON_NUMBER.exec(tokens.map((token) => token.text).join(" "));
    if (!named) return [];
    const number = numberOf(named[1] ?? named[2]);
    const spans = this.index.sections
      .filter((section) => section.number === number)
      .map(({ start, heading }) => ({ start, end: heading - 1, weight: WEIGHT.label }));
    return [{ from: 0, to: tokens.length, spans, weight: 1 }];
  }

  /** Scores each token in each section by its best matches, as BM25 does. @param {Matches[]} all @param {number} tokenCount */
  gather(all, tokenCount) {
    const { sections, text } = this.index;
    /** @type {Map<number, Hit>} */
    const hits = new Map();
    for (const matches of all) {
      /** @type {Map<number, Span[]>} */
      const bySection = new Map();
      for (const span of matches.spans) ensure(bySection, this.sectionAt(span.start), () => []).push(span);
      for (const [section, spans] of bySection) {
        const { start, body, end } = sections[section];
        let [inHeading, inBody, best] = [0, 0, 0];
        for (const span of spans) {
          // A heading counts for more when the match is most of it.
          if (span.start < body)
            inHeading = Math.max(inHeading, span.weight * (1 + (span.end - span.start) / (body - start)));
          else inBody += 1;
          best = Math.max(best, span.weight);
        }
        const relativeLength = ((end - start) * sections.length) / text.length;
        const score =
          matches.weight * (WEIGHT.heading * inHeading + (best * 2.2 * inBody) / (inBody + 0.6 + 0.6 * relativeLength));
        const hit = ensure(hits, section, () => ({
          section,
          score: 0,
          tokenScores: Array(tokenCount).fill(0),
          found: [],
        }));
        hit.found.push(spans);
        for (let i = matches.from; i < matches.to; i++) hit.tokenScores[i] = Math.max(hit.tokenScores[i], score);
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
}
