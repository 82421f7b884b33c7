package browsertest

import (
	"os"
	"path/filepath"
	"testing"
)

// RunWithoutFonts is a TestMain whose browser sees no font of the machine, so whatever prints is in the bundled ones.
func RunWithoutFonts(m *testing.M) {
	dir, err := os.MkdirTemp("", "urok-fonts-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	settings := filepath.Join(dir, "fonts.conf")
	if err := os.WriteFile(settings, []byte("<fontconfig/>"), 0o600); err != nil {
		panic(err)
	}
	os.Setenv("FONTCONFIG_FILE", settings)
	defer Stop()
	m.Run()
}
