package address

import (
	"net/url"
	"testing"
)

// Package url resolves a link as a browser does.
func TestRelativeLeadsToItsTarget(t *testing.T) {
	folders := []string{"", "ru/", "ru/map/", "ru/map2/", "ru-zh/map/", "ru/a:b/", "zh/先验 1/", "ru/50%#?/"}
	for _, dir := range folders {
		for _, target := range append(folders, "course-ru.pdf", "ru/map/a.png") {
			link := Relative(dir, target)
			got, err := (&url.URL{Scheme: "https", Host: "example.org", Path: "/site/" + dir}).Parse(link)
			if err != nil || got.Path != "/site/"+target {
				t.Errorf("from %q, the link %q to %q leads to %v: %v", dir, link, target, got, err)
			}
		}
	}
}

func TestOnlyIDsSideBySideHaveALanguage(t *testing.T) {
	got := [3]string{SideBySide.Fragment("zh", "a b"), Root("zh").Fragment("zh", "a"), SideBySide.Fragment("zh", "")}
	if got != [3]string{"#zh:a%20b", "#a", ""} {
		t.Errorf("got %q", got)
	}
}
