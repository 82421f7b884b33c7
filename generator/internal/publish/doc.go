// Package publish is the top wing: all that is made of a linked course, and the places where it goes.
//
// A target is where a text is shown: its own page, a column beside its twin, a slide, the book or a quiz. It gives
// links their URLs, and ids their prefix. The theme is the templates, styles and scripts. A site is a list of files,
// each made when it is asked for, and a book is the lessons on one page, for a browser to print.
package publish
