package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// event is a line of "go test -json".
type event struct {
	Action, Package, Test, Output string
}

// condense copies the packages' own lines and the output of every test that does not pass.
func condense(w io.Writer, r io.Reader) error {
	var held []event // the output of tests that have not ended
	release := func(to io.Writer, ended event) {
		held = slices.DeleteFunc(held, func(e event) bool {
			belongs := e.Package == ended.Package && (e.Test == ended.Test || ended.Test == "")
			if belongs {
				fmt.Fprint(to, e.Output)
			}
			return belongs
		})
	}

	tests := map[string]int{}
	for decoder := json.NewDecoder(r); ; {
		var e event
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		switch {
		case e.Test == "":
			release(w, e) // a test that a timeout cuts short never ends
			if e.Output != "PASS\n" {
				fmt.Fprint(w, e.Output)
			}
		case e.Action == "output" && !strings.HasPrefix(e.Output, "=== "):
			held = append(held, e)
		case e.Action == "pass":
			tests[e.Action]++
			release(io.Discard, e)
		case e.Action == "fail" || e.Action == "skip":
			tests[e.Action]++
			release(w, e)
		}
	}
	_, err := fmt.Fprintf(w, "Tests and subtests: %d passed, %d failed, %d skipped.\n", tests["pass"], tests["fail"],
		tests["skip"])
	return err
}
