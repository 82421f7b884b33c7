package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/hint"
	"urok/generator/internal/calc/syntax"
)

// The names of the distributions that are made of others.
const (
	Mixture   = "mixture"
	Truncated = "truncated"
)

var compoundFunctions = []Function{
	expansion("mixture(x, weights, distributions)",
		"density of a mixture: mixture(x, [0.3, 0.7], [normal(0, 1), normal(3, 1)])", expandDensity(newMixture)),
	expansion("truncated(x, distribution, low, high)",
		"density given a value from low to high: truncated(x, normal(0, 1), 0, inf)", expandDensity(newTruncated)),
}

// Compound is the distribution of one number: a member of a family, a mixture of others, or another one truncated.
// It writes its density as an expression, so that a formula and a model compute it in the same way.
type Compound struct {
	Name   string
	Family *family.Family // nil if it has parts
	Parts  []*Compound
	// Arguments are the family's parameters, or a weight for each part, or the two bounds.
	Arguments []*Expr
	Offset    int
}

// IsCompound reports whether the form is made of other distributions.
func (f *Form) IsCompound() bool { return f.Name == Mixture || f.Name == Truncated }

// Compound reads the form as the distribution of one number.
func (f *Form) Compound() (*Compound, *Error) {
	if !f.IsCompound() {
		member, parameters, err := f.Family()
		return &Compound{Name: f.Name, Family: member, Arguments: parameters, Offset: f.Offset}, err
	}
	_, arguments, err := f.Match(syntax.Signature{Name: f.Name, Required: overloads(f.Name)[0].Parameters[1:]})
	switch {
	case err != nil:
		return nil, err
	case f.Name == Mixture:
		return newMixture(f.Offset, arguments)
	}
	return newTruncated(f.Offset, arguments)
}

// standAlone are the distributions that cannot be parts.
var standAlone = []string{"flat", "density", "mass", "choice", "categorical", "dirichlet", "multinomial", MVNormal}

func partOf(node *Expr) (*Compound, *Error) {
	switch {
	case node.Kind != Distribution:
		return nil, notADistribution(node.Start())
	case node.Form.Size != nil:
		return nil, errorAt(node.Form.Size.Start(), "size= belongs to the outermost distribution")
	case slices.Contains(standAlone, node.Form.Name):
		return nil, errorAt(node.Offset, "%s cannot be a part of another distribution", node.Form.Name).
			withFix("in a model, write the whole as density(expression, low, high), or add its logarithm with target +=")
	}
	return node.Form.Compound()
}

func newMixture(offset int, arguments []*Expr) (*Compound, *Error) {
	const usage = "write " + hint.MixtureUsage
	weights, parts := arguments[0], arguments[1]
	switch {
	case parts.Kind != List || len(parts.Args) == 0 || weights.Any(func(n *Expr) bool { return n.Kind == Distribution }):
		return nil, errorAt(parts.Start(),
			"a mixture takes a list of weights, and then a list of distributions").withFix(usage)
	case weights.Kind == List && len(weights.Args) != len(parts.Args):
		return nil, errorAt(weights.Offset, "each of the %d distributions needs one weight", len(parts.Args)).withFix(usage)
	}
	c := &Compound{Name: Mixture, Offset: offset}
	for i, item := range parts.Args {
		part, err := partOf(item)
		if err != nil {
			return nil, err
		}
		c.Parts = append(c.Parts, part)
		if part.IsWhole() != c.IsWhole() {
			return nil, errorAt(item.Offset, "%s and %s cannot be mixed: one has probabilities, and the other a density",
				c.Parts[0].Name, part.Name).
				withFix("for exact zeros among measurements, give y > 0 a bernoulli distribution, and y[y > 0] another")
		}
		weight := &Expr{Kind: Index, Offset: weights.Start(), Args: []*Expr{weights, c.number(float64(i))}}
		if weights.Kind == List { // each may then have a number for each row
			weight = weights.Args[i]
		}
		c.Arguments = append(c.Arguments, weight)
	}
	return c, nil
}

func newTruncated(offset int, arguments []*Expr) (*Compound, *Error) {
	part, err := partOf(arguments[0])
	if err != nil {
		return nil, err
	}
	const deepest = 3 // the expression of each has that of the one within it eight times
	if part.truncations() >= deepest {
		return nil, errorAt(offset, "more than %d truncations stand within one another here", deepest).
			withFix("give one of them the narrowest bounds")
	}
	return &Compound{Name: Truncated, Parts: []*Compound{part}, Arguments: arguments[1:], Offset: offset}, nil
}

// truncations is the most that stand within one another.
func (c *Compound) truncations() (depth int) {
	for _, part := range c.Parts {
		depth = max(depth, part.truncations())
	}
	if c.Name == Truncated {
		depth++
	}
	return depth
}

// IsWhole reports whether the distribution is on whole numbers.
func (c *Compound) IsWhole() bool {
	if c.Family != nil {
		return c.Family.Support.Whole
	}
	return c.Parts[0].IsWhole()
}

// All lists the distribution, and then its parts and theirs.
func (c *Compound) All() []*Compound {
	all := []*Compound{c}
	for _, part := range c.Parts {
		all = append(all, part.All()...)
	}
	return all
}

func (c *Compound) number(x float64) *Expr { return &Expr{Kind: Number, Offset: c.Offset, Value: x} }

func (c *Compound) call(name string, arguments ...*Expr) *Expr {
	return NewCall(Lookup(name, len(arguments)), c.Offset, arguments...)
}

func (c *Compound) apply(f *Function, x *Expr) *Expr {
	return NewCall(f, c.Offset, append([]*Expr{x}, c.Arguments...)...)
}

// mix is the log of the weighted sum of something of the parts, which is given by its log.
func (c *Compound) mix(log func(part *Compound) *Expr) (sum *Expr) {
	for i, part := range c.Parts {
		term := c.call("+", c.call("log", c.Arguments[i]), log(part))
		if sum != nil {
			term = NewCall(LogAddExp, c.Offset, sum, term)
		}
		sum = term
	}
	return sum
}

// LogDensity is the expression of the log density at x. Down to x and the arguments, it works element by element.
func (c *Compound) LogDensity(x *Expr) *Expr {
	switch c.Name {
	case Mixture:
		return c.mix(func(part *Compound) *Expr { return part.LogDensity(x) })
	case Truncated:
		return c.call("-", c.call("+", c.Parts[0].LogDensity(x), c.apply(LogIsInside, x)), c.LogMass())
	}
	return c.apply(LogDensity(c.Family), x)
}

// ends are those of a truncation, of which the first is left out and the second counts.
func (c *Compound) ends() (from, to *Expr) {
	if c.IsWhole() {
		return c.call("-", c.call("ceil", c.Arguments[0]), c.number(1)), c.Arguments[1]
	}
	return c.Arguments[0], c.Arguments[1]
}

// LogMass is the log of the probability that a truncation keeps.
func (c *Compound) LogMass() *Expr { return c.Parts[0].logBetween(c.ends()) }

func (c *Compound) logBetween(from, to *Expr) *Expr {
	return NewCall(logDifference, c.Offset, c.logTail(from, false), c.logTail(to, false), c.logTail(from, true),
		c.logTail(to, true))
}

// logTail is the log of the probability of a value at most x or, if upper is set, above it.
func (c *Compound) logTail(x *Expr, upper bool) *Expr {
	switch c.Name {
	case Mixture:
		return c.mix(func(part *Compound) *Expr { return part.logTail(x, upper) })
	case Truncated:
		from, to := c.ends()
		x = c.call("min", c.call("max", x, from), to)
		if upper {
			from = x
		} else {
			to = x
		}
		return c.call("-", c.Parts[0].logBetween(from, to), c.LogMass())
	}
	return c.apply(logTail(c.Family, upper), x)
}

// exp undoes a logarithm. The result is undefined unless the weights of each mixture sum to 1.
func (c *Compound) exp(log *Expr) *Expr {
	for _, part := range c.All() {
		if part.Name == Mixture {
			log = c.call("+", log, NewCall(logIsOne, c.Offset, part.TotalWeight()))
		}
	}
	return c.call("exp", log)
}

// TotalWeight is the sum of a mixture's weights.
func (c *Compound) TotalWeight() *Expr {
	total := c.Arguments[0]
	for _, weight := range c.Arguments[1:] {
		total = c.call("+", total, weight)
	}
	return total
}

func expandDensity(read func(offset int, arguments []*Expr) (*Compound, *Error)) func(int, []*Expr) (*Expr, *Error) {
	return func(offset int, arguments []*Expr) (*Expr, *Error) {
		c, err := read(offset, arguments[1:])
		if err != nil {
			return nil, err
		}
		return c.exp(c.LogDensity(arguments[0])), nil
	}
}

// cdf is the expression of the CDF at x.
func (c *Compound) cdf(x *Expr) *Expr {
	lower := c.exp(c.logTail(x, false))
	lower.upper = c.exp(c.logTail(x, true))
	return lower
}

// Quantile is the expression of the quantile at p. Its arguments are p, and then those of [Compound.All] in order.
func (c *Compound) Quantile(p *Expr) *Expr {
	arguments := []*Expr{p}
	for _, part := range c.All() {
		arguments = append(arguments, part.Arguments...)
	}
	return NewCall(&Function{Name: "quantile", Plan: c.planQuantile}, c.Offset, arguments...)
}

func (c *Compound) planQuantile(p *Planner) (plan Plan) {
	for _, argument := range p.Args {
		if plan.Layout, p.fault = plan.With(argument.Layout, c.Offset); p.fault != nil {
			return plan
		}
	}
	plan.Cost = 2000 * len(c.All()) * plan.Len()
	plan.Forward = func(out []float64, args [][]float64) estimator.Reason {
		for i := range out {
			rest := args
			next := func() (x float64) {
				x, rest = rest[0][min(i, len(rest[0])-1)], rest[1:]
				return x
			}
			level := next()
			out[i] = math.NaN()
			if d, err := c.member(next); err == nil {
				out[i] = quantileOf(d, level)
			}
		}
		return ""
	}
	return plan
}

// member makes the distribution from the values of its arguments, which next gives in the order of [Compound.All].
func (c *Compound) member(next func() float64) (estimator.Distribution, error) {
	values := make([]float64, len(c.Arguments))
	for i := range values {
		values[i] = next()
	}
	parts := make([]estimator.Distribution, len(c.Parts))
	for i, part := range c.Parts {
		var err error
		if parts[i], err = part.member(next); err != nil {
			return nil, err
		}
	}
	switch c.Name {
	case Mixture:
		if math.IsNaN(logIsOne.Apply(Args{floats.Sum(values)})) {
			return nil, estimator.ErrDomain
		}
		return estimator.NewMixture(parts, values)
	case Truncated:
		return estimator.NewTruncated(parts[0], values[0], values[1])
	}
	var parameters family.Parameters
	copy(parameters[:], values)
	return c.Family.New(parameters)
}
