package features

import (
	"encoding/binary"
	"io"
	"maps"
	"math"
	"os"
	"sync"

	"github.com/cespare/xxhash/v2"

	"gecrank/internal/files"
	"gecrank/internal/seen"
)

// cacheCapacity bounds a cache file at about 100 MB. Past it, the file starts again
// from the values of the latest run.
const cacheCapacity = 4 << 20

// valueCache keeps one model's values on disk, under hashes of the texts and never
// the texts themselves. A nil cache holds nothing.
type valueCache struct {
	path   string
	stored map[pairKey]float64 // fixed during a run, so that timing cannot affect a value
	mutex  sync.Mutex
	added  map[pairKey]float64
}

type pairKey [2]uint64

const (
	recordBytes   = 24
	checksumBytes = 8
)

// openValueCache treats a file that is missing or damaged as empty, because every
// value can be computed again.
func openValueCache(path string) *valueCache {
	c := &valueCache{path: path, stored: map[pairKey]float64{}, added: map[pairKey]float64{}}
	data, _ := os.ReadFile(path)
	order, end := binary.LittleEndian, len(data)-checksumBytes
	if end < 0 || xxhash.Sum64(data[:end]) != order.Uint64(data[end:]) {
		return c
	}
	for data = data[:end]; len(data) >= recordBytes; data = data[recordBytes:] {
		c.stored[pairKey{order.Uint64(data), order.Uint64(data[8:])}] = math.Float64frombits(order.Uint64(data[16:]))
	}
	return c
}

func (c *valueCache) get(source, hypothesis []string) (value float64, found bool) {
	if c != nil {
		value, found = c.stored[pairKey{seen.Hash(source), seen.Hash(hypothesis)}]
	}
	return value, found
}

func (c *valueCache) put(source, hypothesis []string, value float64) {
	if c != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.added[pairKey{seen.Hash(source), seen.Hash(hypothesis)}] = value
	}
}

func (c *valueCache) save() error {
	if c == nil || len(c.added) == 0 {
		return nil
	}
	if len(c.stored)+len(c.added) <= cacheCapacity {
		maps.Copy(c.added, c.stored)
	}
	order := binary.LittleEndian
	data := make([]byte, 0, recordBytes*len(c.added)+checksumBytes)
	for key, value := range c.added {
		data = order.AppendUint64(order.AppendUint64(order.AppendUint64(data, key[0]), key[1]), math.Float64bits(value))
	}
	return files.WriteWhole(c.path, func(w io.Writer) error {
		_, err := w.Write(order.AppendUint64(data, xxhash.Sum64(data)))
		return err
	})
}
