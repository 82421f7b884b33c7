package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
)

// report prints each generator's median time and largest peak memory, and urok's time as a share of the others'.
func report(out io.Writer, generators []*generator) error {
	urok := generators[0]
	_, course, _ := bytes.Cut(urok.said, []byte(" s: "))
	course, _, _ = bytes.Cut(course, []byte(";"))
	fmt.Fprintf(out, "%s; %d cores, %s/%s\n\n", course, runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH)

	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tEmpty cache\tMemory\tFull cache\tMemory")
	for _, g := range generators {
		fmt.Fprintf(table, "%s\t%.2f s\t%d MB\t%.3f s\t%d MB\n", g.name, seconds(g.cold), megabytes(g.cold), seconds(g.warm), megabytes(g.warm))
	}
	for _, g := range generators[1:] {
		fmt.Fprintf(table, "urok / %s\t%.2f\t\t%.2f\t\n", g.name, seconds(urok.cold)/seconds(g.cold), seconds(urok.warm)/seconds(g.warm))
	}
	return table.Flush()
}

func seconds(samples []sample) float64 {
	sorted := slices.SortedFunc(slices.Values(samples), func(a, b sample) int { return cmp.Compare(a.elapsed, b.elapsed) })
	return (sorted[(len(sorted)-1)/2].elapsed + sorted[len(sorted)/2].elapsed).Seconds() / 2
}

func megabytes(samples []sample) int64 {
	return slices.MaxFunc(samples, func(a, b sample) int { return cmp.Compare(a.peakBytes, b.peakBytes) }).peakBytes >> 20
}
