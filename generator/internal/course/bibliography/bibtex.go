package bibliography

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"modernc.org/quickjs"
)

// The syntax is read by the parser of Better BibTeX, which takes keys in any alphabet and goes on after a broken entry.
//
//go:embed third_party/bibtex-parser/esm/*.js
var parserFiles embed.FS

// parserDriver spares the parser counting lines for each error, which takes quadratic time.
const parserDriver = `import { Library } from "verbatim.js";
globalThis.parseBibTeX = (text) => {
  const library = new Library(text);
  library.location = () => "offset " + library.pos;
  library.parse();
  return JSON.stringify({ entries: library.entries, errors: library.errors });
};`

// bibFile is the parser's result.
type bibFile struct {
	Entries []bibEntry
	Errors  []struct {
		Error string
		Input string // the entry that was given up; empty for an unknown @string
	}
}

// bibEntry is an entry whose values are still TeX. Its type and the names of its fields are in lower case.
type bibEntry struct {
	Type, Key string
	Fields    map[string]string
	Input     string // its text; empty if it could not be read to its end
}

func parseBibTeX(ctx context.Context, text string) (file bibFile, err error) {
	js, err := quickjs.NewVM()
	if err != nil {
		return file, err
	}
	defer js.Close()
	defer context.AfterFunc(ctx, js.Interrupt)()
	js.SetModuleLoader(func(_ *quickjs.VM, name string) (string, error) {
		module, err := parserFiles.ReadFile("third_party/bibtex-parser/esm/" + path.Base(name))
		return string(module), err
	}, nil)
	if _, err := js.Eval(parserDriver, quickjs.EvalModule); err != nil {
		return file, err
	}
	// The parser refuses a value with an odd number of dollars, as BibTeX does not, so it is shown none.
	const dollar = "\ufdd0"
	result, err := js.Call("parseBibTeX", strings.ReplaceAll(text, "$", dollar))
	if err != nil {
		return file, err
	}
	err = json.Unmarshal([]byte(strings.ReplaceAll(fmt.Sprint(result), dollar, "$")), &file)
	return file, err
}
