package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// gitHubRepository captures the owner and the name in any of the forms in which git reaches GitHub.
	gitHubRepository = regexp.MustCompile(
		`(?i)^(?:[a-z+]+://)?(?:[^@/]+@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/]/?)([\w-]+)/([\w.-]+?)(?:\.git)?/?$`)
	domainName  = regexp.MustCompile(`^[\pL\pN.-]+$`)
	credentials = regexp.MustCompile(`^(https?://)[^/]*@`)
)

// pagesURL is where GitHub Pages serves a repository, or "" for one that is not on GitHub.
func pagesURL(repository string) string {
	m := gitHubRepository.FindStringSubmatch(repository)
	if m == nil {
		return ""
	}
	host := strings.ToLower(m[1]) + ".github.io"
	if strings.EqualFold(m[2], host) {
		return "https://" + host + "/"
	}
	return "https://" + host + "/" + m[2] + "/"
}

// customDomain is the address that the file CNAME in dir gives a site, or "".
func customDomain(dir string) string {
	raw, _ := os.ReadFile(filepath.Join(dir, "CNAME")) // most sites have none
	if domain := strings.Trim(string(raw), "\ufeff \t\r\n"); domainName.MatchString(domain) {
		return "https://" + domain + "/"
	}
	return ""
}

// withoutCredentials keeps a token in a URL out of the logs.
func withoutCredentials(url string) string { return credentials.ReplaceAllString(url, "$1") }
