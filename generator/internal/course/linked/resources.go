package linked

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	cssURL     = regexp.MustCompile(
		`(?i)url\(\s*([^\s"')]+)\s*\)|(?:url\(|image-set\(|@import|\dx\s*,)\s*(?:"([^"]*)"|'([^']*)')`,
	)

	urlAttributes = []string{"src", "href", "xlink:href", "poster", "data"}
)

// LoadsResources reports a kind of file that a browser loads other files for.
func LoadsResources(file string) bool {
	return slices.Contains([]string{".css", ".html", ".htm", ".svg"}, strings.ToLower(path.Ext(file)))
}

// Resources lists the URLs in a file of CSS, HTML or SVG, outside its comments.
func Resources(file, text string) (urls []string) {
	if strings.EqualFold(path.Ext(file), ".css") {
		return styleResources(text)
	}
	tokens := html.NewTokenizer(strings.NewReader(text))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.StartTagToken && token.Data == "style" && tokens.Next() == html.TextToken {
			urls = append(urls, styleResources(string(tokens.Text()))...)
		}
		for _, a := range token.Attr {
			switch {
			case slices.Contains(urlAttributes, a.Key):
				urls = append(urls, strings.TrimSpace(a.Val))
			case a.Key == "srcset":
				urls = append(urls, strings.Fields(strings.ReplaceAll(a.Val, ",", " "))...) // a width names no file
			case a.Key == "style":
				urls = append(urls, styleResources(a.Val)...)
			}
		}
	}
	return urls
}

func styleResources(css string) (urls []string) {
	for _, m := range cssURL.FindAllStringSubmatch(cssComment.ReplaceAllString(css, ""), -1) {
		urls = append(urls, m[1]+m[2]+m[3])
	}
	return urls
}
