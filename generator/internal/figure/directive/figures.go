package directive

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

// longestFileName, in characters, keeps a figure's files within the 255 bytes that file systems allow a name.
const longestFileName = 60

// Figures are the figures of a lesson by id, as package bind reads them.
type Figures map[string]*Figure

// add refuses an id that is taken, and gives the figures without an id theirs: map-1, map-2…
func (fs Figures) add(all []*Figure) {
	files := map[string]*Figure{} // an id names two files, and some systems ignore their letter case
	for _, f := range all {
		if f.ID == "" {
			continue
		}
		refuse := func(fix, format string, args ...any) {
			f.Faults = append(f.Faults, diag.Faultf(f.idOffset, format, args...).WithFix(fix))
		}
		switch other := files[strings.ToLower(f.FileName())]; {
		case fs.Has(f.ID):
			refuse("give each figure an id of its own", "another figure of this lesson already has the id %q", f.ID)
			continue
		case other != nil && strings.EqualFold(other.ID, f.ID):
			refuse("rename one of them", "this id differs from %q only in letter case, "+
				"so on macOS and Windows the figures would share their files", other.ID)
		case other != nil:
			refuse("rename one of them", "this figure and %q would share the file %s.svg", other.ID, f.FileName())
		}
		fs[f.ID], files[strings.ToLower(f.FileName())] = f, f
	}
	counts := map[string]int{}
	for _, f := range all {
		if f.ID != "" || f.spec == nil {
			continue
		}
		for f.ID == "" || files[f.ID] != nil {
			counts[f.Directive]++
			f.ID = f.Directive + "-" + strconv.Itoa(counts[f.Directive])
		}
		fs[f.ID] = f
	}
}

// isID accepts what the id of an image does, but for a path into another folder, where no file will be written.
func isID(text string) bool {
	return text != "" && !strings.Contains(strings.ReplaceAll(text, `\`, "/"), "../") && !strings.ContainsFunc(text,
		func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == '{' || r == '}' })
}

// FileName is the id without the characters that a file system or a URL would refuse.
func (f *Figure) FileName() string {
	name := []rune(f.ID)
	for i, r := range name {
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' {
			name[i] = '-'
		}
	}
	return string(name[:min(len(name), longestFileName)])
}

// IDs lists the ids in order.
func (fs Figures) IDs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fs)), func(id string) bool { return id == bind.LessonID })
}

// Has reports whether a figure has the id.
func (fs Figures) Has(id string) bool { return fs[id] != nil }

// HasTable reports whether data= may name the id.
func (fs Figures) HasTable(id string) bool {
	return fs.Has(id) && fs[id].spec != nil && fs[id].spec.HasTable
}

// Result is the first frame of a figure, which is computed now if it has not been.
func (fs Figures) Result(id string) (*result.Result, error) {
	f := fs[id]
	if f.run != nil {
		if err := f.run(); err != nil {
			return nil, err
		}
	}
	if f.Failed() {
		return nil, nil
	}
	return &f.frames[0].Result, nil
}

// Missing is the error for a value that a figure does not have, or for its bare id if name is "".
func (fs Figures) Missing(id, name string, offset int) *diag.Fault {
	if name != "" {
		return fs[id].missing(name, offset)
	}
	example := append(fs[id].valueNames(), "NAME")[0]
	return diag.Faultf(offset, "%s is a figure, not one of its values", syntax.Quote(id)).
		WithFix("write " + id + "." + example + ", for example")
}

func (f *Figure) missing(name string, offset int) *diag.Fault {
	if f.spec.ValuesNeed != "" && slices.Contains(f.spec.Values, typed.Keyword(name)) {
		return diag.Faultf(offset, "%s has the value %s only with %s=", f.Directive, name, f.spec.ValuesNeed)
	}
	names := f.valueNames()
	isOutside := func(other string) bool { return !strings.HasPrefix(other, name+".") }
	if within := slices.DeleteFunc(slices.Clone(names), isOutside); len(within) > 0 {
		return diag.Faultf(offset, "%s has several values", syntax.Quote(name)).WithFix("use " + bind.Listed(within, "or"))
	}
	return bind.Unknown(offset, "value", name, names)
}

// valueNames lists what the figure has or, with other arguments, would have.
func (f *Figure) valueNames() (names []string) {
	if f.spec != nil {
		names = slices.Clone(f.spec.Values)
	}
	if !f.Failed() {
		for _, name := range f.frames[0].Names() {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
