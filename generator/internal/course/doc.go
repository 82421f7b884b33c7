// Package course is the wing that reads a course and compiles it. It decides what is published, and knows no output.
//
// A twin is a lesson's counterpart in the other language, at the same path, and the two are a pair. A root is a way to
// read the course, and its folder in the site: ru, zh, or ru-zh for both side by side. An entry is a position in the
// course's tree: a pair, a lone lesson or a folder. An appendix is a page that urok generates from a list, such as the
// glossary. A text is compiled Markdown: a lesson, a variant of one, or an item of an appendix. An anchor is something
// in a text that has an id or a number. A destination is what a link leads to, as data.
package course
