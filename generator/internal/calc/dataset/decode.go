package dataset

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/textfile"
)

const encodingFix = `save it as "CSV UTF-8", or add encoding=windows-1251 (Russian Excel) or encoding=gbk (Chinese Excel)`

// KnownEncoding reports whether [Read] takes this name of an encoding.
func KnownEncoding(name string) bool {
	return findEncoding(name) != nil
}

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
	chosen := findEncoding(name)
	if chosen == nil {
		return nil, new(diag.FileError(path, "unknown encoding %s", quote(name)).WithFix("use windows-1251 or gbk, or leave it out for UTF-8"))
	}
	if chosen != encoding.Nop {
		var err error
		if raw, _, err = transform.Bytes(unicode.BOMOverride(chosen.NewDecoder()), raw); err != nil {
			return nil, new(diag.FileError(path, "the file is not %s text", name).WithFix(encodingFix))
		}
	}
	text, err := textfile.Decode(raw)
	source := diag.NewSource(path, text)
	if err != nil {
		return nil, new(source.Errorf(len(text), "%v", err).WithFix(encodingFix))
	}
	return source, nil
}
