package site

import (
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/portable"
)

// noteReservedNames tells of the addresses that cannot be files on Windows. urok cannot change them, as it does the
// names of figures' files, since other sites may link to them.
func (s *Site) noteReservedNames() {
	const message = "Windows allows no file or folder named %q, so the site cannot be built or copied there"
	for _, t := range s.Course.Lessons {
		if name := portable.Reserved(t.Entry.Path); name != "" {
			s.problems = append(s.problems, diag.FileNote(t.File.Source.Path, message, name).WithFix("rename it"))
		}
	}
	for _, asset := range s.Course.Assets {
		if name := portable.Reserved(asset.Path); name != "" && s.Course.Publishes(asset.Path) {
			s.problems = append(s.problems, diag.FileNote(asset.File, message, name).WithFix("rename it"))
		}
	}
}
