package textfile

import (
	"errors"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, tc := range []struct {
		name, raw, want string
		err             error
	}{
		{"clean", "я\n", "я\n", nil},
		{"BOM and CRLF", "\xef\xbb\xbfя\r\nb\r", "я\nb\n", nil},
		{"UTF-16 with a BOM", "\xff\xfe\x4f\x04\n\x00", "я\n", nil},
		{"UTF-16 without one", "\x4f\x04\n\x00", "O\x04\n", ErrEncoding},
		{"Windows-1251", "a\n\xff\xe0", "a\n", ErrEncoding},
	} {
		if got, err := Decode([]byte(tc.raw)); got != tc.want || !errors.Is(err, tc.err) {
			t.Errorf("%s: got %q, %v; want %q, %v", tc.name, got, err, tc.want, tc.err)
		}
	}
}
