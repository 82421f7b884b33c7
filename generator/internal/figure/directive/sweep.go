package directive

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// mostSamples is how many frames stand side by side where there is no slider. They are all that a page carries.
const mostSamples = 4

// FramesPerFile is how many of the other frames a page loads at once.
const FramesPerFile = 20

// sweeps are those of the directive, each at its first number.
func (f *Figure) sweeps() bind.Frame {
	if f.Failed() {
		return nil
	}
	return f.frames[0].settings
}

// sweepNames are the swept arguments. One that holds several sweeps is numbered: prior.1, prior.2.
func (f *Figure) sweepNames() (names []string) {
	counts, seen := map[string]int{}, map[string]int{}
	for _, s := range f.sweeps() {
		counts[s.Argument]++
	}
	for _, s := range f.sweeps() {
		name := s.Argument
		if seen[name]++; counts[name] > 1 {
			name += "." + strconv.Itoa(seen[name])
		}
		names = append(names, name)
	}
	return names
}

// at is the frame's number in each sweep.
func (f frame) at() (numbers []float64) {
	for _, s := range f.settings {
		numbers = append(numbers, s.Number())
	}
	return numbers
}

func (f *Figure) sliderHeadings(of frame) (headings []string) {
	for _, s := range of.settings {
		headings = append(headings, s.Heading(f.loc))
	}
	return headings
}

// frameHeading is "" without a sweep.
func (f *Figure) frameHeading(of frame) string {
	return strings.Join(f.sliderHeadings(of), f.loc.Separator())
}

// samples picks the frames that stand side by side: of one sweep, evenly spread; of several, corners of their grid,
// such that each two sweeps meet at both ends of each.
func (f *Figure) samples() (picked []int) {
	n := min(len(f.frames), mostSamples)
	if !slices.ContainsFunc(f.sweeps(),
		func(s bind.Setting) bool { return 1 < len(s.Numbers) && len(s.Numbers) < len(f.frames) }) {
		step := float64(len(f.frames)-1) / float64(max(n-1, 1))
		for i := range n {
			picked = append(picked, int(math.Round(float64(i)*step)))
		}
		return picked
	}
	for _, corner := range [mostSamples][]int{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}} {
		index := 0
		for i, s := range f.sweeps() {
			index = index*len(s.Numbers) + corner[i]*(len(s.Numbers)-1)
		}
		picked = append(picked, index)
	}
	return slices.Compact(picked)
}

// FrameFiles is how many files hold the frames that the page does not carry.
func (f *Figure) FrameFiles() int {
	if !f.slides() || len(f.frames) <= mostSamples {
		return 0
	}
	return (len(f.frames) + FramesPerFile - 1) / FramesPerFile
}

// FramesInFile are the frames of one of the [Figure.FrameFiles], counting from 0.
func (f *Figure) FramesInFile(file int) (views []FrameView) {
	ownLegends := !chart.SameLegend(f.charts())
	for i := file * FramesPerFile; i < min((file+1)*FramesPerFile, len(f.frames)); i++ {
		if !slices.Contains(f.samples(), i) {
			views = append(views, f.frameView(i, ownLegends))
		}
	}
	return views
}

// version changes with the directive and with what the page shows of it. It keeps a browser from putting old frames
// from its cache into a newer page.
func (f *Figure) version(samples []FrameView) string {
	sum := crc32.NewIEEE()
	fmt.Fprint(sum, f.text)
	for _, frame := range f.frames {
		fmt.Fprint(sum, f.frameHeading(frame))
	}
	for _, sample := range samples {
		fmt.Fprint(sum, sample.Panels)
	}
	return strconv.FormatUint(uint64(sum.Sum32()), 36)
}
