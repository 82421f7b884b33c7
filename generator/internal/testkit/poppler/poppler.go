// Package poppler reads a PDF back for tests, with the programs of poppler-utils.
package poppler

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Run reads a PDF with a program that shares no code with the browser or with urok. "FILE" in args stands for it.
func Run(t *testing.T, pdf []byte, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skipf("this test needs %s, of poppler-utils", program)
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "FILE"), pdf, 0o600); err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil || strings.Contains(complaints.String(), "Syntax") {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return string(out)
}

// PageLines is each page's text, in lines with single spaces.
func PageLines(t *testing.T, pdf []byte) (pages [][]string) {
	t.Helper()
	for page := range strings.SplitSeq(strings.TrimSuffix(Run(t, pdf, "pdftotext", "-layout", "FILE", "-"), "\f"), "\f") {
		var lines []string
		for line := range strings.Lines(page) {
			if words := strings.Fields(line); len(words) > 0 {
				lines = append(lines, strings.Join(words, " "))
			}
		}
		pages = append(pages, lines)
	}
	return pages
}

// ExpectText looks in the order in which the text is drawn, which is how a reader copies it. Spaces do not count.
func ExpectText(t *testing.T, pdf []byte, present, absent []string) {
	t.Helper()
	squeeze := func(text string) string {
		return strings.Join(strings.Fields(strings.ReplaceAll(text, "\u200b", "")), "")
	}
	text := Run(t, pdf, "pdftotext", "-raw", "FILE", "-")
	for _, want := range present {
		if !strings.Contains(squeeze(text), squeeze(want)) {
			t.Errorf("the PDF lacks %q:\n%s", want, text)
		}
	}
	for _, unwanted := range absent {
		if strings.Contains(squeeze(text), squeeze(unwanted)) {
			t.Errorf("the PDF has %q:\n%s", unwanted, text)
		}
	}
}

// Addresses lists where the links that leave a PDF lead.
func Addresses(t *testing.T, pdf []byte) (urls []string) {
	t.Helper()
	for line := range strings.Lines(Run(t, pdf, "pdfinfo", "-url", "FILE")) {
		if fields := strings.Fields(line); len(fields) == 3 && fields[1] == "Annotation" {
			urls = append(urls, fields[2])
		}
	}
	return urls
}
