package cache

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"urok/generator/internal/base/portable"
)

// abandonedAfter is the age at which a temporary file cannot belong to a running process.
const abandonedAfter = time.Hour

// list returns the regular files in dir that have the suffix, the last used first.
func list(dir, suffix string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir) // a missing folder is an empty cache
	var files []fs.FileInfo
	for _, e := range entries {
		if !portable.IsFile(e.Type()) || !strings.HasSuffix(e.Name(), suffix) {
			continue
		}
		if info, err := e.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

func openPacks(dir string) []*pack {
	var packs []*pack
	for _, info := range list(dir, packSuffix) {
		path := filepath.Join(dir, info.Name())
		p, err := openPack(path)
		if err == nil {
			packs = append(packs, p)
		} else if errors.Is(err, errDamaged) {
			os.Remove(path)
		}
	}
	return packs
}

// tidy keeps the folder within its limits. The caller holds c.saving.
func (c *Cache) tidy() {
	for _, info := range list(c.dir, tempSuffix) {
		if time.Since(info.ModTime()) > abandonedAfter {
			os.Remove(filepath.Join(c.dir, info.Name()))
		}
	}
	var total int64
	for _, info := range list(c.dir, packSuffix) {
		if total += info.Size(); total > c.limits.diskBytes {
			c.remove(filepath.Join(c.dir, info.Name()))
		}
	}
	c.mergeSmallest()
}

// mergeSmallest bounds the number of open files, as a preview adds a tiny pack with every edit.
func (c *Cache) mergeSmallest() {
	c.mu.Lock()
	packs := slices.Clone(c.packs)
	c.mu.Unlock()
	if len(packs) <= c.limits.packs {
		return
	}
	slices.SortFunc(packs, func(a, b *pack) int { return cmp.Compare(a.size, b.size) })
	smallest := packs[:len(packs)-c.limits.packs*2/3]
	merged, err := writePack(c.dir, entriesOf(smallest))
	if err != nil {
		return
	}
	c.mu.Lock()
	c.packs = append(c.packs, merged)
	c.mu.Unlock()
	for _, p := range smallest {
		c.remove(p.file.Name())
	}
}

// remove closes a pack before removing it, as Windows requires.
func (c *Cache) remove(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	isAtPath := func(p *pack) bool { return filepath.Base(p.file.Name()) == filepath.Base(path) }
	if i := slices.IndexFunc(c.packs, isAtPath); i >= 0 {
		c.packs[i].close()
		c.packs = slices.Delete(c.packs, i, i+1)
	}
	os.Remove(path)
}
