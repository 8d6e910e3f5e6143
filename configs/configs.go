// Package configs holds the ready TOML presets, which are embedded in the binary.
package configs

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"gecrank/internal/files"
)

//go:embed *.toml qe/*.toml
var embedded embed.FS

// Family is a set of presets of one format.
type Family string

// The families.
const (
	Models Family = "."  // model files, for tune, rerank and features
	QE     Family = "qe" // training settings, for qe train
)

// Names lists the family's presets.
func (f Family) Names() []string {
	names, _ := fs.Glob(embedded, path.Join(string(f), "*.toml")) // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".toml")
	}
	return names
}

// Preset returns the text of the named preset.
func (f Family) Preset(name string) (string, bool) {
	data, err := embedded.ReadFile(path.Join(string(f), name+".toml"))
	return string(data), err == nil && !strings.Contains(name, "/")
}

// Read returns the text of the file at nameOrPath or, if there is no such file, of
// the preset of that name.
func (f Family) Read(nameOrPath string) (string, error) {
	if info, err := os.Stat(nameOrPath); err != nil || info.IsDir() {
		if document, ok := f.Preset(nameOrPath); ok {
			return document, nil
		}
	}
	document, err := files.ReadText(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: no such file or preset; the presets are %s", nameOrPath, strings.Join(f.Names(), ", "))
	}
	return document, err
}
