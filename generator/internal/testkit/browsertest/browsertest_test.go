package browsertest

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	defer Stop()
	m.Run()
}

// recorder keeps the errors that would fail a test.
type recorder struct {
	*testing.T
	errors []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.errors = append(r.errors, fmt.Sprintf(format, args...))
}

func page(markup string) string { return "data:text/html," + url.PathEscape(markup) }

func TestUncaughtExceptionFailsTheTest(t *testing.T) {
	var r recorder
	t.Run("page", func(t *testing.T) {
		r.T = t
		tab := NewTab(&r)
		tab.Open(page(`<script>setTimeout(() => { document.title = "late"; missing() })</script>`))
		tab.Wait(`document.title === %s`, "late")
	})
	if r.Skipped() {
		t.SkipNow()
	}
	if len(r.errors) != 1 || !strings.Contains(r.errors[0], "missing is not defined") {
		t.Errorf("errors: %q", r.errors)
	}
}

func TestViolations(t *testing.T) {
	tab := NewTab(t)
	tab.Open(page(`<html lang="en"><title>Form</title><input id="unnamed">`))
	if found := tab.Violations(); len(found) != 1 || !strings.HasPrefix(found[0], "label at #unnamed") {
		t.Errorf("violations: %q", found)
	}
}
