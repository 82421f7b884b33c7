package dataset

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"sync"

	"urok/generator/internal/base/diag"
)

// File is the bytes of a data file. It parses them once for all who ask, and is safe for concurrent use.
type File struct {
	Path string
	Sum  [sha256.Size]byte

	raw    []byte
	tables sync.Map // for each encoding, a function that returns the table
}

// NewFile wraps the bytes of the file at path.
func NewFile(path string, raw []byte) *File {
	return &File{Path: path, Sum: sha256.Sum256(raw), raw: raw}
}

// Load reads a file. It stops just past the size limit, which is enough for [Read] to refuse it.
func Load(fsys fs.FS, path string) (*File, error) {
	opened, err := fsys.Open(path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	raw, err := io.ReadAll(io.LimitReader(opened, MaxBytes+1))
	return NewFile(path, raw), err
}

// Table is [Read] of the file.
func (f *File) Table(encoding string) (*Table, *diag.Problem) {
	read, _ := f.tables.LoadOrStore(encoding, sync.OnceValues(func() (*Table, *diag.Problem) { return Read(f.Path, f.raw, encoding) }))
	return read.(func() (*Table, *diag.Problem))()
}
