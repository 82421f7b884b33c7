package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// These match what holds terms or credits, but not source such as license.go, or a package named copyright.
var (
	licenceFile = regexp.MustCompile(
		`(?i)^(licen[cs]e|copying|copyright|notice|patents|authors)([-_][^.]*)?(\.(md|txt))?$`,
	)
	licenceFolder = regexp.MustCompile(`(?i)^(third_party_)?licen[cs]es$`)
)

// statedIn names the file in which a module that has no licence file states its terms.
var statedIn = map[string]string{"github.com/litao91/goldmark-mathjax": "README.md"}

var vendoredFolder = regexp.MustCompile(`^(.*/)?third_party/[^/]+`)

// linkedPackage is what "go list" tells of a package.
type linkedPackage struct {
	Dir, Root  string
	EmbedFiles []string
	Module     *struct { // nil in the standard library
		Path, Version, Dir string
		Main               bool
	}
}

// A component is someone else's work in the binary.
type component struct {
	name string // of its folder under licenses/
	root string
	used string // the folder that is linked in: root, or one below it
}

// licences lists the terms of all that the target's binary holds.
func (t target) licences() (contents, error) {
	listing, err := t.goTool("list", "-deps", "-json=Dir,Root,EmbedFiles,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	files := contents{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p linkedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		for _, c := range p.components() {
			if err := c.addTo(files); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func (p linkedPackage) components() []component {
	switch {
	case p.Module == nil:
		return []component{{"go", p.Root, p.Dir}}
	case !p.Module.Main:
		return []component{{p.Module.Path + "@" + p.Module.Version, p.Module.Dir, p.Dir}}
	}
	var assets []component
	for _, file := range p.EmbedFiles {
		inModule := strings.TrimPrefix(filepath.Join(p.Dir, file), p.Module.Dir)
		if folder := vendoredFolder.FindString(filepath.ToSlash(inModule)); folder != "" {
			root := filepath.Join(p.Module.Dir, folder)
			assets = append(assets, component{path.Join("assets", path.Base(folder)), root, root})
		}
	}
	return assets
}

// addTo looks in every folder from the used one up to the root, since a package may have terms of its own.
func (c component) addTo(files contents) error {
	module, _, _ := strings.Cut(c.name, "@")
	found := false
	for dir := c.used; len(dir) >= len(c.root); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			pattern := licenceFile
			if entry.IsDir() {
				pattern = licenceFolder
			}
			if !pattern.MatchString(entry.Name()) && (dir != c.root || entry.Name() != statedIn[module]) {
				continue
			}
			found = found || entry.Name() != "AUTHORS"
			source := filepath.Join(dir, entry.Name())
			if err := files.add(path.Join("licenses", c.name, filepath.ToSlash(source[len(c.root):])), source); err != nil {
				return err
			}
		}
	}
	if !found {
		return fmt.Errorf("%s has no licence in %s", c.name, c.root)
	}
	return nil
}
