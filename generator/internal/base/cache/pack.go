package cache

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"iter"
	"os"
	"slices"
	"sort"
	"strings"
	"time"
)

// A pack file is its values, then an index of slots sorted by key, then a trailer:
//
//	slot     key (16 bytes), offset (4), length (4), the value's checksum (4)
//	trailer  number of slots (4), the index's checksum (4), magic (8)
//
// Opening one reads only the index, so other courses' packs cost next to nothing.
const (
	magic       = "urokpak1"
	keySize     = len(Key{})
	slotSize    = keySize + 12
	trailerSize = 8 + len(magic)

	packSuffix = ".pack"
	tempSuffix = ".tmp"
)

var (
	order      = binary.LittleEndian
	errDamaged = errors.New("damaged pack")
)

// A pack keeps its file open, so it stays readable when another process removes it.
type pack struct {
	file   *os.File
	size   int64
	used   time.Time // the file's modification time
	index  []byte
	buffer []byte
}

func openPack(path string) (*pack, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	p := &pack{file: file}
	if err := p.readIndex(); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *pack) readIndex() error {
	info, err := p.file.Stat()
	if err != nil {
		return err
	}
	p.size, p.used = info.Size(), info.ModTime()
	var trailer [trailerSize]byte
	indexEnd := p.size - int64(trailerSize)
	if _, err := p.file.ReadAt(trailer[:], indexEnd); err != nil || string(trailer[8:]) != magic {
		return errDamaged
	}
	indexSize := int64(order.Uint32(trailer[:])) * int64(slotSize)
	if indexSize > indexEnd {
		return errDamaged
	}
	p.index = make([]byte, indexSize)
	if _, err := p.file.ReadAt(p.index, indexEnd-indexSize); err != nil ||
		crc32.ChecksumIEEE(p.index) != order.Uint32(trailer[4:]) {
		return errDamaged
	}
	return nil
}

// find returns the slot of a key, or nil.
func (p *pack) find(key Key) []byte {
	i, found := sort.Find(len(p.index)/slotSize, func(i int) int {
		return bytes.Compare(key[:], p.index[i*slotSize:][:keySize])
	})
	if !found {
		return nil
	}
	return p.index[i*slotSize:]
}

// get is not safe for concurrent use.
func (p *pack) get(key Key) (string, bool) {
	if slot := p.find(key); slot != nil {
		return p.read(slot, &p.buffer)
	}
	return "", false
}

func (p *pack) read(slot []byte, buffer *[]byte) (string, bool) {
	offset, length := int64(order.Uint32(slot[keySize:])), int64(order.Uint32(slot[keySize+4:]))
	if offset+length > p.size {
		return "", false
	}
	*buffer = slices.Grow((*buffer)[:0], int(length))[:length]
	if _, err := p.file.ReadAt(*buffer, offset); err != nil ||
		crc32.ChecksumIEEE(*buffer) != order.Uint32(slot[keySize+8:]) {
		return "", false
	}
	return string(*buffer), true
}

// entriesOf yields each whole entry of the packs once.
func entriesOf(packs []*pack) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		var buffer []byte
		seen := map[Key]bool{}
		for _, p := range packs {
			for slot := range slices.Chunk(p.index, slotSize) {
				if value, ok := p.read(slot, &buffer); ok && !seen[Key(slot)] {
					seen[Key(slot)] = true
					if !yield(entry{Key(slot), value}) {
						return
					}
				}
			}
		}
	}
}

// markUsed keeps a pack from eviction. Doing so seldom lets most warm builds write nothing.
func (p *pack) markUsed() {
	if time.Since(p.used) > 10*time.Minute {
		p.used = time.Now()
		_ = os.Chtimes(p.file.Name(), p.used, p.used) // at worst it is evicted early
	}
}

func (p *pack) close() { p.file.Close() }

// writePack does not wait for the disk: the checksums catch what a power cut leaves.
func writePack(dir string, entries iter.Seq[entry]) (*pack, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(dir, "*"+tempSuffix)
	if err != nil {
		return nil, err
	}
	path := strings.TrimSuffix(file.Name(), tempSuffix) + packSuffix
	err = errors.Join(encodePack(bufio.NewWriterSize(file, 256<<10), entries), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	return openPack(path)
}

func encodePack(w *bufio.Writer, entries iter.Seq[entry]) error {
	var slots [][]byte
	var value []byte
	offset := 0
	for e := range entries {
		value = append(value[:0], e.value...)
		slot := order.AppendUint32(e.key[:], uint32(offset))
		slot = order.AppendUint32(slot, uint32(len(value)))
		slots = append(slots, order.AppendUint32(slot, crc32.ChecksumIEEE(value)))
		if _, err := w.Write(value); err != nil {
			return err
		}
		offset += len(value)
	}
	slices.SortFunc(slots, bytes.Compare)
	index := slices.Concat(slots...)
	trailer := order.AppendUint32(order.AppendUint32(nil, uint32(len(slots))), crc32.ChecksumIEEE(index))
	if _, err := w.Write(slices.Concat(index, trailer, []byte(magic))); err != nil {
		return err
	}
	return w.Flush()
}
