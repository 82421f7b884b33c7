package main

import "testing"

func TestPagesURL(t *testing.T) {
	for repository, want := range map[string]string{
		"https://github.com/Owner/Stats":                "https://owner.github.io/Stats/",
		"https://x:token@github.com/owner/a.b.git/":     "https://owner.github.io/a.b/",
		"git@github.com:owner/Owner.github.io.git":      "https://owner.github.io/",
		"ssh://git@ssh.github.com:443/owner/course.git": "https://owner.github.io/course/",
		"https://notgithub.com/owner/course":            "",
		"/backup/github.com/owner/course":               "",
	} {
		if got := pagesURL(repository); got != want {
			t.Errorf("%s: got %q, want %q", repository, got, want)
		}
	}
}

func TestATokenIsNotShown(t *testing.T) {
	if got := withoutCredentials("https://me:token@example.org/a@b"); got != "https://example.org/a@b" {
		t.Errorf("got %q", got)
	}
}
