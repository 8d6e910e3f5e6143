package essay

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gecrank/internal/files"
)

// readCSV lets encoding/csv find the cells, but takes them from the file's own bytes:
// the package would change line ends and quoting.
func (r *reader) readCSV(file io.Reader) error {
	buffered := bufio.NewReaderSize(file, 64<<10)
	head, _ := buffered.Peek(buffered.Size()) // an error comes again when the rows are read
	rows := &rowBytes{Reader: buffered, line: 1}
	table := csv.NewReader(rows)
	table.Comma = r.comma(head)
	column, nameColumn := -1, -1
	for {
		cells, err := table.Read()
		first := rows.line
		raw := rows.take(table.InputOffset())
		var syntax *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			r.emit(&record{Before: raw})
			return nil
		case errors.Is(err, errRunaway):
			return r.errorf(first, "%w", err)
		case errors.As(err, &syntax):
			err = fmt.Errorf("%w; a cell with a quote, a line break or %q must be in quotes, with its own quotes doubled", syntax.Err, table.Comma)
		case err != nil:
			return files.ReadError(r.file(), first, err)
		case len(raw) > MaxBytes:
			err = errTooLarge
		default:
			err = r.checkText([]byte(raw))
		}
		line := first + strings.Count(raw[:len(raw)-len(strings.TrimLeft(raw, "\r\n"))], "\n")
		switch {
		case column < 0:
			if err == nil {
				column, nameColumn, err = r.columns(cells)
			}
			if err != nil {
				return r.errorf(line, "%w", err)
			}
			r.emit(&record{Before: raw})
		case files.Blank(raw):
			r.emit(&record{Before: raw})
		case err != nil:
			r.skipRow(raw, line, err)
		default:
			start, end := cellSpan(table, len(cells), column, raw, first)
			row, name := &record{Before: raw[:start], Literal: raw[start:end], After: raw[end:], Comma: table.Comma}, ""
			if nameColumn >= 0 {
				name = cells[nameColumn]
			}
			row.Essay = r.essay(unquoteCell(row.Literal), line, name)
			r.emit(row)
		}
	}
}

// comma returns the separator with which the header has the essays' column, or else the
// most columns. Spreadsheets use semicolons where the decimal mark is a comma.
func (r *reader) comma(head []byte) rune {
	chosen, most := ',', 0
	for _, comma := range ",;\t" {
		table := csv.NewReader(bytes.NewReader(head))
		table.Comma = comma
		header, err := table.Read()
		columns := len(header)
		if findColumn(header, r.Column) >= 0 {
			columns += len(head)
		}
		if err == nil && columns > most {
			chosen, most = comma, columns
		}
	}
	return chosen
}

func (r *reader) columns(header []string) (column, nameColumn int, err error) {
	column, nameColumn = findColumn(header, r.Column), findColumn(header, r.NameColumn)
	switch {
	case slices.ContainsFunc(header, func(cell string) bool { return strings.Contains(cell, "\r") }):
		err = errors.New("the lines end in a carriage return alone; save the file with LF or CRLF line ends")
	case column < 0:
		err = missingColumn("--column", r.Column, header)
	case findColumn(header[column+1:], r.Column) >= 0:
		err = fmt.Errorf("two columns are called %q; rename one", r.Column)
	case nameColumn < 0 && r.NameColumn != "":
		err = missingColumn("--name-column", r.NameColumn, header)
	}
	return column, nameColumn, err
}

// findColumn ignores what a person cannot see in a heading, and case.
func findColumn(header []string, name string) int {
	seen := func(s string) string { return norm.NFC.String(strings.Join(strings.Fields(s), " ")) }
	return slices.IndexFunc(header, func(cell string) bool { return name != "" && strings.EqualFold(seen(cell), seen(name)) })
}

// cellSpan returns where a cell is in the raw bytes of the row last read, which start at
// the line first.
func cellSpan(table *csv.Reader, cells, column int, raw string, first int) (start, end int) {
	offset := func(column int) (at int) {
		line, place := table.FieldPos(column)
		for range line - first {
			at += strings.IndexByte(raw[at:], '\n') + 1
		}
		return at + place - 1
	}
	if column+1 < cells {
		return offset(column), offset(column+1) - 1
	}
	return offset(column), len(strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r"))
}

func unquoteCell(literal string) string {
	if !strings.HasPrefix(literal, `"`) {
		return literal
	}
	return strings.ReplaceAll(literal[1:len(literal)-1], `""`, `"`)
}

// rewriteCell puts text in place of a cell, with quotes if it had them or needs them.
func rewriteCell(literal, text string, comma rune) string {
	isFormula := func(s string) bool { return strings.ContainsRune("=+-@", firstRune(strings.TrimSpace(s))) }
	switch old := unquoteCell(literal); {
	case text == old:
		return literal
	case isFormula(text) && !isFormula(old):
		text = "'" + text // or a spreadsheet would run what an edit has brought to the front
	}
	if strings.HasPrefix(literal, `"`) || text == "" || strings.ContainsAny(text, "\"\r\n"+string(comma)) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

var errRunaway = fmt.Errorf("the row is longer than the limit of %d MiB; look for a quote that is never closed", files.MaxLineBytes>>20)

// rowBytes keeps what is read through it until it is taken.
type rowBytes struct {
	io.Reader
	kept  bytes.Buffer
	taken int64
	line  int // at which kept starts
}

func (b *rowBytes) Read(p []byte) (int, error) {
	if b.kept.Len() > files.MaxLineBytes {
		return 0, errRunaway
	}
	n, err := b.Reader.Read(p)
	b.kept.Write(p[:n])
	return n, err
}

func (b *rowBytes) take(upTo int64) string {
	raw := string(b.kept.Next(int(upTo - b.taken)))
	b.taken, b.line = upTo, b.line+strings.Count(raw, "\n")
	return raw
}
