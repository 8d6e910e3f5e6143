package features

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"

	"github.com/cespare/xxhash/v2"

	"gecrank/edit"
	"gecrank/internal/files"
	"gecrank/internal/seen"
)

// cacheCapacity bounds a cache file at about 100 MB. Past it, the file starts again
// from the values of the latest run.
const cacheCapacity = 4 << 20

// cacheVersion must change with any code that changes a neural feature's values.
const cacheVersion = "1-"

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

func (env Environment) openCache(name string) *valueCache {
	if env.CacheDir == "" {
		return nil
	}
	return openValueCache(filepath.Join(env.CacheDir, cacheVersion+name))
}

// ofHypotheses fills in the one column of every hypothesis, and has compute score those that
// are not in the cache.
func (c *valueCache) ofHypotheses(lists []*List, out []Rows, compute func(texts [][][]string) ([][]float64, error)) error {
	texts, unknown := make([][][]string, len(lists)), make([][]int, len(lists))
	for k, list := range lists {
		for i, h := range list.Texts() {
			var cached bool
			if out[k].Row(i)[0], cached = c.get(list, h); !cached {
				texts[k], unknown[k] = append(texts[k], h), append(unknown[k], i)
			}
		}
	}
	values, err := compute(texts)
	if err != nil {
		return err
	}
	for k, list := range lists {
		for n, i := range unknown[k] {
			out[k].Row(i)[0] = values[k][n]
			c.put(list, texts[k][n], values[k][n])
		}
	}
	return nil
}

// ofEdits returns width values for each edit, and has compute judge a list's edits unless
// all are in the cache.
func (c *valueCache) ofEdits(lists []*List, edits [][]edit.Edit, width int, compute func([][]edit.Edit) ([][]float64, error)) ([][]float64, error) {
	// No hypothesis has a token with spaces.
	nameOf := func(k, i int) []string { return []string{fmt.Sprintln(edits[k][i/width], i%width)} }
	values, unknown := make([][]float64, len(lists)), make([][]edit.Edit, len(lists))
	for k, list := range lists {
		for i := range width * len(edits[k]) {
			value, cached := c.get(list, nameOf(k, i))
			if !cached {
				unknown[k] = edits[k]
				break
			}
			values[k] = append(values[k], value)
		}
	}
	computed, err := compute(unknown)
	if err != nil {
		return nil, err
	}
	for k, list := range lists {
		if unknown[k] != nil {
			values[k] = computed[k]
			for i, value := range values[k] {
				c.put(list, nameOf(k, i), value)
			}
		}
	}
	return values, nil
}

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
