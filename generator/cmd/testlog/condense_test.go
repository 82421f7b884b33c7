package main

import (
	"strings"
	"testing"
)

func TestOnlyPassingTestsAreSilent(t *testing.T) {
	const events = `
{"Action":"build-output","Output":"a.go:1: undefined: x\n"}
{"Action":"output","Package":"p","Test":"Good","Output":"=== RUN   Good\n"}
{"Action":"output","Package":"p","Test":"Good","Output":"chatter\n"}
{"Action":"output","Package":"p","Test":"Browser","Output":"=== RUN   Browser\n"}
{"Action":"output","Package":"p","Test":"Browser","Output":"no browser\n"}
{"Action":"pass","Package":"p","Test":"Good"}
{"Action":"output","Package":"q","Test":"Slow","Output":"panic: test timed out\n"}
{"Action":"output","Package":"p","Test":"Browser","Output":"--- SKIP: Browser\n"}
{"Action":"skip","Package":"p","Test":"Browser"}
{"Action":"output","Package":"p","Output":"PASS\n"}
{"Action":"output","Package":"p","Output":"ok p\n"}
{"Action":"pass","Package":"p"}
{"Action":"output","Package":"q","Test":"Bad","Output":"--- FAIL: Bad\n"}
{"Action":"fail","Package":"q","Test":"Bad"}
{"Action":"output","Package":"q","Output":"FAIL q\n"}
{"Action":"fail","Package":"q"}`
	const want = `a.go:1: undefined: x
no browser
--- SKIP: Browser
ok p
--- FAIL: Bad
panic: test timed out
FAIL q
Tests and subtests: 1 passed, 1 failed, 1 skipped.
`
	var got strings.Builder
	if err := condense(&got, strings.NewReader(events)); err != nil || got.String() != want {
		t.Errorf("got %v and\n%swant\n%s", err, &got, want)
	}
}
