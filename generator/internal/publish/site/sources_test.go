package site

import (
	"encoding/json"
	"os"
	"testing"
	"testing/fstest"
)

// courseOf has files by their paths from content/.
func courseOf(files map[string]string) fstest.MapFS {
	course := fstest.MapFS{}
	for name, text := range files {
		course["content/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return course
}

func TestCoursesAsTheyAreKept(t *testing.T) {
	var cases []struct {
		dialectCase
		Files map[string]string
	}
	raw, err := os.ReadFile("testdata/sources.json")
	if err == nil {
		err = json.Unmarshal(raw, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, tc := range cases {
		t.Run(tc.Name, func(t *testing.T) {
			s := builder().Load(t.Context(), courseOf(tc.Files), Options{})
			tc.check(t, readArticle(t, published(t, s)["ru/a/index.html"]))
		})
	}
}
