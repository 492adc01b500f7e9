package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
)

// checkSite refuses a request that a page from another site has made. Such a page can point
// its own name at this server, and so pass for the same origin; an IP address it cannot.
func (s *Server) checkSite(r *http.Request) error {
	host := strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), ".")
	isHost := func(name string) bool { return strings.EqualFold(name, host) }
	if _, err := netip.ParseAddr(host); err != nil && !isHost("localhost") && !slices.ContainsFunc(s.config.Hosts, isHost) {
		return refusef(http.StatusForbidden, "this server does not answer to the name %.60q: start it with --allow-host if it should", host)
	}
	if s.origins.Check(r) != nil {
		return refusef(http.StatusForbidden, "a page from another site may not use this server")
	}
	return nil
}

// contentType does not ask the system, since Windows may call a script plain text, and a browser then refuses it.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".yaml":
		return "text/plain; charset=utf-8" // so that a browser shows it
	}
	return ""
}
