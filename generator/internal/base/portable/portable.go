// Package portable holds what Windows and its cloud drives ask of a program that works with files.
package portable

import (
	"io/fs"
	"regexp"
	"strings"
)

// IsFile reports whether a mode is that of an ordinary file. Go calls OneDrive's placeholders irregular, though
// they read like any other file. So it does a junction, which only a Stat shows to be a folder.
func IsFile(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

const devices = `(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])`

var (
	// Windows takes a device's name for the device, whatever the extension.
	reserved = regexp.MustCompile(devices + ` *(\.|$)|[<>:"\\|?*\x00-\x1f]|[. ]$`)
	escaped  = regexp.MustCompile(devices + `(_* *(?:\.|$))`)
)

// Reserved returns the first name in a slash-separated path that no file on Windows may have, or "".
func Reserved(path string) string {
	for name := range strings.SplitSeq(path, "/") {
		if reserved.MatchString(name) {
			return name
		}
	}
	return ""
}

// Escape puts "_" after each device's name in a path, so that aux.svg becomes aux_.svg.
// aux_.svg in turn becomes aux__.svg, so that two paths never become one.
func Escape(path string) string {
	names := strings.Split(path, "/")
	for i, name := range names {
		names[i] = escaped.ReplaceAllString(name, "${1}_${2}")
	}
	return strings.Join(names, "/")
}
