package main

import (
	"fmt"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/linked"
)

// keptItem is one thing that a site leaves out, as "urok check" names it.
type keptItem struct {
	Kind   string `json:"kind"` // lesson, solutions or file
	File   string `json:"file"`
	Reason string `json:"reason"`
}

func keptItems(kept linked.KeptBack) []keptItem {
	items := []keptItem{}
	for _, lesson := range kept.Lessons {
		items = append(items, keptItem{"lesson", lesson.File, lesson.Reason})
	}
	for _, lesson := range kept.Solutions {
		items = append(items, keptItem{"solutions", lesson, "its solutions and answers are withheld"})
	}
	for _, file := range kept.Files {
		items = append(items, keptItem{"file", file.File, file.Reason})
	}
	return items
}

// keptBackList has a line for each thing that is kept back.
func keptBackList(kept linked.KeptBack) string {
	if kept.IsEmpty() {
		return ""
	}
	var list strings.Builder
	list.WriteString("Kept back from the site:\n")
	for _, item := range keptItems(kept) {
		fmt.Fprintf(&list, "  %s (%s)\n", item.File, item.Reason)
	}
	return list.String()
}

// keptBackLine counts what is kept back in one line, or is "".
func keptBackLine(kept linked.KeptBack) string {
	if kept.IsEmpty() {
		return ""
	}
	return "Kept back " + countKept(kept) + "; \"urok check\" names them.\n"
}

func countKept(kept linked.KeptBack) string {
	var parts []string
	if len(kept.Lessons) > 0 {
		parts = append(parts, diag.Plural(len(kept.Lessons), "lesson"))
	}
	if len(kept.Solutions) > 0 {
		parts = append(parts, "the solutions of "+diag.Plural(len(kept.Solutions), "lesson"))
	}
	if len(kept.Files) > 0 {
		parts = append(parts, diag.Plural(len(kept.Files), "file"))
	}
	return strings.Join(parts, ", ")
}
