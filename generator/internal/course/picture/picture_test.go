package picture

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"testing"
	"testing/fstest"
)

// noise encodes a picture that does not compress, so that its file is longer than the ends that are read.
func noise(t *testing.T, encode func(io.Writer, image.Image) error) string {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, 300, 300))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	var file bytes.Buffer
	if err := encode(&file, picture); err != nil || file.Len() < 2*endBytes {
		t.Fatal(err, file.Len())
	}
	return file.String()
}

func TestCheck(t *testing.T) {
	const svg = `<svg xmlns="http://www.w3.org/2000/svg">`
	pngFile := noise(t, png.Encode)
	jpegFile := noise(t, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) })
	gifFile := noise(t, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) })
	for _, tc := range []struct{ name, content, reason string }{
		{"a.png", pngFile, ""},
		{"a.jpg", jpegFile, ""},
		{"a.gif", gifFile, ""},
		{"misnamed.jpg", pngFile, ""},
		{"with-video.jpg", jpegFile + string(bytes.Repeat([]byte("\xff\x01video"), endBytes)), ""},
		{"a.avif", "\x00\x00\x00\x1cftypavif", ""},
		{"a.svg", "\ufeff<?xml version=\"1.0\" encoding=\"windows-1251\"?><!-- c -->" + svg + "<g/></svg>\n", ""},
		{"long.svg", svg + string(bytes.Repeat([]byte("<g/>"), endBytes)) + "</svg>", ""},
		{"cut.png", pngFile[:len(pngFile)/2], "is cut short"},
		{"cut.jpg", jpegFile[:len(jpegFile)-100], "is cut short"},
		{"cut.gif", gifFile[:len(gifFile)-1], "is cut short"},
		{"cut.webp", "RIFF\xff\xff\x00\x00WEBPVP8 ", "is cut short"},
		{"cut.svg", svg + "<g", "is not well-formed SVG"},
		{"page.svg", "<html></html>", "is not well-formed SVG"},
		{"bare.svg", "<svg></svg>", "has no namespace"},
		{"empty.png", "", "is empty"},
		{"page.png", "<!DOCTYPE html>", "is damaged, or is no picture"},
		{"lfs.png", "version https://git-lfs.github.com/spec/v1\n", "is only a pointer of Git LFS"},
		{"a.pdf", "%PDF-1.7\n", "is a PDF"},
		{"misnamed.png", "II*\x00\x08", "is a TIFF"},
	} {
		if got := Check(fstest.MapFS{tc.name: {Data: []byte(tc.content)}}, tc.name); got.Reason != tc.reason {
			t.Errorf("%s: got %q, want %q", tc.name, got.Reason, tc.reason)
		}
	}
}
