package site

import (
	"bytes"
	"encoding/csv"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/course/address"
)

// Processor families round differently. That moves the last digits of an integral, and sends a chain on another path.
func TestCommittedFiguresAreUpToDate(t *testing.T) {
	s, checkout := ownCourse(t, ""), os.DirFS(repository)
	versions := func(name string) (committed, built []byte) {
		built, err := s.figures[name].Bytes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		committed, _ = fs.ReadFile(checkout, path.Join(address.Figures, name)) // a missing file is an outdated one
		return committed, built
	}
	var outdated []string
	for _, name := range s.FigurePaths() {
		committed, built := versions(name)
		if bytes.Equal(committed, built) {
			continue
		}
		oldValues, newValues := versions(strings.TrimSuffix(name, path.Ext(name)) + ".csv")
		switch old, current := readRecords(oldValues), readRecords(newValues); {
		case committed == nil:
		case bytes.Contains(newValues, []byte(".mcse,")) && !bytes.Equal(oldValues, newValues) && meansAgree(old, current):
			continue
		case !bytes.Equal(oldValues, newValues) && drawsAgree(old, current):
			continue
		case path.Ext(name) == ".csv" && slices.EqualFunc(slices.Concat(old...), slices.Concat(current...), cellsAgree):
			continue
		}
		outdated = append(outdated, name)
	}
	err := fs.WalkDir(checkout, address.Figures, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path.Base(name), ".") && s.File(name) == nil {
			outdated = append(outdated, name)
		}
		return err
	})
	if err != nil || len(outdated) > 0 {
		t.Errorf("figures/ is out of date: run `make build` and commit it. %d files differ, such as %q (%v)",
			len(outdated), outdated[:min(len(outdated), 3)], err)
	}
}

func readRecords(file []byte) [][]string {
	records, _ := csv.NewReader(bytes.NewReader(file)).ReadAll() // a damaged file has none, and so agrees with nothing
	return records
}

func cellsAgree(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return a == b || errX == nil && errY == nil && math.Abs(x-y) <= 1e-7*math.Abs(x)+1e-12
}

// meansAgree compares the values of two runs of the sampler, by their Monte Carlo errors.
func meansAgree(old, current [][]string) bool {
	byName := func(records [][]string) map[string]float64 {
		values := map[string]float64{}
		for _, record := range records {
			last := len(record) - 1
			values[strings.Join(record[:last], ",")], _ = strconv.ParseFloat(record[last], 64)
		}
		return values
	}
	was, is := byName(old), byName(current)
	for name, mean := range is {
		mcse := strings.Replace(name, ".mean,", ".mcse,", 1)
		if oldMean, ok := was[name]; mcse != name && (!ok || math.Abs(mean-oldMean) > 5*math.Hypot(is[mcse], was[mcse])) {
			return false
		}
	}
	return true
}

// drawsAgree compares two long tables of a plot as samples, by the mean and the spread of their last column.
func drawsAgree(old, current [][]string) bool {
	const leastDraws = 1000
	if len(old) != len(current) || len(old) < leastDraws {
		return false
	}
	moments := func(records [][]string) (mean, sd float64) {
		var draws []float64
		for _, record := range records[1:] {
			draw, _ := strconv.ParseFloat(record[len(record)-1], 64)
			draws = append(draws, draw)
		}
		return stat.MeanStdDev(draws, nil)
	}
	oldMean, oldSD := moments(old)
	mean, sd := moments(current)
	return math.Hypot(mean-oldMean, sd-oldSD) <= sd/20
}
