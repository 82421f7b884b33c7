// Package quiz makes the teacher's files of a homework sheet: its key, and a question bank for Moodle.
//
// Both are read off the HTML that the sheet's own pages have, so their numbers and tolerances are those that a
// student meets. Neither is ever a file of the site.
package quiz

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/render"
	"urok/generator/internal/publish/site"
)

// Sheet is a lesson in all its variants. A lesson without variants has one.
type Sheet struct {
	site     *site.Site
	lesson   *linked.Lesson // its first variant
	variants []variant
}

type variant struct {
	page      *html.Node
	exercises []*exercise
	loose     []answer // outside every exercise
}

type exercise struct {
	label     string // "Задача 2.1"
	number    string // "2.1"
	box       *html.Node
	setting   []*html.Node // the blocks before it that are no exercises or solutions
	solutions []*html.Node
	answers   []answer
}

// answer is a field for a number, or a choice list, whose value lists the right options from 1.
type answer struct {
	node             *html.Node
	value, tolerance string
}

// Read renders each variant of a lesson for readers of a language. The site must hold the solutions, marked or not.
func Read(ctx context.Context, s *site.Site, n *linked.Entry, lang locale.Lang) (*Sheet, error) {
	sheet := &Sheet{site: s, lesson: n.Shown(lang)}
	for _, each := range n.AllVariants() {
		text, err := s.Renderer.Text(ctx, each.Shown(lang).Text, render.Target{URLs: urls{sheet.lesson.Lang}, Unfolded: true})
		if err != nil {
			return nil, err
		}
		page := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
		blocks, err := html.ParseFragment(strings.NewReader(string(text.Body())), page)
		if err != nil {
			return nil, err
		}
		if err := text.Err(); err != nil {
			return nil, err
		}
		for _, block := range blocks {
			page.AppendChild(block)
		}
		sheet.variants = append(sheet.variants, readVariant(page))
	}
	if first := sheet.variants[0]; len(first.exercises)+len(first.loose) == 0 {
		return nil, fmt.Errorf("%s has no exercise and no <<answer>>; "+
			"put each exercise in a quote that starts with [!EXERCISE]", sheet.lesson.Source.Path)
	}
	return sheet, nil
}

// urls are from the site's root, with a slash in front.
type urls struct{ lang locale.Lang }

func (urls) Download(path string) string { return "/" + address.Escape(path) }

func (u urls) Link(_ *linked.Text, to linked.Destination) string {
	switch to.Kind {
	case linked.ToEntry:
		return u.Download(address.Page(u.lang, to.Entry.Path)) + address.Fragment(to.AnchorID())
	case linked.ToAppendix:
		return u.Download(address.Page(u.lang, to.Appendix.Name)) + address.Fragment(to.Item)
	case linked.ToFile:
		return u.Download(to.Path)
	}
	return ""
}

func isExercise(n *html.Node) bool {
	return hasClass(n, "callout") && (hasClass(n, "exercise") || hasClass(n, "problem"))
}

func isSolution(n *html.Node) bool { return hasClass(n, "solution") }

func isExerciseOrSolution(n *html.Node) bool { return isExercise(n) || isSolution(n) }

var trailingNumber = regexp.MustCompile(`[\d.]*\d`)

func readVariant(page *html.Node) variant {
	v := variant{page: page}
	var setting []*html.Node
	var visit func(parent *html.Node)
	visit = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			switch {
			case isExercise(n):
				v.exercises = append(v.exercises, readExercise(n, len(v.exercises)+1, slices.Clone(setting)))
			case isSolution(n):
				if last := len(v.exercises) - 1; last >= 0 {
					v.exercises[last].solutions = append(v.exercises[last].solutions, n)
				}
			case first(n, isExerciseOrSolution) != nil:
				visit(n)
			default:
				v.loose = append(v.loose, answersIn(n, false)...)
				setting = append(setting, n)
			}
		}
	}
	visit(page)

	// Exercises and problems are counted apart, so a sheet that has both needs their names.
	counts := map[string]int{}
	for _, e := range v.exercises {
		counts[e.number]++
	}
	for _, e := range v.exercises {
		if len(counts) < len(v.exercises) {
			e.number = e.label
		}
	}
	return v
}

func readExercise(box *html.Node, ordinal int, setting []*html.Node) *exercise {
	e := &exercise{box: box, setting: setting, answers: answersIn(box, true), label: "№ " + strconv.Itoa(ordinal)}
	if title := first(box, withClass("callout-title")); title != nil && title.Parent == box &&
		!hasClass(title, "own-title") {
		e.label = strings.TrimSuffix(textOf(first(title, withClass("label"))), ".")
	}
	e.number = trailingNumber.FindString(e.label)
	e.solutions = outermost(box, isSolution)
	return e
}

// answersIn lists the fields in a block, outside its solutions. Only in an exercise is a task list a choice list.
func answersIn(block *html.Node, inExercise bool) (answers []answer) {
	isAnswer := func(n *html.Node) bool { return hasClass(n, "answer") || inExercise && rightOptions(n) != nil }
	for _, n := range outermost(block, func(n *html.Node) bool { return isAnswer(n) || isSolution(n) }) {
		if hasClass(n, "answer") {
			answers = append(answers, answer{n, attribute(n, "data-answer"), attribute(n, "data-tolerance")})
		} else if !isSolution(n) {
			answers = append(answers, answer{n, strings.Join(rightOptions(n), " "), "0"})
		}
	}
	return answers
}

// rightOptions numbers the ticked items of a list in which each of at least two items has a box. Else it is nil.
func rightOptions(list *html.Node) (right []string) {
	options := optionsOf(list)
	for i, option := range options {
		box := boxOf(option)
		if box == nil || len(options) < 2 || first(option, withClass("answer")) != nil {
			return nil
		}
		if isTicked(box) {
			right = append(right, strconv.Itoa(i+1))
		}
	}
	return right
}

func optionsOf(list *html.Node) (options []*html.Node) {
	for n := range list.ChildNodes() {
		if n.DataAtom == atom.Li {
			options = append(options, n)
		}
	}
	return options
}

// boxOf is an option's own check box, and not one of a list inside it, or nil.
func boxOf(option *html.Node) *html.Node {
	if n := first(option, withTag("input", "li")); n != nil && attribute(n, "type") == "checkbox" {
		return n
	}
	return nil
}

func isTicked(box *html.Node) bool {
	return slices.ContainsFunc(box.Attr, func(a html.Attribute) bool { return a.Key == "checked" })
}
