package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Every member has this date, so that archives do not depend on when they were made.
var fixedDate = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// contents maps names in an archive to files on disk.
type contents map[string]string

// add lists a file, or all of a folder but its hidden files.
func (c contents) add(name, source string) error {
	return filepath.WalkDir(source, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			c[path.Join(name, filepath.ToSlash(strings.TrimPrefix(file, source)))] = file
		}
		return err
	})
}

type member struct {
	name string
	mode fs.FileMode
	data []byte
}

// read returns the files in order, under one folder. Only program is executable.
func (c contents) read(folder, program string) ([]member, error) {
	var members []member
	for _, name := range slices.Sorted(maps.Keys(c)) {
		data, err := os.ReadFile(c[name])
		if err != nil {
			return nil, err
		}
		m := member{path.Join(folder, name), 0o644, data}
		if name == program {
			m.mode = 0o755
		}
		members = append(members, m)
	}
	return members, nil
}

func packTar(members []member) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, m := range members {
		header := &tar.Header{Name: m.name, Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: fixedDate}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func packZip(members []member) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: fixedDate}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
