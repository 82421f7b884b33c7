package tex

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"modernc.org/quickjs"
)

// bytecode is compiled once, which takes several times longer than loading it.
var bytecode = sync.OnceValues(func() ([]byte, error) {
	js, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	defer js.Close()
	return js.Compile(program(), quickjs.EvalGlobal)
})

// An answer is KaTeX's markup, or a failure in JSON. This is the form in which it is cached.
type answer string

// A failure is KaTeX's complaint about an input.
type failure struct {
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
	// Position counts UTF-16 units into the input's source.
	Position *int `json:"position,omitempty"`
}

func failed(format string, args ...any) answer {
	encoded, _ := json.Marshal(failure{Message: fmt.Sprintf(format, args...)}) // strings always encode
	return answer(encoded)
}

func (a answer) decode() (markup string, f *failure) {
	if strings.HasPrefix(string(a), "<") {
		return string(a), nil
	}
	f = new(failure)
	if err := json.Unmarshal([]byte(a), f); err != nil {
		f.Message = "cannot read KaTeX's answer: " + err.Error()
	}
	return "", f
}

// A vm runs KaTeX for one goroutine. It starts on first use, and again after any run that ends badly.
type vm struct {
	js      *quickjs.VM
	timeout time.Duration
}

// typeset also reports whether the answer follows from the input alone, and so may be cached.
func (v *vm) typeset(ctx context.Context, in input) (a answer, repeatable bool) {
	if v.js == nil {
		if err := v.start(); err != nil {
			v.close()
			return failed("cannot start KaTeX: %v", err), false
		}
	}
	defer context.AfterFunc(ctx, v.js.Interrupt)()
	watch := startWatchdog(v.timeout, v.js.Interrupt)
	result, err := v.js.Call("typeset", in.source, in.display)
	timedOut := watch.stop()
	if text, ok := result.(string); ok && err == nil {
		return answer(text), true
	}
	v.close()
	if timedOut {
		return failed("typesetting the formula takes longer than the limit of %g s", v.timeout.Seconds()), false
	}
	return failed("typesetting the formula needs more memory than the limit of %d MB", maxMemoryBytes>>20), false
}

func (v *vm) start() error {
	code, err := bytecode()
	if err != nil {
		return err
	}
	if v.js, err = quickjs.NewVM(); err != nil {
		return err
	}
	v.js.SetMemoryLimit(maxMemoryBytes)
	loaded, err := v.js.EvalBytecodeValue(code)
	if err != nil {
		return err
	}
	loaded.Free()
	return nil
}

func (v *vm) close() {
	if v.js != nil {
		v.js.Close()
		v.js = nil
	}
}
