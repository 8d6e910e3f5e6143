package essay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"gecrank/internal/files"
)

func (r *reader) readJSONL(file io.Reader) error {
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, files.MaxLineBytes)
	lines.Split(scanLinesWithEnds)
	number := 0
	for lines.Scan() {
		number++
		if line := lines.Text(); files.Blank(line) {
			r.emit(&record{Before: line})
		} else if row, err := r.parseObject(line, number); err != nil {
			r.skipRow(line, number, err)
		} else {
			r.emit(row)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return r.errorf(number+1, "line is longer than the limit of %d MiB; expected one essay on each line", files.MaxLineBytes>>20)
	case err != nil:
		return files.ReadError(r.file(), number+1, err)
	}
	return nil
}

func scanLinesWithEnds(data []byte, atEOF bool) (int, []byte, error) {
	advance, _, err := bufio.ScanLines(data, atEOF)
	if advance == 0 {
		return 0, nil, err
	}
	return advance, data[:advance], err
}

func (r *reader) parseObject(line string, number int) (*record, error) {
	if err := r.checkText([]byte(line)); err != nil {
		return nil, err
	}
	if len(line) > MaxBytes {
		return nil, errTooLarge
	}
	if !json.Valid([]byte(line)) || !strings.HasPrefix(strings.TrimSpace(line), "{") {
		return nil, fmt.Errorf(`not a JSON object; expected one on each line, as in {%q: "He go."}`, r.Column)
	}
	// The line is valid, so decoding cannot fail.
	decoder := json.NewDecoder(strings.NewReader(line))
	_, _ = decoder.Token()
	var row *record
	var keys []string
	var name string
	for decoder.More() {
		var value json.RawMessage
		token, _ := decoder.Token()
		_ = decoder.Decode(&value)
		key, end := token.(string), int(decoder.InputOffset())
		if keys = append(keys, key); key == r.Column {
			row = &record{Before: line[:end-len(value)], Literal: string(value), After: line[end:]}
		}
		if key == r.NameColumn && key != "" && json.Unmarshal(value, &name) != nil {
			name = string(value) // a number, say
		}
	}
	if row == nil {
		return nil, missingColumn("--column", r.Column, keys)
	}
	var raw string
	if !strings.HasPrefix(row.Literal, `"`) || json.Unmarshal([]byte(row.Literal), &raw) != nil {
		return nil, fmt.Errorf("%q is not a string; name the field that holds the essay with --column", r.Column)
	}
	row.Essay = r.essay(raw, number, name)
	return row, nil
}

func missingColumn(flag, wanted string, present []string) error {
	return fmt.Errorf("no column %q among %.200s; name one of them with %s", wanted, fmt.Sprintf("%q", present), flag)
}

// rewriteString makes changes in a valid JSON string, and leaves its other escapes alone.
func rewriteString(literal string, changes []Change) string {
	at, decoded := 1, 0
	advance := func(to int) int {
		for decoded < to {
			written, meant := nextInString(literal[at:])
			at, decoded = at+written, decoded+meant
		}
		return at
	}
	for k, c := range changes {
		var quoted bytes.Buffer
		_ = newEncoder(&quoted).Encode(c.Text) // a string always can be
		changes[k] = Change{Start: advance(c.Start), End: advance(c.End), Text: quoted.String()[1 : quoted.Len()-len("\"\n")]}
	}
	return splice(literal, changes)
}

// nextInString returns the length of the byte or escape that opens s, and of what it means.
func nextInString(s string) (written, meant int) {
	const escape = len(`\u0000`)
	unit := func(s string) rune {
		if len(s) < escape || !strings.HasPrefix(s, `\u`) {
			return -1
		}
		code, _ := strconv.ParseUint(s[2:escape], 16, 16) // the string is valid
		return rune(code)
	}
	switch first := unit(s); {
	case s[0] != '\\':
		return 1, 1
	case first < 0:
		return 2, 1
	case !utf16.IsSurrogate(first):
		return escape, utf8.RuneLen(first)
	case utf16.DecodeRune(first, unit(s[escape:])) != utf8.RuneError:
		return 2 * escape, utf8.UTFMax
	}
	return escape, utf8.RuneLen(utf8.RuneError)
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
