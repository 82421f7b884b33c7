# The printed book.
book.contents: {ru: Оглавление, zh: 目录}
book.no-solutions: {ru: Без решений, zh: 不含解答}
book.untranslated: {ru: "Этот урок ещё не переведён на русский, поэтому напечатан на китайском.", zh: 本课尚未译成中文，以下是俄文原文。}
