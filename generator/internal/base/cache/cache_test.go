package cache

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func keyOf(i int) Key {
	sum := sha256.Sum256(fmt.Append(nil, i))
	return Key(sum[:])
}

func valueOf(i int) string { return fmt.Sprintf("%0100d", i) }

func fill(c *Cache, from, to int) {
	for i := from; i < to; i++ {
		c.Put(keyOf(i), valueOf(i))
	}
}

// save is a build that adds entries.
func save(dir string, l limits, from, to int) {
	c := open(dir, l)
	fill(c, from, to)
	c.Close()
}

// hits counts the entries that are found. A wrong value fails the test.
func hits(t *testing.T, c *Cache, from, to int) (n int) {
	t.Helper()
	for i := from; i < to; i++ {
		if value, ok := c.Get(keyOf(i)); ok {
			n++
			if value != valueOf(i) {
				t.Errorf("entry %d = %q", i, value)
			}
		}
	}
	return n
}

// saved is a build that only reads.
func saved(t *testing.T, dir string, from, to int) int {
	t.Helper()
	c := open(dir, defaultLimits)
	defer c.Close()
	return hits(t, c, from, to)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func age(t *testing.T, dir, suffix string, by time.Duration) {
	t.Helper()
	for _, info := range list(dir, suffix) {
		must(t, os.Chtimes(filepath.Join(dir, info.Name()), time.Time{}, info.ModTime().Add(-by)))
	}
}

func TestReadingWritesNothing(t *testing.T) {
	dir := t.TempDir()
	save(dir, defaultLimits, 0, 50)
	age(t, dir, "", time.Minute)
	before := list(dir, "")
	if n := saved(t, dir, 0, 60); n != 50 {
		t.Errorf("%d hits, want 50", n)
	}
	if after := list(dir, ""); len(after) != 1 || !after[0].ModTime().Equal(before[0].ModTime()) {
		t.Error("the folder changed")
	}
}

func TestAnyDamageOnlyLosesEntries(t *testing.T) {
	dir := t.TempDir()
	save(dir, defaultLimits, 0, 2)
	path := filepath.Join(dir, list(dir, packSuffix)[0].Name())
	whole, err := os.ReadFile(path)
	must(t, err)
	for at := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[at] ^= 0x80
		for _, damaged := range [][]byte{whole[:at], flipped} {
			must(t, os.WriteFile(path, damaged, 0o644))
			if saved(t, dir, 0, 2) == 2 {
				t.Fatalf("damage at byte %d goes unnoticed", at)
			}
		}
	}
	save(dir, defaultLimits, 0, 2)
	if n := saved(t, dir, 0, 2); n != 2 {
		t.Errorf("%d hits after the next build, want 2", n)
	}
}

func TestEntriesAreSavedWithoutClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		c := open(dir, defaultLimits)
		defer c.Close()
		fill(c, 0, 5)
		time.Sleep(2 * defaultLimits.saveDelay)
		if n := saved(t, dir, 0, 5); n != 5 || hits(t, c, 0, 5) != 5 || len(c.memory.young) != 0 {
			t.Errorf("%d entries on disk and %d in memory, want all 5 on disk", n, len(c.memory.young))
		}
	})
}

func TestMemoryIsBoundedAndKeepsWhatIsUsed(t *testing.T) {
	small := defaultLimits
	small.memoryBytes = 20 * len(valueOf(0))
	c := open("", small)
	defer c.Close()
	for i := range 200 {
		fill(c, i, i+1)
		if hits(t, c, 0, 1) != 1 {
			t.Fatalf("the entry in use is gone after %d others", i)
		}
	}
	if n := len(c.memory.young) + len(c.memory.old); n > 20 {
		t.Errorf("%d entries in memory", n)
	}
}

func TestLeastRecentlyUsedPacksAreEvicted(t *testing.T) {
	dir := t.TempDir()
	small := defaultLimits
	small.diskBytes = 3000 // two packs of ten
	save(dir, small, 0, 10)
	age(t, dir, "", 48*time.Hour)
	save(dir, small, 10, 20)
	must(t, os.WriteFile(filepath.Join(dir, "killed"+tempSuffix), nil, 0o644))
	age(t, dir, "", 48*time.Hour)
	saved(t, dir, 0, 1)
	save(dir, small, 20, 30)
	if got := [3]int{saved(t, dir, 0, 10), saved(t, dir, 10, 20), saved(t, dir, 20, 30)}; got != [3]int{10, 0, 10} {
		t.Errorf("hits by pack: %v", got)
	}
	if len(list(dir, tempSuffix)) != 0 {
		t.Error("a killed build's file stays")
	}
}

func TestACacheApartEvictsOnlyItsOwn(t *testing.T) {
	dir := t.TempDir()
	main := Open(dir)
	fill(main, 0, 10)
	main.Close()
	for from := 10; from < 50; from += 10 {
		apart := OpenApart(dir, "other", 3000) // two packs of ten
		fill(apart, from, from+10)
		apart.Close()
	}
	if got := [2]int{
		saved(t, filepath.Join(dir, "packs"), 0, 50),
		saved(t, filepath.Join(dir, "other"), 0, 50),
	}; got != [2]int{
		10,
		20,
	} {
		t.Errorf("hits by cache: %v", got)
	}
}

func TestBuildsAtOnceMergePacksAndLoseNothing(t *testing.T) {
	dir := t.TempDir()
	small := defaultLimits
	small.packs, small.saveBytes = 6, 1
	var builds sync.WaitGroup
	for b := range 3 {
		builds.Go(func() {
			c := open(dir, small)
			defer c.Close()
			fill(c, b*40, b*40+40)
			if n := hits(t, c, b*40, b*40+40); n != 40 {
				t.Errorf("build %d finds %d of its 40 entries", b, n)
			}
		})
	}
	builds.Wait()
	if n, packs := saved(t, dir, 0, 120), len(list(dir, packSuffix)); n != 120 || packs > 3*small.packs {
		t.Errorf("%d of 120 entries, in %d packs", n, packs)
	}
}
