package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAcceptsAtOnceLoseNoRecord(t *testing.T) {
	const lessons = 12
	dir := t.TempDir()
	var commands []*exec.Cmd
	for i := range lessons {
		name := fmt.Sprint("lesson", i)
		for lang, text := range map[string]string{"ru": "Текст.", "zh": "文字。"} {
			folder := filepath.Join(dir, "content", lang)
			if err := os.MkdirAll(folder, 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(folder, name+".md"), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		commands = append(commands, exec.Command("urok", "status", dir, "--accept", name))
	}
	for _, command := range commands {
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
	}
	for _, command := range commands {
		if err := command.Wait(); err != nil {
			t.Error(err)
		}
	}
	out, err := exec.Command("urok", "status", dir).Output()
	if want := fmt.Sprintf("%d lessons: %[1]d in step\n", lessons); err != nil || !strings.HasSuffix(string(out), want) {
		t.Errorf("%v:\n%s", err, out)
	}
}
