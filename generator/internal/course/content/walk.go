package content

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

const (
	maxFolderDepth = 64
	// Links to folders of links multiply without ever forming a loop.
	maxLinkedFolders = 1000
)

// temporary matches what Vim, Emacs, JetBrains, Office, patch and file managers leave beside a file.
var temporary = regexp.MustCompile(
	`^(#.*#|~\$.*|4913|Thumbs\.db|desktop\.ini|__MACOSX)$|(~|\.(sw[opx]|tmp|bak|orig|rej|crswap)|___jb_(tmp|old|bak)___)$`,
)

// Ignored reports whether a file or folder of this name is no part of a course:
// a dotfile, or an editor's temporary file.
func Ignored(name string) bool {
	name = path.Base(name)
	return strings.HasPrefix(name, ".") || temporary.MatchString(name)
}

func (l *loader) isCourse() bool {
	for _, lang := range locale.Langs {
		name := path.Join(contentDir, string(lang))
		info, err := fs.Lstat(l.fsys, name)
		if err == nil && !info.Mode().IsRegular() {
			return true
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			l.report(unreadable(name, err))
			return false
		}
	}
	l.report(diag.FileError(contentDir,
		"this is not a course: a course is a folder with Markdown lessons in content/ru or content/zh").
		WithFix(`name the folder that holds content/, or start a course with "urok new DIR"`))
	return false
}

// walker lists regular files, following the links that stay inside the course.
type walker struct {
	*loader
	files         []string
	linkedFolders int
}

// ancestry is the folders through which the walker came to a file.
type ancestry struct {
	folders []fs.FileInfo
	// Only a link can make a loop. Elsewhere ids are not compared, since a WebDAV drive gives all folders the same.
	linked bool
}

func (l *loader) listFiles() []string {
	w := &walker{loader: l}
	l.targets = map[string]string{}
	w.folder(contentDir, ancestry{})
	return w.files
}

func (w *walker) folder(dir string, via ancestry) {
	info, err := fs.Stat(w.fsys, dir)
	switch {
	case err != nil:
		w.report(unreadable(dir, err))
		return
	case via.linked && slices.ContainsFunc(via.folders, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
		w.report(diag.FileError(dir, "symbolic links form a loop: this folder lies inside itself").WithFix("remove the link"))
		return
	case len(via.folders) > maxFolderDepth:
		w.report(diag.FileError(dir, "folders are nested more than %d deep", maxFolderDepth))
		return
	}
	entries, err := fs.ReadDir(w.fsys, dir)
	if err != nil {
		w.report(unreadable(dir, err))
	}
	via.folders = append(via.folders, info)
	for _, entry := range entries {
		if !Ignored(entry.Name()) && w.linkedFolders <= maxLinkedFolders {
			w.visit(dir+"/"+entry.Name(), entry.Type(), via)
		}
	}
}

func (w *walker) visit(name string, mode fs.FileMode, via ancestry) {
	switch {
	case !utf8.ValidString(name):
		w.report(diag.FileError(strings.ToValidUTF8(name, "?"), "the file's name is not UTF-8").WithFix("rename it"))
	case mode&fs.ModeSymlink != 0, mode == fs.ModeIrregular: // on Windows, a junction or a cloud drive's placeholder
		w.follow(name, via)
	case mode.IsDir():
		w.folder(name, via)
	case mode.IsRegular():
		w.files = append(w.files, name)
		if via.linked {
			w.targets[name] = Target(w.fsys, name)
		}
	default:
		// Opening a pipe would wait for a writer.
		w.report(diag.FileError(name, "this is a pipe, a socket or a device, not a file").WithFix("move it out of content/"))
	}
}

func (w *walker) follow(link string, via ancestry) {
	target, err := fs.Stat(w.fsys, link)
	if err != nil {
		w.report(diag.FileError(link, "cannot follow the symbolic link: %v", cause(err)).
			WithFix("a link must be relative, and lead to a file or folder inside the course's folder"))
		if link == configPath || isMetadata(link) || isOrderFile(link) {
			w.files = append(w.files, link) // its reader keeps back all that it may cover
		}
		return
	}
	if target.IsDir() {
		if w.linkedFolders++; w.linkedFolders > maxLinkedFolders {
			w.report(diag.FileError(link, "symbolic links lead to more than %d folders", maxLinkedFolders))
			return
		}
	}
	via.linked = true
	w.visit(link, target.Mode().Type()&^fs.ModeIrregular, via)
}

func unreadable(name string, err error) diag.Problem {
	return diag.FileError(name, "cannot be read: %v", cause(err))
}

// cause drops the operation and the path, which the problem's place already gives.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
