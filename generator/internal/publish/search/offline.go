package search

import (
	"encoding/json"
	"fmt"
)

// OfflineScript is a plain script that hands search.js an index and the sources of its modules. A page that is opened
// from disk may run such a script, but may neither fetch a file nor import one.
func OfflineScript(index []byte, sources []string) []byte {
	encoded, _ := json.Marshal(sources) // strings always encode
	return fmt.Appendf(nil, "self.urokSearch = {index: %s, sources: %s};\n", index, encoded)
}
