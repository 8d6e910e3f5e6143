package main

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func proseOf(page string) string { return fencedBlock.ReplaceAllString(readPage(page), "") }

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	dropped := regexp.MustCompile(`[^\pL\p{Nd} _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(proseOf(page), -1) {
		anchors = append(anchors, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(manual(), "CHANGELOG.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):]+)\)`).FindAllStringSubmatch(proseOf(page), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := os.Stat(path.Join(checkout, target)); err != nil {
				t.Errorf("%s links to %s, which is not there", page, target)
			} else if anchor != "" && !slices.Contains(anchorsOf(target), anchor) {
				t.Errorf("%s links to #%s, and %s has no such heading", page, anchor, target)
			}
		}
	}
}

func TestTheREADMELinksToEveryPage(t *testing.T) {
	for _, page := range manual()[1:] {
		if !strings.Contains(readPage("README.md"), "]("+page+")") {
			t.Errorf("no link to %s", page)
		}
	}
}
