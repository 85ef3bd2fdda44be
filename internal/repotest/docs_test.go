package repotest_test

import (
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	goBlock = regexp.MustCompile("(?ms)^[ \t]*```go[ \t]*\n(.*?)^[ \t]*```")
	code    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	// The target of [text](target), [label]: target, src="target" or href="target".
	link    = regexp.MustCompile(`(?m)(?:\]\(|^\[[^\]]+\]: +|\b(?:src|href)=")([^)"\s]+)`)
	heading = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notSlug = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// bare drops indentation and blank lines. A line break at each end of the
// result makes a search for it match whole lines only.
func bare(source string) string {
	var out strings.Builder
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); line != "" {
			out.WriteString("\n" + line)
		}
	}
	return out.String() + "\n"
}

func TestGoInTheDocsIsCompiledCode(t *testing.T) {
	var sources []string
	for _, text := range readAll(t, ".go") {
		sources = append(sources, bare(text))
	}
	blocks := 0
	for name, text := range readAll(t, ".md") {
		for _, match := range goBlock.FindAllStringSubmatch(text, -1) {
			blocks++
			block := bare(match[1])
			if strings.Count(block, "{") != strings.Count(block, "}") {
				t.Errorf("%s: show whole statements:\n%s", name, match[1])
			}
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, block) }) {
				t.Errorf("%s: no .go file has these lines; copy them from an example:\n%s", name, match[1])
			}
		}
	}
	if blocks == 0 {
		t.Error("found no Go in the docs")
	}
}

func TestRelativeLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages := readAll(t, ".md")
	for name, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target, err := url.Parse(match[1])
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			if target.IsAbs() {
				continue
			}
			file := name
			if target.Path != "" {
				file = path.Join(path.Dir(name), target.Path)
			}
			if _, err := fs.Stat(repo, file); err != nil {
				t.Errorf("%s: link to %s: %v", name, target, err)
			}
			if page, ok := pages[file]; ok && target.Fragment != "" && !hasHeading(page, target.Fragment) {
				t.Errorf("%s: link to %s: %s has no such heading", name, target, file)
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(page, -1), func(match []string) bool {
		words := notSlug.ReplaceAllString(strings.ToLower(match[1]), "")
		return strings.ReplaceAll(words, " ", "-") == anchor
	})
}
