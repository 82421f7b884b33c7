// Package cache keeps costly results, such as typeset formulas, solved models and printed books, by the hash of their
// inputs, in a folder of bounded size that any number of processes may share.
//
// New entries wait in memory for a moment, and then go into a pack: a checksummed file that appears by
// rename and never changes. So there are no locks, and a killed process damages nothing. No method
// returns an error, because a cache that cannot be read or written only costs time.
package cache

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// limits bound a cache. Tests make them small.
type limits struct {
	diskBytes   int64
	packs       int           // more of them are merged
	memoryBytes int           // for entries that could not be saved
	saveBytes   int           // unsaved entries go into a pack at this size,
	saveDelay   time.Duration // or at this age
}

var defaultLimits = limits{
	diskBytes: 512 << 20, packs: 48, memoryBytes: 64 << 20, saveBytes: 4 << 20, saveDelay: 2 * time.Second,
}

// Cache is safe for concurrent use.
type Cache struct {
	dir     string
	limits  limits
	saving  sync.Mutex // held by the one goroutine that changes the folder
	filling sync.Map   // for each Key that is being computed, a channel that closes at the end

	mu           sync.Mutex
	memory       memory
	added        int
	unsaved      []entry
	unsavedBytes int
	timer        *time.Timer
	packs        []*pack // the newest first, so that a later value of a key hides an earlier one
}

type entry struct {
	key   Key
	value string
}

// DefaultDir is UROK_CACHE, else urok in the user's cache folder, else empty.
func DefaultDir() string {
	if dir := os.Getenv("UROK_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "urok")
}

// Open reads the indexes of the packs under dir. If dir is empty, the cache lives only in memory.
func Open(dir string) *Cache { return OpenApart(dir, "packs", defaultLimits.diskBytes) }

// OpenApart is [Open] for a cache with a folder and a size of its own, whose entries push no other's out.
func OpenApart(dir, folder string, diskBytes int64) *Cache {
	if dir != "" {
		dir = filepath.Join(dir, folder) // dir itself may hold other programs' files
	}
	l := defaultLimits
	l.diskBytes = diskBytes
	return open(dir, l)
}

func open(dir string, l limits) *Cache {
	c := &Cache{dir: dir, limits: l, memory: memory{limit: l.memoryBytes}}
	if dir != "" {
		c.packs = openPacks(dir)
	}
	return c
}

// Get returns the value that was put under key, if it is still there and whole.
func (c *Cache) Get(key Key) (string, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if value, ok := c.memory.get(key); ok {
		return value, true
	}
	for _, p := range c.packs {
		if value, ok := p.get(key); ok {
			p.markUsed()
			return value, true
		}
	}
	return "", false
}

// Has reports whether [Cache.Get] is likely to find a key, without reading its value.
func (c *Cache) Has(key Key) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, found := c.memory.get(key)
	return found || slices.ContainsFunc(c.packs, func(p *pack) bool { return p.find(key) != nil })
}

// Put adds an entry, which is saved soon after.
func (c *Cache) Put(key Key, value string) {
	c.mu.Lock()
	c.memory.put(key, value)
	c.added++
	if c.dir != "" {
		if c.unsaved == nil {
			c.timer = time.AfterFunc(c.limits.saveDelay, c.save)
		}
		c.unsaved = append(c.unsaved, entry{key, value})
		c.unsavedBytes += len(value)
	}
	full := c.unsavedBytes >= c.limits.saveBytes
	c.mu.Unlock()
	if full {
		c.save()
	}
}

// Added counts the calls of [Cache.Put].
func (c *Cache) Added() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.added
}

// Close saves what is new, and closes the packs.
func (c *Cache) Close() {
	c.save()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, p := range c.packs {
		p.close()
	}
	c.packs = nil
}

func (c *Cache) save() {
	c.saving.Lock()
	defer c.saving.Unlock()
	c.mu.Lock()
	entries := c.unsaved
	c.unsaved, c.unsavedBytes = nil, 0
	if c.timer != nil {
		c.timer.Stop()
	}
	c.mu.Unlock()
	if len(entries) == 0 {
		return
	}
	p, err := writePack(c.dir, slices.Values(entries))
	if err != nil {
		return // the entries stay in memory
	}
	c.mu.Lock()
	c.packs = slices.Insert(c.packs, 0, p)
	for _, e := range entries {
		c.memory.remove(e.key)
	}
	c.mu.Unlock()
	c.tidy()
}
