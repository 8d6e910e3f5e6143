package essay

import (
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gecrank/internal/files"
)

// OutputPaths returns the file in the Folder that each input is written to. It is an
// error if one would replace an input, or another output.
func (b *Batch) OutputPaths() ([]string, error) {
	// Some file systems ignore case, and how accents are composed.
	alike := func(path string) string { return strings.ToLower(norm.NFC.String(path)) }
	inputs, names := map[string]string{}, map[string]bool{}
	for _, input := range b.Inputs {
		inputs[alike(realPath(input.Path))], names[alike(input.Name)] = input.Path, true
	}
	paths, taken := make([]string, len(b.Inputs)), map[string]string{}
	for k, input := range b.Inputs {
		name := strings.TrimSuffix(input.Name, ".bz2") // which nothing here can write
		stem, _, packing := splitName(input.Name)
		switch {
		case b.Output.Form != Text:
			name = strings.TrimSuffix(input.Name, packing) + extensions[b.Output.Form]
		case input.Format == Docx && names[alike(stem+".txt")]:
			name = strings.TrimSuffix(input.Name, packing) + ".txt"
		case input.Format == Docx:
			name = stem + ".txt"
		}
		paths[k] = filepath.Join(b.Folder, name)
		target := alike(realPath(paths[k]))
		if other, found := inputs[target]; found && files.SameFile(other, paths[k]) || files.SameFile(input.Path, paths[k]) {
			return nil, fmt.Errorf("%s is one of the essays, which are never overwritten; name another folder with --out", paths[k])
		}
		if other, found := taken[target]; found {
			return nil, fmt.Errorf("%s and %s would both be written to %s; rename one, or name the folder that holds both", other, input.Path, paths[k])
		}
		taken[target] = input.Path
	}
	return paths, nil
}

// realPath resolves links, as far as the file exists.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
