// Package templates embeds the theme: page templates, styles, scripts, fonts and interface strings.
package templates

import "embed"

// FS is the theme. A file in a course's own templates/ replaces the file of the same name.
//
//go:embed *.html favicon.svg slides.css css js strings third_party
var FS embed.FS
