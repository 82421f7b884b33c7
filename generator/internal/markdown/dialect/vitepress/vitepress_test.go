package vitepress_test

import (
	"testing"

	"urok/generator/internal/testkit/markdowntest"
)

func TestCases(t *testing.T) { markdowntest.RunCases(t) }
