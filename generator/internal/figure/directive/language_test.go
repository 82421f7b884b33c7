package directive_test

import (
	"encoding/json"
	"os"
	"testing"

	"urok/generator/internal/testkit/figuretest"
)

func TestLanguageCases(t *testing.T) {
	var cases []modelCase
	if err := json.Unmarshal(figuretest.Must(os.ReadFile("testdata/language.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			if err := c.check(t); err != nil {
				t.Errorf("%s: %v", c.Directive, err)
			}
		})
	}
}
