package expression

import (
	"strings"

	"urok/generator/internal/base/diag"
)

// Form is a name with arguments, such as normal(0, var=4), before the name is looked up.
type Form struct {
	Name      string // in lower case
	Offset    int
	Arguments []Argument

	doubtful *token // the last comma between digits
}

// Argument is one argument of a [Form].
type Argument struct {
	Keyword string // in lower case; empty if the argument is given by its position
	Offset  int
	Value   *Node
}

// ParseForm reads a whole text as a [Form]. Its parameters are those of [Parse].
func ParseForm(src string, start int, known func(name string) bool) (*Form, *Error) {
	return parseAll(src, start, known, (*parser).distribution)
}

// distribution reads a form where a distribution is due, so that even a variable's name may begin it.
func (p *parser) distribution() *Form {
	name := p.take()
	if name.kind != callToken && name.kind != variableToken || !p.peek().is("(") {
		p.fail(errorAt(name.offset, "a distribution must stand here").withFix("write one such as normal(0, 1)"))
		return &Form{}
	}
	form := p.openForm(name)
	if _, empty := p.accept(")"); !empty {
		p.arguments(name, form)
	}
	return form
}

func (p *parser) openForm(name token) *Form {
	p.take() // its "("
	return &Form{Name: strings.ToLower(name.text), Offset: name.offset}
}

// arguments reads up to the closing parenthesis.
func (p *parser) arguments(name token, form *Form) {
	for {
		argument := Argument{Offset: p.peek().offset}
		if p.peek().kind == keywordToken {
			argument.Keyword = p.take().text
		}
		argument.Value = p.expression()
		form.Arguments = append(form.Arguments, argument)
		comma, more := p.accept(",")
		if !more {
			p.close(name, ")")
			return
		}
		if comma.betweenDigits {
			form.doubtful = &comma
		}
	}
}

func (p *parser) call(name token) *Node {
	form := p.openForm(name)
	switch {
	case overloads(form.Name) == nil:
		return p.fail(errorAt(name.offset, "unknown function %q", name.text).withFix(diag.DidYouMean(name.text, functionNames())))
	case form.Name == "cdf" || form.Name == "quantile":
		return p.callOnDistribution(name, form)
	}
	p.arguments(name, form)
	node, err := form.call()
	if err != nil {
		return p.fail(err)
	}
	return node
}

// call looks the form up among the functions.
func (f *Form) call() (*Node, *Error) {
	count := len(f.Arguments)
	function := find(f.Name, count)
	if function == nil {
		var signatures []string
		for _, overload := range overloads(f.Name) {
			signatures = append(signatures, overload.Signature())
		}
		return nil, f.WrongCount(signatures, find(f.Name, count-1) != nil)
	}
	parameters := function.Parameters
	if count > len(parameters) {
		if f.doubtful != nil { // min(x,0,5) is valid whichever way it is meant
			return nil, errorAt(f.doubtful.offset, "this may be a decimal comma or separate two arguments").
				withFix(decimalFix + ", or put a space after the comma")
		}
		parameters = make([]string, count)
	}
	arguments, err := f.Order(parameters)
	switch {
	case err != nil:
		return nil, err
	case function.Reduce != nil:
		return &Node{Kind: Reduction, Offset: f.Offset, Function: function, Args: arguments}, nil
	}
	node := newCall(function, f.Offset, arguments[:len(function.Parameters)]...)
	for _, further := range arguments[len(function.Parameters):] {
		node = newCall(function, f.Offset, node, further)
	}
	return node, nil
}

// WrongCount is the error for a form that fits none of the signatures. oneTooMany says that it would with an argument less.
func (f *Form) WrongCount(signatures []string, oneTooMany bool) *Error {
	usage := strings.Join(signatures, " or ")
	if f.doubtful != nil && oneTooMany {
		return errorAt(f.doubtful.offset, "%s has too many arguments, and this looks like a decimal comma", usage).withFix(decimalFix)
	}
	return errorAt(f.Offset, "wrong number of arguments for %s: %d", f.Name, len(f.Arguments)).withFix("write " + usage)
}

// Order puts the arguments in the order of the parameters, of which there are as many. var= gives sd as its square root.
func (f *Form) Order(parameters []string) ([]*Node, *Error) {
	ordered := make([]*Node, len(parameters))
	for i, argument := range f.Arguments {
		keyword, value := argument.Keyword, argument.Value
		if keyword == "var" {
			keyword, value = "sd", newCall(find("sqrt", 1), argument.Offset, value)
		}
		if keyword != "" {
			for i = len(parameters) - 1; i >= 0 && parameters[i] != keyword; {
				i--
			}
		}
		switch {
		case i < 0:
			return nil, errorAt(argument.Offset, "%s has no parameter %q", f.Name, argument.Keyword).
				withFix("write " + f.Name + "(" + strings.Join(parameters, ", ") + "), and compare with ==")
		case ordered[i] != nil:
			return nil, errorAt(argument.Offset, "%s of %s is given twice", parameters[i], f.Name)
		}
		ordered[i] = value
	}
	return ordered, nil
}
