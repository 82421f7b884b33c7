package output

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/portable"
)

// A manifest is a version line and then sorted paths, one a line, so that it merges well in git.
// A path that would not survive as a line is quoted, as in Go.
const (
	manifestName    = ".urok-manifest"
	manifestTitle   = "urok manifest "
	manifestVersion = "1"
)

var errNewerManifest = errors.New("another version of urok wrote it; use that version, or remove the folder")

func encodeManifest(paths []string) []byte {
	text := []byte(manifestTitle + manifestVersion + "\n")
	for _, path := range paths {
		if quoted := strconv.Quote(path); quoted != `"`+path+`"` {
			path = quoted
		}
		text = append(append(text, path...), '\n')
	}
	return text
}

func hasManifest(root *os.Root) bool {
	info, err := root.Lstat(manifestName)
	return err == nil && portable.IsFile(info.Mode())
}

// readManifest returns the listed paths that urok could have written. A manifest that has lost its
// version line lists none: stale files then stay, which is safer than a guess.
func readManifest(root *os.Root) ([]string, error) {
	if !hasManifest(root) {
		return nil, nil
	}
	text, err := root.ReadFile(manifestName)
	if err != nil {
		return nil, err
	}
	// git may have changed the line ends.
	lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	version, ok := strings.CutPrefix(lines[0], manifestTitle)
	if !ok {
		return nil, nil
	}
	if version != manifestVersion {
		return nil, errNewerManifest
	}
	var paths []string
	for _, path := range lines[1:] {
		if unquoted, err := strconv.Unquote(path); err == nil && path[0] == '"' {
			path = unquoted
		}
		if isOutputPath(path) {
			paths = append(paths, path)
		}
	}
	return sortedSet(paths), nil
}

// isOutputPath rules out what leaves the folder, this package's own files, and a checkout's .git.
func isOutputPath(path string) bool {
	if _, err := filepath.Localize(path); err != nil || path == "." {
		return false
	}
	path = fold(path)
	return path != manifestName && !strings.HasPrefix(path, temporaryPrefix) &&
		!slices.Contains(strings.Split(path, "/"), ".git")
}

// IsOurs reports whether urok has written to dir before.
func IsOurs(dir string) bool {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer root.Close()
	return hasManifest(root)
}
