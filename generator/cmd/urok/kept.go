package main

import (
	"fmt"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/linked"
)

// printKeptBack prints a line for each thing that is kept back.
func printKeptBack(kept []linked.Kept) {
	if len(kept) > 0 {
		fmt.Println("Kept back from the site:")
	}
	for _, item := range kept {
		fmt.Printf("  %s (%s)\n", item.File, item.Reason)
	}
}

// keptBackLine counts what is kept back in one line, or is "".
func keptBackLine(kept []linked.Kept) string {
	if len(kept) == 0 {
		return ""
	}
	return "Kept back " + countKept(kept) + "; \"urok check\" names them.\n"
}

func countKept(kept []linked.Kept) string {
	counts := map[string]int{}
	for _, item := range kept {
		counts[item.Kind]++
	}
	var parts []string
	if counts["lesson"] > 0 {
		parts = append(parts, diag.Plural(counts["lesson"], "lesson"))
	}
	if counts["solutions"] > 0 {
		parts = append(parts, "the solutions of "+diag.Plural(counts["solutions"], "lesson"))
	}
	if counts["file"] > 0 {
		parts = append(parts, diag.Plural(counts["file"], "file"))
	}
	return strings.Join(parts, ", ")
}
