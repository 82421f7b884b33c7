package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

// report prints each tool's median times and largest peak memory, and urok's time as a share of the others'.
func (b *benchmark) report(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(name string, cell func(column int) (time, memory string), remark string) {
		fmt.Fprint(table, name)
		for i := range b.columns {
			time, memory := cell(i)
			if fmt.Fprint(table, "\t", time); b.memory {
				fmt.Fprint(table, "\t", memory)
			}
		}
		fmt.Fprintf(table, "\t%s\n", remark)
	}
	row(b.title, func(i int) (string, string) { return b.columns[i], "Memory" }, "")
	for _, t := range b.tools {
		remark := ""
		if t.remark != nil {
			remark = t.remark(t.samples[0][len(t.samples[0])-1])
		}
		row(t.name, func(i int) (string, string) {
			if i >= len(t.samples) {
				return "", ""
			}
			return fmt.Sprintf("%.2f s", seconds(t.samples[i])), fmt.Sprintf("%d MB", megabytes(t.samples[i]))
		}, remark)
	}
	urok := b.tools[0]
	for _, t := range b.tools[1:] {
		row(urok.name+" / "+t.name, func(i int) (string, string) {
			if i >= len(t.samples) {
				return "", ""
			}
			return ratio(urok.samples[i], t.samples[i]), ""
		}, "")
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// ratio is that of the medians. After it come the least and the greatest ratio of two samples from the same turn.
func ratio(ours, theirs []sample) string {
	text := fmt.Sprintf("%.2f", seconds(ours)/seconds(theirs))
	if len(ours) == 1 {
		return text
	}
	var ratios []float64
	for i := range ours {
		ratios = append(ratios, ours[i].elapsed.Seconds()/theirs[i].elapsed.Seconds())
	}
	return fmt.Sprintf("%s (%.2f to %.2f)", text, slices.Min(ratios), slices.Max(ratios))
}

func seconds(samples []sample) float64 {
	sorted := slices.SortedFunc(slices.Values(samples), func(a, b sample) int { return cmp.Compare(a.elapsed, b.elapsed) })
	return (sorted[(len(sorted)-1)/2].elapsed + sorted[len(sorted)/2].elapsed).Seconds() / 2
}

func megabytes(samples []sample) int64 {
	return slices.MaxFunc(samples, func(a, b sample) int { return cmp.Compare(a.peakBytes, b.peakBytes) }).peakBytes >> 20
}
