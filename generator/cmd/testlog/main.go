// Command testlog runs "go test" with the given arguments. It prints what "go test" would, and also each skipped
// test with its reason, which "go test" hides unless it prints everything.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "go test:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	test := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	test.Stderr = os.Stderr
	events, err := test.StdoutPipe()
	if err != nil {
		return err
	}
	if err := test.Start(); err != nil {
		return err
	}
	err = condense(os.Stdout, events)
	events.Close() // if reading failed, "go test" must not wait to be read
	return errors.Join(err, test.Wait())
}
