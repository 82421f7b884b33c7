package site

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"urok/generator/internal/figure/directive"
)

// addFrames adds the scripts from which sweep.js loads the frames that a figure's page does not carry.
func (s *Site) addFrames(figure *directive.Figure, path string) {
	for file := range figure.FrameFiles() {
		s.add(fmt.Sprintf("%s.frames-%d.js", path, file), func(context.Context) ([]byte, error) {
			var frames, script bytes.Buffer
			for _, frame := range figure.FramesInFile(file) {
				if err := s.Theme.Execute(&frames, "figure-loaded-frame", frame); err != nil {
					return nil, err
				}
			}
			script.WriteString(`document.currentScript.dispatchEvent(new CustomEvent("frames", {detail: `)
			encoder := json.NewEncoder(&script)
			encoder.SetEscapeHTML(false) // it stands in no page
			err := encoder.Encode(frames.String())
			return append(script.Bytes(), "}));\n"...), err
		})
	}
}
