package scaffold

import (
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
)

// Only the workflow of this repository runs on every push, so the copy that new courses get must keep up with it.
func TestWorkflowPublishesAsOursDoes(t *testing.T) {
	own, err := os.ReadFile(filepath.Join("../../../..", workflowPath))
	if err != nil {
		t.Fatal(err)
	}
	_, theirs, _ := strings.Cut(workflow, " install\n")
	if _, ours, _ := strings.Cut(string(own), " install\n"); theirs == "" || theirs != ours {
		t.Errorf("a new course has\n%s\nand this repository has\n%s", theirs, ours)
	}
}

type step struct {
	Run, Uses string
	With      map[string]string
}

// buildSteps returns the steps of a new course's workflow, and a function that finds one by a part of what it does.
func buildSteps(t *testing.T) (steps []step, index func(part string) int) {
	t.Helper()
	var parsed struct {
		Jobs struct{ Build struct{ Steps []step } }
	}
	if err := yaml.Unmarshal([]byte(workflow), &parsed); err != nil {
		t.Fatal(err)
	}
	steps = parsed.Jobs.Build.Steps
	return steps, func(part string) int {
		i := slices.IndexFunc(steps, func(s step) bool { return strings.Contains(s.Run+s.Uses, part) })
		if i < 0 {
			t.Fatalf("no step has %q", part)
		}
		return i
	}
}

func TestDriftIsCheckedThoughStatusFails(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("this test needs bash")
	}
	steps, index := buildSteps(t)
	const failing = `urok() { echo "ran $1"; return 1; }; `
	command := exec.CommandContext(t.Context(), "bash", "-e", "-c", failing+steps[index("urok status")].Run)
	summary := filepath.Join(t.TempDir(), "summary")
	command.Env = append(os.Environ(), "GITHUB_STEP_SUMMARY="+summary)
	log, _ := command.CombinedOutput()
	if text, _ := os.ReadFile(summary); !strings.Contains(string(text), "ran status\nran check\n") {
		t.Errorf("the summary is %q, and the log %q", text, log)
	}
}

func TestPrintedBooksAreKeptBetweenRuns(t *testing.T) {
	steps, index := buildSteps(t)
	cache := steps[index("actions/cache@")]
	if cache.With["path"] != "~/.cache/urok" || cache.With["restore-keys"] == "" ||
		index("actions/cache@") > index("urok pdf") {
		t.Errorf("urok pdf starts without the last run's cache: %v", cache)
	}
}

// setup-go installs exactly what go.mod names, and its go line names a first release, without any later fix.
func TestWorkflowsBuildWithAPatchedGo(t *testing.T) {
	text, err := os.ReadFile("../../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	m := regexp.MustCompile(`(?m)^go (\S+)\s+toolchain (\S+)`).FindStringSubmatch(string(text))
	if m == nil || version.Compare(m[2], "go"+m[1]) <= 0 {
		t.Errorf("go.mod has no toolchain newer than its go line: %q", m)
	}
}
