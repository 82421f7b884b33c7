package preview

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/publish/theme"
)

// ownPath can be no file's, as a course publishes no dotfiles.
const ownPath = "/.urok/"

//go:embed assets
var assets embed.FS

// mediaTypes does not depend on the system's table, which on Windows may call a script text/plain.
var mediaTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".csv": "text/csv; charset=utf-8",
	".svg": "image/svg+xml", ".woff2": "font/woff2",
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+ownPath+"events", s.serveEvents)
	mux.HandleFunc("GET "+ownPath+"{name}", func(w http.ResponseWriter, r *http.Request) {
		setType(w, r.URL.Path)
		http.ServeFileFS(w, r, assets, "assets/"+r.PathValue("name"))
	})
	mux.HandleFunc("GET /", s.serveSite)
	return mux
}

// serveEvents names the current revision, and then each new one.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	for r.Method == http.MethodGet {
		rev, err := s.current(r.Context())
		if err != nil {
			return
		}
		fmt.Fprintf(w, "data: %s\n\n", rev.id)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-rev.ctx.Done():
		case <-r.Context().Done():
		}
	}
}

func (s *Server) serveSite(w http.ResponseWriter, r *http.Request) {
	rev, err := s.current(r.Context())
	if err != nil {
		panic(http.ErrAbortHandler) // an empty answer would pass for a page
	}
	w.Header().Set("Cache-Control", "no-cache")
	defer diag.Catch(r.URL.Path, func(p diag.Problem) { s.serveFailure(w, r, rev, p) })
	if rev.site == nil {
		s.serveFailure(w, r, rev)
		return
	}
	name := norm.NFC.String(r.URL.Path)
	f, moved := find(rev.site, name)
	moved = cmp.Or(rev.renamedTo(r), moved)
	switch {
	case moved != "":
		http.Redirect(w, r, (&url.URL{Path: moved, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
	case f == nil:
		err = s.servePage(w, r, rev, rev.site.File("404.html"), http.StatusNotFound)
	case f.Open != nil:
		err = serveAsset(w, r, f)
	case strings.HasSuffix(name, "/") || path.Ext(name) == ".html":
		err = s.servePage(w, r, rev, f, http.StatusOK)
	default:
		err = serveGenerated(w, r, rev.site, f, name[1:])
	}
	failure, inTemplate := errors.AsType[*theme.Error](err)
	switch {
	case inTemplate:
		s.serveFailure(w, r, rev, failure.Problem)
	case errors.Is(err, context.Canceled):
		panic(http.ErrAbortHandler)
	case err != nil:
		s.serveFailure(w, r, rev, diag.FileError(name, "%v", err))
	}
}

// find returns the file at a URL's path, or else the path that was meant, if any.
func find(s *site.Site, name string) (f *site.File, moved string) {
	at := func(name string) *site.File {
		if strings.HasSuffix(name, "/") {
			name += address.Index
		}
		return s.File(strings.TrimPrefix(name, "/"))
	}
	if f := at(name); f != nil {
		return f, ""
	}
	if at(name+"/") != nil {
		return nil, name + "/"
	}
	// The 404 page links to the site under its published path.
	if base, err := url.Parse(s.Course.Config.BaseURL); err == nil && len(base.Path) > 1 {
		if rest, ok := strings.CutPrefix(name, base.Path); ok && at("/"+rest) != nil {
			return nil, "/" + rest
		}
	}
	return nil, ""
}

func (s *Server) servePage(w http.ResponseWriter, r *http.Request, rev *revision, f *site.File, status int) error {
	if f == nil { // a course without lessons has no pages at all
		s.serveFailure(w, r, rev)
		return nil
	}
	page, err := f.Bytes(r.Context())
	if err != nil {
		return err
	}
	problems, err := rev.site.ProblemsOf(r.Context(), f)
	if err != nil {
		return err
	}
	if rev.ctx.Err() == nil {
		s.log.add(problems)
	}
	rev.writePage(w, r, status, page, slices.Concat(rev.problems, problems))
	return nil
}

// serveFailure answers for a page that cannot be made at all.
func (s *Server) serveFailure(w http.ResponseWriter, r *http.Request, rev *revision, problems ...diag.Problem) {
	problems = slices.Concat(problems, rev.problems)
	if rev.site != nil {
		problems = append(problems, rev.site.CourseProblems()...)
	}
	s.log.add(problems)
	rev.writePage(w, r, http.StatusInternalServerError, []byte(blankPage), problems)
}

func serveAsset(w http.ResponseWriter, r *http.Request, f *site.File) error {
	file, err := f.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	serveContent(w, r, stamp(info), file.(io.ReadSeeker)) // as every file of an os.Root or an embed.FS is
	return nil
}

func serveGenerated(w http.ResponseWriter, r *http.Request, s *site.Site, f *site.File, name string) error {
	content, err := f.Bytes(r.Context())
	if err != nil {
		return err
	}
	// A style or script has its digest in its name. Asking for a font again would show the text without it first.
	if s.Theme.Files[name] != nil && slices.Contains([]string{".css", ".js", ".woff2"}, path.Ext(name)) {
		w.Header().Set("Cache-Control", "max-age=3600")
	}
	serveContent(w, r, fmt.Sprintf("%x-%x", len(content), crc32.ChecksumIEEE(content)), bytes.NewReader(content))
	return nil
}

// serveContent gives no time, as Last-Modified cannot tell two saves in one second apart.
func serveContent(w http.ResponseWriter, r *http.Request, version string, content io.ReadSeeker) {
	w.Header().Set("ETag", `"`+version+`"`)
	setType(w, r.URL.Path)
	http.ServeContent(w, r, r.URL.Path, time.Time{}, content)
}

func setType(w http.ResponseWriter, name string) {
	if mediaType, ok := mediaTypes[strings.ToLower(path.Ext(name))]; ok {
		w.Header().Set("Content-Type", mediaType)
	}
}
