package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/git"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/site"
)

type publishCommand struct {
	courseDir
	siteAddress
	To          string `placeholder:"URL" help:"The repository to push to, or a remote's name, in place of publish_to in course.yaml or origin."`
	Branch      string `default:"gh-pages" help:"The branch to replace."`
	DryRun      bool   `help:"Do all but push."`
	NoPDF       bool   `name:"no-pdf" help:"Print no books. Those on the branch stay while all that they hold is published."`
	NoSolutions bool   `help:"Leave the solutions and the answers' numbers out."`
}

func (c *publishCommand) Run(ctx context.Context, w *workspace) error {
	s := w.load(ctx, site.Options{NoSolutions: c.NoSolutions})
	if err := cmp.Or(ctx.Err(), reportErrors(s.CourseProblems())); err != nil {
		return notPushed(err)
	}
	url, err := c.destination(ctx, s.Course)
	if err != nil {
		return err
	}
	branch, err := git.Fetch(ctx, c.Dir, url, c.Branch)
	if err != nil {
		return notPushed(err)
	}
	defer branch.Close()

	where := "the branch " + c.Branch + " of " + withoutCredentials(url)
	isFirst := !output.IsOurs(branch.Dir)
	if name := foreignFile(branch.Dir); isFirst && name != "" {
		return usagef("%s holds files that urok did not publish, such as %s, and its history would be lost. "+
			"Choose another with --branch; nothing was pushed", where, name)
	}
	base := cmp.Or(c.BaseURL, s.BaseURL(), customDomain(w.path("content")), customDomain(branch.Dir), pagesURL(url))
	if err := c.fill(ctx, w, branch.Dir, base); err != nil {
		if strings.Contains(err.Error(), branch.Dir) { // the user knows that folder as the branch
			err = errors.New(strings.ReplaceAll(err.Error(), branch.Dir+string(filepath.Separator), c.Branch+":"))
		}
		return notPushed(err)
	}
	changed, err := branch.Stage(ctx)
	if err != nil {
		return notPushed(err)
	}
	if c.DryRun {
		fmt.Printf("Would change %s in %s. Nothing was pushed.\n", diag.Plural(changed, "file"), where)
		tellSite("It would be", base)
		return nil
	}
	if err := branch.Replace(ctx, "Publish the site"); errors.Is(err, git.ErrMoved) {
		return fmt.Errorf("%s changed while the site was built, so nothing was pushed. "+
			"See who else publishes there, and try again", where)
	} else if err != nil {
		return fmt.Errorf("cannot push to %s: %w", where, err)
	}
	fmt.Printf("Published to %s: %s changed.\n", where, diag.Plural(changed, "file"))
	tellSite("The site is", base)
	if isFirst {
		fmt.Printf("On GitHub, open the repository's Settings > Pages once, "+
			"and choose \"Deploy from a branch\", %s and / (root).\n", c.Branch)
	}
	return nil
}

func notPushed(err error) error {
	fmt.Fprintln(os.Stderr, "Nothing was pushed.")
	return err
}

func tellSite(subject, base string) {
	if base != "" {
		fmt.Printf("%s at %s\n", subject, base)
	}
}

// destination is the URL of the repository to push to.
func (c *publishCommand) destination(ctx context.Context, course *linked.Course) (string, error) {
	if c.To != "" {
		return cmp.Or(git.RemoteURL(ctx, c.Dir, c.To), git.Anchored(c.To, ".")), nil
	}
	if to := course.Config.PublishTo; to != "" {
		return cmp.Or(git.RemoteURL(ctx, c.Dir, to), git.Anchored(to, c.Dir)), nil
	}
	origin := git.RemoteURL(ctx, c.Dir, "origin")
	if origin == "" {
		return "", usagef("there is nowhere to publish: name a repository with --to URL or with publish_to in course.yaml, " +
			"or give the course's git repository a remote named origin")
	}
	if kept := course.KeptBack(); len(kept) > 0 {
		return "", usagef(`the site keeps back %s, but whoever can read origin can read them in its source.
GitHub's free plan serves Pages only from a public repository. Nothing was pushed. Either
  keep the source private, and publish to a second, public repository:  urok publish --to URL
  or, if origin is private or its source may be read:                   urok publish --to origin
"publish_to:" in course.yaml remembers the choice, and "urok check" names what is kept back`, countKept(kept))
	}
	return origin, nil
}

// fill makes dir hold the site and its books.
func (c *publishCommand) fill(ctx context.Context, w *workspace, dir, base string) error {
	build := buildCommand{siteAddress: siteAddress{base}, Out: dir, Strict: true, NoSolutions: c.NoSolutions}
	built, err := build.build(ctx, w)
	if err != nil {
		return err
	}
	course := built.site.Course
	fmt.Printf("Built %s.\n%s", describe(course.Counts()), keptBackLine(course.KeptBack()))
	if !course.Config.PDF {
		return removeBooks(dir, built.site)
	}
	if c.NoPDF {
		return nil
	}
	volumes, err := (&pdfCommand{siteAddress: siteAddress{base}, Out: dir}).printAll(ctx, w)
	if err != nil && !errors.Is(err, errReported) && ctx.Err() == nil {
		return fmt.Errorf("%w\nTo publish without the books, add --no-pdf", err)
	}
	for _, v := range volumes {
		fmt.Printf("Printed %s: %s.\n", v.name, diag.Plural(v.Pages, "page"))
	}
	return err
}

// foreignFile names something in a branch besides what GitHub itself may put into an empty one, or is "".
func foreignFile(dir string) string {
	entries, _ := os.ReadDir(dir) // the build reports a folder that cannot be read
	for _, entry := range entries {
		if name := entry.Name(); name != "CNAME" && name != ".nojekyll" {
			return name
		}
	}
	return ""
}
