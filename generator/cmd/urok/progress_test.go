package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	shown := func(terminal bool) string {
		var out strings.Builder
		synctest.Test(t, func(*testing.T) {
			p := showProgress(&out, terminal)
			p.set("zh", "loading")
			p.set("ru", "loading")
			time.Sleep(1100 * time.Millisecond)
			p.set("zh", "drawing")
			time.Sleep(4 * time.Second)
			p.set("ru", "")
			time.Sleep(time.Second)
			p.stop()
		})
		return out.String()
	}
	if got, want := shown(false), "[3 s] ru: loading; zh: drawing\n[5 s] zh: drawing\n"; got != want {
		t.Errorf("a log gets %q, want %q", got, want)
	}
	got := shown(true)
	if !strings.Contains(got, "\r[1 s] ru: loading; zh: loading\r") ||
		!strings.HasSuffix(got, "drawing\r"+strings.Repeat(" ", 17)+"\r") {
		t.Errorf("a terminal gets %q", got)
	}
}
