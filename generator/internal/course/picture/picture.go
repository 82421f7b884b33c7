// Package picture tells whether a browser can show a file as an image. It reads only the file's two ends.
package picture

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"golang.org/x/net/html/charset"
)

// endBytes is how much is read at each end of a file.
const endBytes = 16 << 10

// Flaw says why a file cannot be shown. Its zero value means that it can.
type Flaw struct {
	Reason string // goes after the file's name: "is a PDF"
	Fix    string
	// Opens is set for a sound file that another program can open, so a link to it is of use.
	Opens bool
}

const saveAgain = "save or copy the picture again"

// otherFormats are pictures that most browsers do not show, by a signature near their start.
var otherFormats = []struct {
	offset          int
	signature, name string
}{
	{0, "%PDF-", "a PDF"},
	{0, "II*\x00", "a TIFF"},
	{0, "MM\x00*", "a TIFF"},
	{0, "%!PS", "PostScript"},
	{0, "\xc5\xd0\xd3\xc6", "PostScript"},
	{0, "8BPS", "a Photoshop file"},
	{0, "\xd7\xcd\xc6\x9a", "a Windows metafile"},
	{40, " EMF", "a Windows metafile"},
	{4, "ftyphei", "a HEIC"},
	{4, "ftypmif1", "a HEIC"},
}

// Check looks at a file of fsys.
func Check(fsys fs.FS, name string) Flaw {
	start, end, size, err := readEnds(fsys, name)
	if err != nil {
		return Flaw{Reason: "cannot be read: " + err.Error()}
	}
	if bytes.Contains(start[:min(len(start), 64)], []byte("avif")) {
		return Flaw{}
	}
	for _, format := range otherFormats {
		if len(start) > format.offset && bytes.HasPrefix(start[format.offset:], []byte(format.signature)) {
			return Flaw{Reason: "is " + format.name, Fix: "save it as SVG, PNG or JPEG", Opens: true}
		}
	}
	switch kind := http.DetectContentType(start); {
	case size == 0:
		return Flaw{Reason: "is empty", Fix: saveAgain}
	case bytes.HasPrefix(start, []byte("version https://git-lfs")):
		return Flaw{
			Reason: "is only a pointer of Git LFS",
			Fix:    "run git lfs pull, and set lfs: true where a workflow checks the course out",
		}
	case strings.EqualFold(path.Ext(name), ".svg"):
		return checkSVG(start, size > endBytes)
	case !strings.HasPrefix(kind, "image/"):
		return Flaw{Reason: "is damaged, or is no picture", Fix: saveAgain}
	case isCutShort(kind, start, end, size):
		return Flaw{Reason: "is cut short", Fix: saveAgain}
	}
	return Flaw{}
}

func readEnds(fsys fs.FS, name string) (start, end []byte, size int64, err error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, 0, err
	}
	size = info.Size()
	start = make([]byte, min(size, endBytes))
	if _, err = io.ReadFull(file, start); err != nil || size <= endBytes {
		return start, start, size, err
	}
	if seeker, ok := file.(io.Seeker); ok {
		if _, err = seeker.Seek(-endBytes, io.SeekEnd); err == nil {
			end, err = io.ReadAll(file)
		}
	}
	return start, end, size, err
}

// isCutShort looks for what ends a file of each format.
func isCutShort(kind string, start, end []byte, size int64) bool {
	switch {
	case end == nil:
	case kind == "image/png":
		return !bytes.Contains(end, []byte("IEND"))
	case kind == "image/gif":
		return !bytes.HasSuffix(bytes.TrimRight(end, "\x00\r\n"), []byte(";"))
	case kind == "image/jpeg":
		// Phones add a video or other data after a whole picture. That has bytes which a picture's own data never has.
		return !bytes.Contains(end, []byte("\xff\xd9")) && (size <= endBytes || isJPEGData(end))
	case kind == "image/webp":
		return int64(binary.LittleEndian.Uint32(start[4:])) > size
	}
	return false
}

// isJPEGData reports whether each 0xFF is followed by a zero or a restart marker, as in compressed data.
func isJPEGData(data []byte) bool {
	for i, b := range data[:len(data)-1] {
		if next := data[i+1]; b == 0xff && next != 0 && (next < 0xd0 || next > 0xd7) {
			return false
		}
	}
	return true
}

// checkSVG reads as far as the first element, or through a file that is given whole.
func checkSVG(start []byte, partial bool) Flaw {
	if bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")) {
		return Flaw{} // UTF-16, which browsers read
	}
	decoder := xml.NewDecoder(bytes.NewReader(start))
	decoder.CharsetReader = charset.NewReaderLabel
	decoder.Strict = !bytes.Contains(start, []byte("<!ENTITY")) // Illustrator declares entities, which Go does not read
	for found := false; ; {
		token, err := decoder.Token()
		element, isElement := token.(xml.StartElement)
		switch {
		case errors.Is(err, io.EOF) && found, err != nil && partial && decoder.InputOffset() >= endBytes:
			return Flaw{}
		case err != nil, isElement && !found && element.Name.Local != "svg":
			return Flaw{Reason: "is not well-formed SVG", Fix: saveAgain}
		case isElement && !found && element.Name.Space == "":
			return Flaw{Reason: "has no namespace", Fix: `add xmlns="http://www.w3.org/2000/svg" to its <svg> tag`}
		case isElement && partial:
			return Flaw{}
		}
		found = found || isElement
	}
}
