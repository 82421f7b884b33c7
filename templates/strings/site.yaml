# The pages around a lesson.
language.name: {ru: Русский, zh: 中文}
language.read: {ru: Читать по-русски, zh: 阅读中文版}
language.region: {ru: ru_RU, zh: zh_CN}
list.separator: {ru: ", ", zh: "、"}
course.untitled: {ru: Курс, zh: 课程}

nav.skip: {ru: Перейти к тексту, zh: 跳到正文}
nav.course: {ru: Оглавление, zh: 课程目录}
nav.lessons: {ru: Уроки, zh: 各课内容}
nav.outline: {ru: На этой странице, zh: 本页目录}
nav.more: {ru: Все уроки…, zh: 全部课文……}
nav.turn: {ru: Соседние уроки, zh: 前后课文}
nav.previous: {ru: Назад, zh: 上一篇}
nav.next: {ru: Дальше, zh: 下一篇}
nav.pair: {ru: Читать на двух языках, zh: 俄汉对照阅读}
nav.edit: {ru: Предложить правку, zh: 编辑本页}
nav.notebook: {ru: Скачать блокнот, zh: 下载 Jupyter 笔记本}
nav.book: {ru: Книга в PDF, zh: PDF 电子书}
nav.theme: {ru: Светлая или тёмная тема, zh: 切换浅色或深色主题}

lesson.number: {ru: "Урок {0}", zh: "第 {0} 课"}
lesson.draft: {ru: "Это черновик: в опубликованный курс он не входит.", zh: 这是草稿，不会出现在正式发布的课程中。}
lesson.untranslated: {ru: "Эта страница ещё не переведена на русский, поэтому показана на китайском.", zh: 本页尚未译成中文，以下是俄文原文。}
pair.untranslated: {ru: "Эта страница ещё не переведена на русский.", zh: 本页尚未译成中文。}
stale.notice: {ru: "Перевод мог устареть. В китайской версии изменились разделы:", zh: 译文可能已经过时。俄文版的以下部分有改动：}
stale.here: {ru: "Этот раздел мог устареть: в китайской версии он изменился.", zh: 本节译文可能已经过时：俄文版有改动。}
stale.lacking: {ru: "Здесь в китайской версии есть раздел «{0}», который ещё не переведён.", zh: "俄文版在此处还有一节“{0}”，尚未翻译。"}
stale.title: {ru: Название урока, zh: 标题}
stale.description: {ru: Описание урока, zh: 简介}
stale.intro: {ru: Вступление, zh: 引言}

glossary.title: {ru: Глоссарий, zh: 术语表}
glossary.synonyms: {ru: "Также: {0}.", zh: "又称：{0}。"}
citation.separator: {ru: "; ", zh: ","}
citation.range: {ru: "–", zh: "-"}
references.title: {ru: Литература, zh: 参考文献}
missing.title: {ru: Страница не найдена, zh: 找不到这个页面}
missing.text: {ru: "Возможно, урок переехал или в адресе опечатка.", zh: 课文可能已经移动，也可能是网址有误。}
