package yamlfile

import (
	"testing"
	"time"

	"urok/generator/internal/base/diag"
)

func TestDecodedKeepsNestedMappingsAndTimes(t *testing.T) {
	value := map[string]any{
		"build": map[string]any{"render": "never", "list": false},
		"date":  time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC),
	}
	root := Decoded(diag.NewSource("a.md", "+++"), 0, "cascade", value, func(p diag.Problem) { t.Error(p) })
	cascade := root.Fields([]string{"build", "date"})
	build := cascade["build"].Fields([]string{"render", "list"})
	if build["render"].Text() != "never" || !build["list"].IsFalse() || cascade["date"].Text() != "2030-01-02T03:04:05Z" {
		t.Errorf("got %q, %q, %q", build["render"].Text(), build["list"].Text(), cascade["date"].Text())
	}
}
