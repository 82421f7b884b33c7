package inference

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"urok/generator/internal/calc/model"
)

// Cache keeps draws and reports in a folder, so that only a change of the model or its data samples again.
// It only saves time: whatever cannot be read or written is computed.
// Its value is the folder, which need not exist yet. The empty one keeps nothing.
type Cache string

// inProgress holds a channel for each entry that is being computed, which is closed at the end.
// Twins are compiled at the same time, and the second can wait for the draws of the first.
var inProgress sync.Map

var tidied sync.Once

// keptFor is how long an entry outlives its last use.
const keptFor = 14 * 24 * time.Hour

// Key names an entry.
type Key [sha256.Size]byte

// build tells this program from any other, whose methods may differ.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return time.Now().String()
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// KeyOf stands for all that decides a posterior.
func KeyOf(m *model.Model, data model.Data, options Options) (key Key) {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%s %q %v", build(), m.Text, options) // a hash takes every write
	for _, read := range m.Reads() {
		datum := data[read.Name]
		_, _ = fmt.Fprintf(hash, "%q %v %d %q", read.Name, datum.IsList, len(datum.Numbers), datum.Labels)
		_ = binary.Write(hash, binary.LittleEndian, datum.Numbers)
	}
	hash.Sum(key[:0])
	return key
}

// With is the key of something that is made from the posterior on request.
func (k Key) With(request any) Key {
	return sha256.Sum256(fmt.Appendf(k[:], "%v", request))
}

// Cached returns the entry under a key, and computes and stores it if there is none. Errors are not stored.
func Cached[T any](ctx context.Context, c Cache, key Key, compute func() (*T, error)) (*T, error) {
	if c == "" {
		return compute()
	}
	path := filepath.Join(string(c), hex.EncodeToString(key[:16]))
	done := make(chan struct{})
	defer close(done)
	if other, isTaken := inProgress.LoadOrStore(path, done); isTaken {
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	} else {
		defer inProgress.Delete(path)
	}
	// An entry begins with the hash of the rest, so one that is damaged or half written is a miss.
	if stored, err := os.ReadFile(path); err == nil && len(stored) > sha256.Size && sha256.Sum256(stored[sha256.Size:]) == Key(stored) {
		if entry := new(T); gob.NewDecoder(bytes.NewReader(stored[sha256.Size:])).Decode(entry) == nil {
			_ = os.Chtimes(path, time.Time{}, time.Now())
			return entry, nil
		}
	}
	entry, err := compute()
	var encoded bytes.Buffer
	if err == nil && gob.NewEncoder(&encoded).Encode(entry) == nil && os.MkdirAll(string(c), 0o755) == nil {
		tidied.Do(c.removeOld)
		sum := sha256.Sum256(encoded.Bytes())
		_ = os.WriteFile(path, append(sum[:], encoded.Bytes()...), 0o644)
	}
	return entry, err
}

func (c Cache) removeOld() {
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(filepath.Join(string(c), entry.Name()))
		}
	}
}
