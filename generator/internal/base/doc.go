// Package base is the lowest wing: small parts that any other may use, and that know nothing of courses.
//
// A Source is a file's text, in which every place is a byte offset. A Problem is an error, a warning or a note at a
// place in a Source, with its fix. A Fault is a problem that knows only its offset in a piece of text, such as a
// formula; whoever knows where that piece stands makes it a Problem. A Locale holds the strings and the number format
// of one language.
package base
