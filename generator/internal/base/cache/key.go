package cache

import (
	"crypto/sha256"
	"fmt"
	"os"
	"sync"
	"time"
)

// Key identifies an entry. It is the start of a cryptographic hash.
type Key [16]byte

// KeyOf hashes a list of strings. The first names the kind of entry, so that two kinds never share a key.
func KeyOf(parts ...string) Key {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part) // a hash takes every write
	}
	return Key(hash.Sum(nil))
}

// ProgramID differs between any two builds of urok. It belongs in the key of whatever depends on urok's own code.
var ProgramID = sync.OnceValue(func() string {
	path, _ := os.Executable() // the Stat then fails
	info, err := os.Stat(path)
	if err != nil {
		return time.Now().String()
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})
