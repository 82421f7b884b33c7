package metadata

import (
	"strings"
	"testing"
)

func TestTheNearestFileWins(t *testing.T) {
	settings := Read([]string{"echo: no\nlist: [1]", "title: a: b\nexecute：\n\techo: true\n\twarning: 0"})
	for paths, want := range map[string]string{
		"execute.echo echo": "no", "execute.echo": "true", "execute.warning": "0", "list": "a collection",
		"title": "", "echo.inner": "",
	} {
		if got, ok := settings.Value(strings.Fields(paths)...); got != want || ok != (want != "") {
			t.Errorf("%s is %q, %t, want %q", paths, got, ok, want)
		}
	}
}

func TestProfiles(t *testing.T) {
	for profile, want := range map[string]string{
		"{default: a}": "a", "{default: [a, b]}": "a b", "{group: [a, b]}": "a", "{group: [[a, b], [c, d], []]}": "a c",
		"{default: b, group: [[a, b], [c, d]]}": "b c", "a": "",
	} {
		if got := strings.Join(Read([]string{"title: a", "profile: " + profile}).Profiles(), " "); got != want {
			t.Errorf("%s gives %q, want %q", profile, got, want)
		}
	}
}
