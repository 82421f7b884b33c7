package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ErrMoved is for a push that would have undone someone else's.
var ErrMoved = errors.New("the branch has changed since it was read")

// Branch is a branch of a remote repository, checked out in a temporary repository of its own.
type Branch struct {
	// Dir holds the branch's files. Replace pushes whatever it then holds.
	Dir string

	url, ref  string
	commit    string // as it was fetched; "" for a new branch
	temporary string
	env       []string
}

// RemoteURL is where the repository around dir pushes for the remote of a name, or "" if it has no such remote.
func RemoteURL(ctx context.Context, dir, name string) string {
	for _, key := range []string{"pushurl", "url"} {
		if out, err := run(ctx, dir, "config", "--get", "remote."+name+"."+key); err == nil {
			top, _ := run(ctx, dir, "rev-parse", "--show-toplevel") // a bare repository has none
			return Anchored(strings.TrimSpace(string(out)), strings.TrimSpace(string(top)))
		}
	}
	return ""
}

// Anchored makes the URL of a repository absolute, if it is a path from dir. Git takes a colon before any slash
// for the end of a scheme or a host.
func Anchored(url, dir string) string {
	if first, _, _ := strings.Cut(url, "/"); filepath.IsAbs(url) || strings.Contains(first, ":") || first == "~" {
		return url
	}
	absolute, _ := filepath.Abs(filepath.Join(dir, url)) // git reports a path that is wrong
	return absolute
}

// Fetch checks out a branch, which need not exist yet. It reaches the remote as the repository around dir would.
// The caller closes the branch.
func Fetch(ctx context.Context, dir, url, name string) (*Branch, error) {
	temporary, err := os.MkdirTemp("", "urok-publish-")
	if err != nil {
		return nil, err
	}
	b := &Branch{Dir: filepath.Join(temporary, "site"), url: url, ref: "refs/heads/" + name, temporary: temporary}
	if err = b.create(ctx, dir); err == nil {
		err = b.checkOut(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close removes the temporary repository.
func (b *Branch) Close() error { return os.RemoveAll(b.temporary) }

// IsNew reports that the remote has no such branch.
func (b *Branch) IsNew() bool { return b.commit == "" }

// ownRepository matches what a hook inherits, and would turn git on the user's own repository.
var ownRepository = regexp.MustCompile(`^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|\w*OBJECT_DIR\w+)=`)

// accessKeys are the settings that say who the user is, and how to reach a remote.
const accessKeys = `^(user|author|committer|credential|url|http|ssh|protocol)\.|^core\.(sshcommand|askpass|gitproxy)$`

func (b *Branch) create(ctx context.Context, userDir string) error {
	gitDir := filepath.Join(b.temporary, "git")
	b.env = append(slices.DeleteFunc(os.Environ(), ownRepository.MatchString), "GIT_DIR="+gitDir, "GIT_WORK_TREE="+b.Dir)
	if err := errors.Join(os.Mkdir(b.Dir, 0o777), os.MkdirAll(filepath.Join(gitDir, "info"), 0o777)); err != nil {
		return err
	}
	if _, err := b.git(ctx, "init", "--quiet", "--template="); err != nil {
		return err
	}
	if _, err := b.git(ctx, "check-ref-format", b.ref); err != nil {
		return fmt.Errorf("%q cannot be the name of a branch", strings.TrimPrefix(b.ref, "refs/heads/"))
	}
	// These outrank the user's attributes, so that every file is pushed byte for byte.
	verbatim := []byte("* -text -eol -filter -ident -working-tree-encoding\n")
	if err := os.WriteFile(filepath.Join(gitDir, "info", "attributes"), verbatim, 0o666); err != nil {
		return err
	}
	// Settings may be those of the user's repository alone. They travel in the environment, as they may hold a token.
	query := []string{"config", "--null", "--get-regexp", accessKeys}
	theirs, _ := run(ctx, userDir, query...) // git fails if no key matches
	shared, _ := b.git(ctx, query...)
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for setting := range strings.SplitSeq(string(theirs), "\x00") {
		if key, value, ok := strings.Cut(setting, "\n"); ok && !slices.Contains(strings.Split(shared, "\x00"), setting) {
			b.env = append(b.env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, key),
				fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, value))
			count++
		}
	}
	b.env = append(b.env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
	if _, err := b.git(ctx, "var", "GIT_COMMITTER_IDENT"); err != nil { // the user has told git no name
		for _, role := range []string{"AUTHOR", "COMMITTER"} {
			b.env = append(b.env, "GIT_"+role+"_NAME=urok", "GIT_"+role+"_EMAIL=")
		}
	}
	return nil
}

func (b *Branch) checkOut(ctx context.Context) error {
	listed, err := b.git(ctx, "ls-remote", "--", b.url, b.ref)
	if err != nil || !strings.Contains(listed+"\n", "\t"+b.ref+"\n") {
		return err
	}
	// The second commit shows whether the branch has a history.
	if _, err := b.git(ctx, "fetch", "--quiet", "--no-tags", "--depth=2", "--", b.url, b.ref); err != nil {
		return err
	}
	if b.commit, err = b.git(ctx, "rev-parse", "FETCH_HEAD"); err != nil {
		return err
	}
	_, err = b.git(ctx, "read-tree", "--reset", "-u", b.commit)
	return err
}

// Stage takes in the files of Dir, and counts those that differ from the branch's.
func (b *Branch) Stage(ctx context.Context) (changed int, err error) {
	if _, err := b.git(ctx, "add", "--all", "--force"); err != nil {
		return 0, err
	}
	list := []string{"ls-files", "-z"}
	if !b.IsNew() {
		list = []string{"diff-index", "--cached", "--name-only", "-z", b.commit}
	}
	names, err := b.git(ctx, list...)
	return strings.Count(names, "\x00"), err
}

// Replace makes the remote branch one commit of the staged files, with no history, unless it is that already.
// It fails with ErrMoved if the branch is no longer as it was fetched.
func (b *Branch) Replace(ctx context.Context, message string) error {
	tree, err := b.git(ctx, "write-tree")
	if err != nil {
		return err
	}
	commit := b.commit
	if !b.isOnly(ctx, tree) {
		if commit, err = b.git(ctx, "commit-tree", "--no-gpg-sign", "-m", message, tree); err != nil {
			return err
		}
	}
	_, err = b.git(ctx, "push", "--quiet", "--no-verify", "--force-with-lease="+b.ref+":"+b.commit, "--", b.url,
		commit+":"+b.ref)
	if err != nil && movedBranch.MatchString(err.Error()) {
		return ErrMoved
	}
	return err
}

// movedBranch matches how git refuses a lease, before the transfer and after it.
var movedBranch = regexp.MustCompile(`stale info|cannot lock ref .*(but expected|already exists)|incorrect old value`)

// isOnly reports whether the fetched commit has this tree, and no parent.
func (b *Branch) isOnly(ctx context.Context, tree string) bool {
	header, err := b.git(ctx, "cat-file", "commit", b.commit)
	return err == nil && strings.HasPrefix(header, "tree "+tree+"\nauthor ")
}

func (b *Branch) git(ctx context.Context, args ...string) (string, error) {
	out, err := runWith(ctx, b.Dir, b.env, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}
