package dataset

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"urok/generator/internal/base/diag"
)

// File is the bytes of a data file. It parses them once for all who ask, and is safe for concurrent use.
type File struct {
	Path string
	Sum  [sha256.Size]byte

	raw    []byte
	tables sync.Map // for each set of options, a function that returns the table
}

// NewFile wraps the bytes of the file of that name.
func NewFile(name string, raw []byte) *File {
	return &File{Path: name, Sum: sha256.Sum256(raw), raw: raw}
}

// Load reads a file. It stops just past the size limit, which is enough for [File.Table] to refuse it.
func Load(fsys fs.FS, name string) (*File, error) {
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	raw, err := io.ReadAll(io.LimitReader(opened, MaxBytes+1))
	return NewFile(name, raw), err
}

// Table reads the file as a table.
func (f *File) Table(options Options) (*Table, *diag.Problem) {
	read, _ := f.tables.LoadOrStore(fmt.Sprintf("%#v", options), sync.OnceValues(func() (*Table, *diag.Problem) {
		g, problem := f.grid(options)
		if problem != nil {
			return nil, problem
		}
		return newTable(g, options)
	}))
	return read.(func() (*Table, *diag.Problem))()
}

func (f *File) grid(options Options) (*grid, *diag.Problem) {
	const saveFix = `save it as .xlsx, or as "CSV UTF-8"`
	extension := strings.ToLower(path.Ext(f.Path))
	switch {
	case len(f.raw) > MaxBytes:
		return nil, fileProblem(f.Path, "", "the data file is larger than %d MB", MaxBytes>>20)
	case extension == ".xls", extension == ".xlsb", extension == ".ods", extension == ".et", extension == ".numbers":
		return nil, fileProblem(f.Path, saveFix, "this is an %s workbook, and urok reads only .xlsx and CSV", extension)
	case bytes.HasPrefix(f.raw, []byte(compoundFileMagic)):
		const fix = saveFix + ", without a password"
		return nil, fileProblem(f.Path, fix, "this is an .xls workbook, or one with a password")
	case extension == ".xlsx", bytes.HasPrefix(f.raw, []byte(zipMagic)):
		return readWorkbook(f.Path, f.raw, options.Sheet)
	case options.Sheet != "":
		return nil, fileProblem(f.Path, "remove sheet=", "only an .xlsx workbook has sheets")
	}
	return readCSV(f.Path, f.raw, options)
}

// The first bytes of the containers that workbooks come in.
const zipMagic, compoundFileMagic = "PK\x03\x04", "\xd0\xcf\x11\xe0"

func fileProblem(file, fix, format string, args ...any) *diag.Problem {
	return new(diag.FileError(file, format, args...).WithFix(fix))
}
