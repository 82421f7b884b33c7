// Package dialect joins the Markdown of other editors to the core. Each has a package here, which only maps its
// syntax onto the core's nodes and writes no HTML of its own.
package dialect

import (
	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/dialect/critic"
	"urok/generator/internal/markdown/dialect/hugo"
	"urok/generator/internal/markdown/dialect/jekyll"
	"urok/generator/internal/markdown/dialect/jupyter"
	"urok/generator/internal/markdown/dialect/latex"
	"urok/generator/internal/markdown/dialect/marp"
	"urok/generator/internal/markdown/dialect/mkdocs"
	"urok/generator/internal/markdown/dialect/myst"
	"urok/generator/internal/markdown/dialect/obsidian"
	"urok/generator/internal/markdown/dialect/pandoc"
	"urok/generator/internal/markdown/dialect/quarto"
	"urok/generator/internal/markdown/dialect/vitepress"
	"urok/generator/internal/markdown/html"
)

// Parser reads lessons. All dialects hold in every lesson, so each takes only text that could mean nothing else.
var Parser = markdown.NewParser(append(dialects, construct.All()...)...)

// Where two could take the same text, the earlier is asked first.
var dialects = []markdown.Extension{
	obsidian.Extension,
	myst.Extension,
	quarto.Extension,
	pandoc.Extension,
	jupyter.Extension,
	mkdocs.Extension,
	hugo.Extension,
	jekyll.Extension,
	vitepress.Extension,
	marp.Extension,
	critic.Extension,
	latex.Extension,
	html.Extension,
}
