package essay

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gecrank/internal/files"
)

// Format is a kind of file that holds essays.
type Format string

// The formats. A table has an essay in each row, and the others one in all.
const (
	PlainText Format = "text"
	JSONL     Format = "jsonl"
	CSV       Format = "csv" // with commas, semicolons or tabs
	Docx      Format = "docx"
)

var (
	formats = map[string]Format{
		".txt": PlainText, ".text": PlainText, ".md": PlainText,
		".jsonl": JSONL, ".ndjson": JSONL, ".json": JSONL, ".csv": CSV, ".tsv": CSV, ".docx": Docx,
	}
	packings   = []string{".gz", ".zst", ".xz", ".bz2"}
	unreadable = []string{".doc", ".odt", ".pages", ".pdf", ".rtf", ".xls", ".xlsx", ".ods"}
)

// Input is a file of essays.
type Input struct {
	Path   string // "-" is standard input
	Name   string // its place below the folder of outputs
	Format Format

	fault error // why it cannot be read, if that is known already
}

// Find lists files, and the essays in folders and below them. Their format is that of
// their extension, unless one is given. The folder out is not searched, nor one that an
// earlier batch wrote. The warnings name the files that were passed over.
func Find(paths []string, format Format, out string) (inputs []Input, warnings []error, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == files.Stdin || err != nil || !info.IsDir() {
			name := filepath.Base(path)
			if path == files.Stdin {
				name = "stdin"
			}
			inputs = append(inputs, newInput(path, name, format))
			continue
		}
		if files.SameFile(path, out) {
			return nil, nil, files.Errorf(out, 0, "holds the essays, which are never overwritten; name another folder with --out")
		}
		prefix := ""
		if len(paths) > 1 { // two classes may each have an essay1.txt
			absolute, _ := filepath.Abs(path) // without it, a clash of names is reported
			prefix = filepath.Base(absolute)
		}
		found, passedOver := search(path, prefix, format, out)
		if len(found) == 0 {
			return nil, passedOver, files.Errorf(path, 0, "no essays here; a folder is searched for the extensions %s, so name other files one by one", strings.Join(slices.Sorted(maps.Keys(formats)), " "))
		}
		inputs, warnings = append(inputs, found...), append(warnings, passedOver...)
	}
	return inputs, warnings, nil
}

func search(root, prefix string, format Format, out string) (inputs []Input, warnings []error) {
	// With the separator, a root that is a link is followed. The visitor returns no error.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(root, path) // it is below root
		_, extension, _ := splitName(name)
		// Word keeps a file ~$NAME beside one that is open.
		hidden := strings.HasPrefix(filepath.Base(name), ".") || strings.HasPrefix(filepath.Base(name), "~$")
		switch {
		case err != nil:
			inputs = append(inputs, Input{Path: path, Name: filepath.Join(prefix, name), fault: err})
		case name == ".":
		case entry.IsDir() && (hidden || files.SameFile(path, out) || exists(filepath.Join(path, storeFolder))):
			return fs.SkipDir
		case entry.IsDir() || hidden:
		case formats[extension] == "" || exists(path) && !files.Rereadable(path):
			warnings = append(warnings, files.Errorf(path, 0, "passed over; if it is an essay, save it as .docx or .txt"))
		default:
			inputs = append(inputs, newInput(path, filepath.Join(prefix, name), format))
		}
		return nil
	})
	return inputs, warnings
}

func newInput(path, name string, format Format) Input {
	_, extension, _ := splitName(name)
	input := Input{Path: path, Name: name, Format: cmp.Or(format, formats[extension], PlainText)}
	if format == "" && slices.Contains(unreadable, extension) {
		input.fault = files.Errorf(path, 0, "%s files cannot be read; save it as .docx, .txt or .csv", extension)
	}
	return input
}

// splitName parts essay.TXT.gz into essay, .txt and .gz.
func splitName(name string) (stem, extension, packing string) {
	if slices.Contains(packings, filepath.Ext(name)) {
		packing = filepath.Ext(name)
	}
	stem = strings.TrimSuffix(name, packing)
	return strings.TrimSuffix(stem, filepath.Ext(stem)), strings.ToLower(filepath.Ext(stem)), packing
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
