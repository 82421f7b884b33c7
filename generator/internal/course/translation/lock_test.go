package translation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

const (
	ruProse = "Введение.\n## А\nРаз два.\n## Б\n> Цитата в две\n> строки.\n## В\n- Пункт списка\n```\nif a:\n  b\n```\n"
	zhProse = "引言。\n## 甲\n先验**分布**，MAP 估计。\n## 乙\n> 两行的引文。\n## 丙\n- 列表\n"
)

func accepted(t *testing.T, pairs ...Pair) *Lock {
	t.Helper()
	lock, _ := ParseLock(nil)
	for _, p := range pairs {
		lock.Accept(p)
	}
	reread, problems := ParseLock(lock.Bytes())
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return reread
}

func TestStaleness(t *testing.T) {
	editA, editJia, editYi := []string{"Раз", "Три"}, []string{"先验", "后验"}, []string{"两行", "三行"}
	insert := []string{"## Б", "## Новый\nТекст.\n## Б"}
	for name, test := range map[string]struct {
		ru, zh []string
		source locale.Lang
		want   string // state, stale language, and each section with its counterpart
	}{
		"untouched": {want: "in step"},
		"rewrapped": {ru: []string{"Раз два", "Раз\nдва", "в две\n> строки", "в\nдве строки", "Пункт списка", "Пункт\n  списка", "\n## В", "  \n\n## В"},
			zh: []string{"先验**", "先\n验\n**", "MAP 估", "MAP\n估", "两行的", "两行\n> 的"}, want: "in step"},
		"words joined":              {ru: []string{"Раз два", "Раздва"}, want: "stale zh А→1"},
		"no longer a quote":         {ru: []string{"> ", ""}, want: "stale zh Б→2"},
		"code indented":             {ru: []string{"  b", "b"}, want: "stale zh В→3"},
		"opening text":              {ru: []string{"Введение", "Начало"}, want: "stale zh →0"},
		"heading":                   {ru: []string{"## Б", "## Г"}, want: "stale zh Г→2"},
		"Chinese first":             {zh: editJia, want: "stale ru 甲→1"},
		"the translation is edited": {zh: editJia, source: "ru", want: "not yet accepted"},
		"both in one section":       {ru: editA, zh: editJia, source: "ru", want: "not yet accepted"},
		"both, with no source":      {ru: editA, zh: editYi, want: "not yet accepted"},
		"an unrelated edit":         {ru: editA, zh: editYi, source: "ru", want: "stale zh А→1"},
		"inserted":                  {ru: insert, want: "stale zh Новый→-1"},
		"inserted before an edit":   {ru: append(insert, "Цитата", "Фраза"), want: "stale zh Новый→-1 Б→2"},
		"inserted in both":          {ru: insert, zh: []string{"## 乙", "## 新\n文。\n## 乙"}, source: "ru", want: "not yet accepted"},
		"removed":                   {ru: []string{"## А\nРаз два.\n", ""}, want: "stale zh 甲→1"},
	} {
		lock := accepted(t, pair("a", ruProse, zhProse))
		p := pair("a", edit(ruProse, test.ru...), edit(zhProse, test.zh...))
		lang, sections := lock.Stale(p, test.source)
		got := fmt.Sprint(lock.Status(p, test.source).State, " ", lang)
		for _, section := range sections {
			got += fmt.Sprintf(" %s→%d", section.Title, section.Counterpart)
		}
		if got = strings.TrimSpace(got); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestOnlyTheSourceOfATitleCounts(t *testing.T) {
	p := pair("a", ruProse, zhProse)
	lock := accepted(t, pair("a", ruProse, zhProse))
	p.Twins["ru"].Sections[1].Title = "Формула (2.1)"
	if state := lock.Status(p, "ru").State; state != InStep {
		t.Errorf("got %s", state)
	}
}

func TestARenamedLessonKeepsItsRecord(t *testing.T) {
	lock := accepted(t, pair("old/index", ruProse, zhProse), pair("other", "", ""))
	p := pair("new", ruProse, zhProse)
	p.Aliases = []string{"old"}
	if state := lock.Status(p, "").State; state != InStep {
		t.Errorf("got %s", state)
	}
	lock.Accept(p)
	if text := string(lock.Bytes()); strings.Contains(text, "old") || !strings.Contains(text, `"new"`) ||
		!strings.Contains(text, `"other"`) {
		t.Errorf("got %s", text)
	}
}

// The golden file stands for every lock that users have committed: it must never be regenerated.
func TestVersion1(t *testing.T) {
	golden, err := os.ReadFile("testdata/version1.lock")
	if err != nil {
		t.Fatal(err)
	}
	pairs := []Pair{pair("часть 1/index", ruProse, zhProse), pair("a", "Раз два.\n## А\n", "引言。\n")}
	pairs[0].Twins["ru"].Title = "Version 1 has no hash of it"
	lock, problems := ParseLock([]byte("\ufeff" + strings.ReplaceAll(string(golden), "\n", "\r\n")))
	if state := lock.Status(pairs[0], "ru").State; len(problems) > 0 || state != InStep {
		t.Errorf("got %s, %v", state, problems)
	}
	if lang, sections := lock.Stale(pairs[1], ""); lang != "" {
		t.Errorf("%s is stale: %v", lang, sections)
	}
	// Accepting another lesson carries the old records over as they are.
	lock.Accept(pair("я", "", ""))
	if _, records, _ := bytes.Cut(golden, []byte("version 1")); !bytes.Contains(lock.Bytes(), records) {
		t.Errorf("got\n%s", lock.Bytes())
	}
}

func TestLockProblems(t *testing.T) {
	const row = "\n000000000000:-\n"
	for text, want := range map[string]string{
		"version 1\n<<<<<<< HEAD\n":                 "2:1: error: the file has an unresolved merge conflict",
		"version 3\nanything\n":                     "1:1: error: the lock has version 3, and this urok reads up to version 2",
		`"a"` + row:                                 `1:1: error: the lock must start with "version 2"`,
		"version 1\n\"a\"\n00:-\n":                  "3:1: error: this line is neither",
		"version 1\n\"a\"" + row + "-:000000000000": `4:1: warning: "a" has two different records`,
	} {
		lock, problems := ParseLock([]byte(text))
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), LockPath+":"+want) || len(lock.records) > 0 {
			t.Errorf("%q: got %v", text, problems)
		}
	}
}

func TestGitMergesNeighbours(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	a, b, newA, newB := pair("a", "1", "1"), pair("b", "2", "2"), pair("a", "3", "3"), pair("b", "4", "4")
	for _, test := range []struct {
		flag                     string
		base, ours, theirs, want []Pair
	}{
		{"--no-diff3", []Pair{a, b}, []Pair{newA, b}, []Pair{a, newB}, []Pair{newA, newB}},
		{"--no-diff3", []Pair{a}, []Pair{newA}, []Pair{a, b}, []Pair{newA, b}},
		{"--no-diff3", []Pair{b}, []Pair{a, b}, []Pair{newB}, []Pair{a, newB}},
		{"--union", []Pair{a}, []Pair{newA}, []Pair{pair("a", "5", "5")}, nil},
		{"--union", nil, []Pair{b}, []Pair{a}, []Pair{a, b}},
	} {
		dir := t.TempDir()
		for name, pairs := range map[string][]Pair{"base": test.base, "ours": test.ours, "theirs": test.theirs} {
			if err := os.WriteFile(filepath.Join(dir, name), accepted(t, pairs...).Bytes(), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		git := exec.Command("git", "merge-file", "--stdout", test.flag, "ours", "base", "theirs")
		git.Dir = dir
		merged, err := git.Output()
		lock, problems := ParseLock(merged)
		if err != nil || diag.HasErrors(problems) || !bytes.Equal(lock.Bytes(), accepted(t, test.want...).Bytes()) {
			t.Errorf("%v, %v:\n%s", err, problems, merged)
		}
	}
}

func TestTable(t *testing.T) {
	lock := accepted(t, pair("a", "1", "1"), pair("先验", ruProse, zhProse))
	var statuses []Status
	for _, p := range []Pair{
		pair("a", "1", "1"), pair("先验", edit(ruProse, "Раз", "Три"), zhProse), pair("new", "", ""),
		pair("b", "$$x$$", "$$y$$"),
		{Path: "c", Twins: map[locale.Lang]*Twin{"ru": twin("", "")}},
	} {
		statuses = append(statuses, lock.Status(p, "ru"))
	}
	want := `LESSON  STATE             DETAILS
a       in step
先验    stale             zh is behind: section "А" changed in ru (ru.md:2:1)
new     not yet accepted
b       drifted           zh.md:1:3: the display formula differs from its twin at ru.md:1:3: "y" here, "x" there
c       missing           no zh twin

5 lessons: 1 in step, 1 not yet accepted, 1 stale, 1 drifted, 1 missing
`
	if got := Table(statuses); got != want {
		t.Errorf("got\n%s", got)
	}
	got, _ := json.Marshal(statuses[4])
	if string(got) != `{"lesson":"c","state":"missing","language":"zh","details":["no zh twin"]}` {
		t.Errorf("got %s", got)
	}
}
