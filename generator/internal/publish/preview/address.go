package preview

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// Listen takes the port, or else the first free one of the spare ports after it.
func Listen(host string, port, spare int) (net.Listener, error) {
	var first error
	for i := range spare + 1 {
		listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port+i)))
		if err == nil {
			return listener, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// ownHostsOnly keeps drafts from a web page that points its own name at this machine.
func ownHostsOnly(next http.Handler, listening net.Addr, named string) http.Handler {
	own, _ := netip.ParseAddrPort(listening.String()) // a TCP listener's address always parses
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: r.Host}).Hostname()), ".")
		ip, err := netip.ParseAddr(host)
		switch {
		case host == "localhost", strings.HasSuffix(host, ".localhost"), named != "" && strings.EqualFold(host, named):
		case err == nil && (ip.IsLoopback() || !own.Addr().IsLoopback()):
		default:
			http.Error(w, "The preview answers only to localhost, and to the host in --addr.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
