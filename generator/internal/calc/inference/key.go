package inference

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/model"
)

// KeyOf stands for all that decides a posterior, so that only a change of the model or its data solves it again.
func KeyOf(m *model.Model, data model.Data, options Options) cache.Key {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%s %q %v", cache.ProgramID(), m.Text, options) // a hash takes every write
	for _, read := range m.Reads() {
		datum := data[read.Name]
		_, _ = fmt.Fprintf(hash, "%q %v %q %d %q", read.Name, datum.Shape, datum.Groups, datum.Meaning, datum.Words)
		_ = binary.Write(hash, binary.LittleEndian, datum.Numbers)
	}
	return cache.Key(hash.Sum(nil))
}
