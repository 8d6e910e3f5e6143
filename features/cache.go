package features

import (
	"encoding/binary"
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
	stored map[pairKey]float64
	mutex  sync.Mutex
	added  map[listKey]float64
}

type pairKey [2]uint64

// listKey confines a new value to its own list until the run ends. Another list with the
// same text may be scored at the same time, and which came first would decide the rounding.
type listKey struct {
	pairKey
	list int
}

const (
	recordBytes   = 24
	checksumBytes = 8
)

// openValueCache treats a file that is missing or damaged as empty, because every
// value can be computed again.
func openValueCache(path string) *valueCache {
	c := &valueCache{path: path, stored: map[pairKey]float64{}, added: map[listKey]float64{}}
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

func keyOf(list *List, hypothesis []string) listKey {
	return listKey{pairKey{seen.Hash(list.Source), seen.Hash(hypothesis)}, list.ID}
}

func (c *valueCache) get(list *List, hypothesis []string) (value float64, found bool) {
	if c == nil {
		return 0, false
	}
	key := keyOf(list, hypothesis)
	if value, found = c.stored[key.pairKey]; !found {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		value, found = c.added[key]
	}
	return value, found
}

func (c *valueCache) put(list *List, hypothesis []string, value float64) {
	if c != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.added[keyOf(list, hypothesis)] = value
	}
}

func (c *valueCache) save() error {
	if c == nil || len(c.added) == 0 {
		return nil
	}
	if len(c.stored)+len(c.added) > cacheCapacity {
		clear(c.stored)
	}
	for key, value := range c.added {
		c.stored[key.pairKey] = value
	}
	order := binary.LittleEndian
	data := make([]byte, 0, recordBytes*len(c.stored)+checksumBytes)
	for key, value := range c.stored {
		data = order.AppendUint64(order.AppendUint64(order.AppendUint64(data, key[0]), key[1]), math.Float64bits(value))
	}
	return files.WriteBytes(c.path, order.AppendUint64(data, xxhash.Sum64(data)))
}
