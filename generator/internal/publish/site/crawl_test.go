package site

import (
	"encoding/xml"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"urok/generator/internal/course/address"
)

var externalURL = regexp.MustCompile(`^(?:[a-z]+:|//)`)

var styleURL = regexp.MustCompile(`url\(["']?([^"')]+)`)

// crawl is a site as a static host serves it at a base URL.
type crawl struct {
	*testing.T
	base  *url.URL
	files map[string][]byte
	pages map[string][]*html.Node
	ids   map[string]map[string]bool
}

func TestCrawl(t *testing.T) {
	for _, base := range []string{"https://example.org/repo/", "https://example.org/"} {
		t.Run("course at "+base, func(t *testing.T) { newCrawl(t, ownCourse(t, base)).run() })
		t.Run("awkward at "+base, func(t *testing.T) { newCrawl(t, sample(t, "awkward", base)).run() })
	}
}

func newCrawl(t *testing.T, s *Site) *crawl {
	base, err := url.Parse(s.options.BaseURL)
	if err != nil {
		t.Fatal(err)
	}
	c := &crawl{t, base, published(t, s), map[string][]*html.Node{}, map[string]map[string]bool{}}
	for name, content := range c.files {
		if path.Ext(name) != ".html" {
			continue
		}
		c.pages[name], c.ids[name] = elements(t, content), map[string]bool{}
		for _, node := range c.pages[name] {
			if id := attribute(node, "id"); id != "" {
				if c.ids[name][id] {
					t.Errorf("%s repeats the id %q", name, id)
				}
				c.ids[name][id] = true
			}
		}
	}
	return c
}

func (c *crawl) run() {
	for name, content := range c.files {
		if path.Ext(name) == ".css" {
			for _, m := range styleURL.FindAllSubmatch(content, -1) {
				c.follow(name, string(m[1]))
			}
		}
	}
	for name, nodes := range c.pages {
		for _, node := range nodes {
			c.followElement(name, node)
		}
	}
	c.checkSitemap()
}

// address is where a file is served. The page for a wrong address is served anywhere.
func (c *crawl) address(name string) *url.URL {
	if name == "404.html" {
		name = "no/such/page"
	}
	return c.base.ResolveReference(&url.URL{Path: "./" + strings.TrimSuffix(name, address.Index)})
}

// follow returns the file that a link leads to.
func (c *crawl) follow(from, link string) string {
	if strings.HasPrefix(link, "data:") {
		return ""
	}
	target, err := c.address(from).Parse(link)
	if err != nil {
		c.Fatalf("%s: %v", from, err)
	}
	name, inside := strings.CutPrefix(target.Path, c.base.Path)
	if strings.HasSuffix(target.Path, "/") {
		name += address.Index
	}
	if _, ok := c.files[name]; !ok || !inside || target.Host != c.base.Host {
		c.Errorf("%s: %q leads to no file of the site", from, link)
	} else if target.Fragment != "" && !c.ids[name][target.Fragment] {
		c.Errorf("%s: %q leads to no element", from, link)
	}
	return name
}

func (c *crawl) followElement(page string, node *html.Node) {
	rel := attribute(node, "rel")
	for _, a := range node.Attr {
		switch a.Key {
		case "href", "src", "action", "poster", "data-index", "data-engine", "data-stemmer", "data-redirect":
			whole := strings.HasPrefix(a.Val, "/") || externalURL.MatchString(a.Val)
			if node.Data == "a" && externalURL.MatchString(a.Val) && !strings.HasPrefix(a.Val, c.base.String()) {
				continue // a reader may leave, but no page loads anything from elsewhere
			}
			if whole && page != "404.html" && rel != "canonical" && rel != "alternate" {
				c.Errorf("%s: %q is not relative", page, a.Val)
			}
			c.follow(page, a.Val)
		case "for", "aria-labelledby", "aria-describedby", "aria-controls":
			c.follow(page, address.Fragment(a.Val))
		case "clip-path", "fill", "mask":
			if m := styleURL.FindStringSubmatch(a.Val); m != nil {
				c.follow(page, m[1])
			}
		}
	}
}

// checkSitemap also checks the head of each page that the sitemap offers to search engines.
func (c *crawl) checkSitemap() {
	var listed struct {
		Locations []string `xml:"url>loc"`
	}
	if err := xml.Unmarshal(c.files["sitemap.xml"], &listed); err != nil || len(listed.Locations) == 0 {
		c.Fatalf("sitemap.xml lists nothing (%v)", err)
	}
	for _, location := range listed.Locations {
		name := c.follow("sitemap.xml", location)
		head := c.head(name)
		if head["canonical"] != location || head["og:url"] != location || head["og:title"] == "" || head["robots"] != "" {
			c.Errorf("%s is in the sitemap as %s, with the head %q", name, location, head)
		}
		if want := map[string]string{"ru": "ru", "zh": "zh-Hans"}[name[:2]]; head["lang"] != want {
			c.Errorf("%s has the language %q", name, head["lang"])
		}
		twin := map[string]string{"ru": "zh-Hans", "zh-Hans": "ru"}[head["lang"]]
		twinLocation := c.base.String() + twin[:2] + location[len(c.base.String())+2:]
		if slices.Contains(listed.Locations, twinLocation) && (head[twin] != twinLocation || head[head["lang"]] != location) {
			c.Errorf("%s does not name both twins by hreflang: %q", name, head)
		}
	}
	for name := range c.pages {
		head := c.head(name)
		if name != address.Index && !strings.HasPrefix(name, string(address.SideBySide)) && head["robots"] == "" &&
			!slices.Contains(listed.Locations, head["canonical"]) {
			c.Errorf("%s may be indexed, but the sitemap lacks its canonical URL %q", name, head["canonical"])
		}
	}
}

// head gathers a page's language, links and meta tags.
func (c *crawl) head(name string) map[string]string {
	head := map[string]string{}
	for _, node := range c.pages[name] {
		switch node.Data {
		case "html":
			head["lang"] = attribute(node, "lang")
		case "meta":
			head[attribute(node, "name")+attribute(node, "property")] = attribute(node, "content")
		case "link":
			head[strings.TrimPrefix(attribute(node, "rel"), "alternate")+attribute(node, "hreflang")] = attribute(node, "href")
		case "body":
			return head
		}
	}
	return head
}
