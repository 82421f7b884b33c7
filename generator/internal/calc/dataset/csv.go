package dataset

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/textfile"
)

const (
	// maxRowBytes bounds the memory that encoding/csv takes for one row.
	maxRowBytes = 1 << 20
	// separators are in order of preference: tabs and semicolons are never part of a number, but commas may be.
	separators = "\t;,；，|"
)

var (
	// separatorLine is how Excel lets a file name its separator.
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([\t ;,|])"?[\t ;,]*\n`)
	// oneColumn matches how Russian Excel saves the one column «Рост, см», and captures the unit.
	oneColumn   = regexp.MustCompile(`^(?:[^,;\t\n]*\n){0,5}[^,;\t\n]+, ([^,;\t\n]+)(?:\n+-?\d+(?:,\d+)?)+$`)
	paddedQuote = regexp.MustCompile(`("[^"\n]*)"( +)([,;\t\n]|$)`)
)

// KnownEncoding reports whether [Options] take this name of an encoding.
func KnownEncoding(name string) bool { return findEncoding(name) != nil }

func findEncoding(name string) encoding.Encoding {
	switch strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name)) {
	case "", "utf8":
		return encoding.Nop
	case "windows1251", "win1251", "cp1251", "1251":
		return charmap.Windows1251
	case "gbk", "gb2312", "gb18030", "cp936", "windows936", "936":
		return simplifiedchinese.GB18030 // holds the others
	}
	return nil
}

func decode(path string, raw []byte, name string) (*diag.Source, *diag.Problem) {
	const fix = `save it as "CSV UTF-8", or add encoding=windows-1251 (Russian Excel) or encoding=gbk (Chinese Excel)`
	chosen := findEncoding(name)
	if chosen == nil {
		return nil, fileProblem(path, "use windows-1251 or gbk, or leave it out", "unknown encoding %s", quote(name))
	}
	if chosen != encoding.Nop {
		var err error
		if raw, _, err = transform.Bytes(unicode.BOMOverride(chosen.NewDecoder()), raw); err != nil {
			return nil, fileProblem(path, fix, "the file is not %s text", name)
		}
	}
	text, err := textfile.Decode(raw)
	source := diag.NewSource(path, text)
	if err != nil {
		return nil, new(source.Errorf(len(text), "%v", err).WithFix(fix))
	}
	return source, nil
}

// csvFile is the text of a CSV file, with its separator.
type csvFile struct {
	source    *diag.Source
	text      string // the source, prepared for encoding/csv with every offset kept
	start     int    // of the first row
	separator rune
}

func readCSV(path string, raw []byte, options Options) (*grid, *diag.Problem) {
	source, problem := decode(path, raw, options.Encoding)
	if problem != nil {
		return nil, problem
	}
	f := csvFile{source: source, text: strings.TrimRight(source.Text, "\n")}
	if strings.Contains(f.text, `" `) { // encoding/csv accepts padding only inside the closing quote
		f.text = paddedQuote.ReplaceAllString(f.text, `$1$2"$3`)
	}
	named, single := separatorLine.FindStringSubmatch(f.text), oneColumn.FindStringSubmatch(f.text)
	switch {
	case named != nil:
		f.separator, f.start = rune(named[1][0]), len(named[0])
	case single == nil || !isUnit(single[1]) || options.Decimal == Point:
		f.separator = f.findSeparator()
	case options.Decimal == Comma:
		f.separator = ';'
	default:
		doubt := source.Errorf(0, "this may be one column with its unit and decimal commas, or two columns")
		return nil, new(doubt.WithFix("add decimal=comma for one column, or decimal=point for two"))
	}
	rows, problem := f.rows(math.MaxInt)
	return &grid{path: path, rows: rows, separator: f.separator, locate: f.locate}, problem
}

// findSeparator takes the one that turns the most text into numbers, and then the one that splits the most rows.
func (f csvFile) findSeparator() rune {
	found, best := ',', 0
	for _, f.separator = range separators {
		rows, _ := f.rows(sampleRows) // a wrong separator may misplace the quotes
		numeric, split, splitsWords := 0, 0, false
		for _, r := range rows {
			if r.count(isName) > 0 && (len(r.cells) > 1 || strings.Contains(r.cells[0], "，")) {
				splitsWords = true
			}
			if len(r.cells) < 2 {
				continue
			}
			split++
			for _, text := range r.cells {
				if isNumber(text) {
					numeric += len(text) + 1
				}
			}
		}
		if score := numeric*(sampleRows+1) + split; score > best {
			found, best = f.separator, score
			if f.separator == ',' && !splitsWords && len(rows[0].cells) == 1 {
				found = ';' // one name above one column, whose commas are decimal
			}
		}
	}
	return found
}

func (f csvFile) reader(from io.Reader, lazyQuotes bool) *csv.Reader {
	reader := csv.NewReader(from)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = f.separator, -1, lazyQuotes
	reader.TrimLeadingSpace = f.separator != '\t' // it would swallow the tab of an empty cell
	return reader
}

// rows reads the first rows that are not empty.
func (f csvFile) rows(most int) (rows []row, problem *diag.Problem) {
	input := &io.LimitedReader{R: strings.NewReader(f.text[f.start:])}
	reader := f.reader(input, true) // for ООО "Ромашка" in a title, and 5" in a label
	for linesInCells := 0; len(rows) < most; {
		input.N = maxRowBytes
		r := row{offset: f.start + int(reader.InputOffset())}
		cells, err := reader.Read()
		if input.N == 0 {
			tooLong := f.source.Errorf(r.offset, "this row is longer than %d MB", maxRowBytes>>20)
			return rows, new(tooLong.WithFix("look for a quote that is not closed"))
		}
		if err != nil { // with lazy quotes, only the end of the text
			break
		}
		line, _ := reader.FieldPos(0)
		r.number, r.cells = line-linesInCells, cells

		// A lazy quote that is never closed would swallow the rows below in silence.
		if i := slices.IndexFunc(cells, func(text string) bool { return strings.Contains(text, "\n") }); i >= 0 {
			text := f.text[r.offset : f.start+int(reader.InputOffset())]
			if _, err := f.reader(strings.NewReader(text), false).Read(); err != nil {
				unclosed := f.locate(r, i, "the quote that opens this cell is not closed")
				return rows, new(unclosed.WithFix("close it, or remove it"))
			}
		}
		for i, text := range cells {
			linesInCells += strings.Count(text, "\n")
			cells[i] = strings.TrimFunc(text, isBlank)
		}
		if r.extent() > 0 {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// locate reads the row again, so that cells need not carry their places.
func (f csvFile) locate(r row, field int, message string) diag.Problem {
	reader := f.reader(strings.NewReader(f.text[r.offset:]), true)
	cells, _ := reader.Read() // it has been read before
	line, column := reader.FieldPos(min(field, len(cells)-1))
	offset := r.offset
	for range line - 1 {
		offset += strings.IndexByte(f.text[offset:], '\n') + 1
	}
	return f.source.Errorf(offset+column-1, "%s", message)
}
