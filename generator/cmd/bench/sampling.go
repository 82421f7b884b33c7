package main

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"urok/generator/estimator"
)

// largeModel is a regression with an intercept for each group. stan/NAME.stan is the same model.
type largeModel struct {
	name         string
	groups, rows int
	likelihood   string
	outcome      func(predictor float64, rng *rand.Rand) float64
}

const largePriors = "mu ~ normal(0, 5); tau ~ halfnormal(2); a[g] ~ normal(mu, tau); b ~ normal(0, 5); c ~ normal(0, 5); "

var largeModels = []largeModel{
	{"logistic", 60, 4000, "y ~ bernoulli(sigmoid(a[g] + b*x + c*z))", flip},
	{"linear", 386, 12_000, "s ~ halfnormal(2); y ~ normal(a[g] + b*x + c*z, s)", addNoise},
}

func flip(logit float64, rng *rand.Rand) float64 {
	return math.Floor(rng.Float64() + 1/(1+math.Exp(-logit)))
}

func addNoise(mean float64, rng *rand.Rand) float64 { return mean + rng.NormFloat64() }

func (m largeModel) directive() string {
	return `posterior data=data.csv model="` + largePriors + m.likelihood + `"`
}

// writeData writes the same rows for both programs, as data.csv and data.json. The groups differ much in size.
func (m largeModel) writeData(dir string) error {
	rng := rand.New(rand.NewPCG(1, 2))
	intercepts := make([]float64, m.groups)
	for i := range intercepts {
		intercepts[i] = 0.3 + 0.6*rng.NormFloat64()
	}
	data := struct {
		Groups, Rows int
		G            []int
		X, Z, Y      []float64
	}{Groups: m.groups, Rows: m.rows}
	table := []byte("g,x,z,y\n")
	for row := range m.rows {
		g, x, z := row, rng.NormFloat64(), rng.NormFloat64()
		if row >= m.groups {
			g = int(float64(m.groups) * math.Pow(rng.Float64(), 2))
		}
		y := m.outcome(intercepts[g]+0.8*x-0.5*z, rng)
		data.G, data.X, data.Z, data.Y = append(data.G, g+1), append(data.X, x), append(data.Z, z), append(data.Y, y)
		table = fmt.Appendf(table, "%d,%v,%v,%v\n", g+1, x, z, y)
	}
	encoded, err := json.Marshal(data)
	write := func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o644) }
	return errors.Join(err, write("data.csv", table), write("data.json", encoded))
}

// cost is the processor time that a sampler took, and the least effective size, bulk or tail, among the unknowns.
type cost struct {
	name string
	time time.Duration
	ess  float64
}

func (c cost) millisecondsPerDraw() float64 { return 1000 * c.time.Seconds() / c.ess }

// sampling compares each urok with CmdStan, if the variable CMDSTAN names its folder. Stan's compiling is left out.
func sampling(out io.Writer, setups string, uroks []program, stanDraws int) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, m := range largeModels {
		dir := filepath.Join(setups, "stan")
		if err := m.writeData(dir); err != nil {
			return err
		}
		var costs []cost
		for _, urok := range uroks {
			c, err := m.sampleWith(urok, dir)
			if costs = append(costs, c); err != nil {
				return fmt.Errorf("%s on the %s model: %w", urok.name, m.name, err)
			}
		}
		if home := os.Getenv("CMDSTAN"); home != "" {
			c, err := m.sampleWithStan(home, dir, stanDraws)
			if costs = append(costs, c); err != nil {
				return fmt.Errorf("CmdStan on the %s model: %w", m.name, err)
			}
		}
		fmt.Fprintf(table, "Sampling, %s\tProcessor time\tEffective draws\tFor each\turok / it\n", m.name)
		for _, c := range costs {
			fmt.Fprintf(table, "%s\t%.2f s\t%.0f\t%.2f ms\t%.3f\n",
				c.name, c.time.Seconds(), c.ess, c.millisecondsPerDraw(), costs[0].millisecondsPerDraw()/c.millisecondsPerDraw())
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

// processorTime runs a command in a folder.
func processorTime(command *exec.Cmd, dir string) (spent time.Duration, stdout []byte, err error) {
	var stderr strings.Builder
	command.Dir, command.Stderr = dir, &stderr
	if stdout, err = command.Output(); err != nil {
		return 0, nil, fmt.Errorf("%w\n%s", err, &stderr)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime(), stdout, nil
}

func (m largeModel) sampleWith(urok program, dir string) (cost, error) {
	spent, stdout, err := processorTime(urok.command(filepath.Join(dir, "cache"), "eval", "--json", m.directive()), dir)
	if err != nil {
		return cost{}, err
	}
	var printed struct{ Values struct{ ESS float64 } }
	err = json.Unmarshal(stdout, &printed)
	return cost{urok.name, spent, printed.Values.ESS}, err
}

// sampleWithStan runs four chains, each with as many steps of warm-up as draws, as is Stan's default.
func (m largeModel) sampleWithStan(home, dir string, draws int) (cost, error) {
	binary, output := filepath.Join(dir, m.name), filepath.Join(dir, "draws.csv")
	if _, _, err := processorTime(exec.Command("make", binary), home); err != nil {
		return cost{}, err
	}
	c, chains := cost{name: "CmdStan", ess: math.Inf(1)}, map[string][][]float64{}
	for seed := range 4 {
		options := fmt.Sprintf("sample num_samples=%d num_warmup=%[1]d data file=data.json random seed=%d", draws, seed+1)
		command := exec.Command(binary, append(strings.Fields(options), "output", "file="+output)...)
		spent, _, err := processorTime(command, dir)
		if err != nil {
			return cost{}, err
		}
		c.time += spent
		if err := readStanDraws(output, chains); err != nil {
			return cost{}, err
		}
	}
	for _, unknown := range chains {
		d := estimator.Diagnose(unknown)
		c.ess = min(c.ess, d.BulkESS, d.TailESS)
	}
	return c, nil
}

// readStanDraws adds a chain to each unknown. Stan's own columns are left out.
func readStanDraws(path string, chains map[string][][]float64) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comment = '#'
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return errors.Join(err, errors.New("its draws cannot be read"))
	}
	for column, name := range rows[0] {
		if strings.HasSuffix(name, "__") {
			continue
		}
		chain := make([]float64, len(rows)-1)
		for i := range chain {
			if chain[i], err = strconv.ParseFloat(rows[1+i][column], 64); err != nil {
				return err
			}
		}
		chains[name] = append(chains[name], chain)
	}
	return nil
}
