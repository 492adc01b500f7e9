package cluster

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Listen says where the embedded server takes connections. With a certificate, it takes only TLS.
type Listen struct {
	Address           string
	CertFile, KeyFile string
}

// options checks the address, and overrides the defaults of NATS that would hurt.
func (l Listen) options(token string) (*server.Options, error) {
	host, portText, errAddress := net.SplitHostPort(l.Address)
	port, errPort := strconv.ParseUint(portText, 10, 16)
	if errAddress != nil || errPort != nil {
		return nil, setupErrorf("cannot listen on %q: write HOST:PORT", l.Address)
	}
	if host == "localhost" {
		host = "127.0.0.1" // whatever a resolver says
	}
	if ip, err := netip.ParseAddr(host); token == "" && (err != nil || !ip.IsLoopback()) {
		return nil, setupErrorf("other machines can reach %s: set TAQUIN_TOKEN to a shared secret", l.Address)
	}
	options := &server.Options{
		Host: host, Port: int(port), Authorization: token,
		AuthTimeout: 10, TLSTimeout: 10, // seconds: a machine that is busy searching is slow to answer
		PingInterval: pingEvery, MaxPingsOut: missedPings,
		JetStream: true, SyncInterval: 2 * time.Second,
		NoSigs: true,
	}
	if port == 0 {
		options.Port = server.RANDOM_PORT
	}
	if l.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(l.CertFile, l.KeyFile)
		if err != nil {
			return nil, setupErrorf("the TLS certificate: %w", err)
		}
		options.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	}
	return options, nil
}

// startServer returns once the server takes connections.
func startServer(options *server.Options) (*server.Server, error) {
	s, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	fatal := make(fatalLog, 1)
	s.SetLogger(fatal, false, false)
	s.Start()
	select {
	case err = <-fatal:
	default:
		if s.ReadyForConnections(time.Minute) {
			return s, nil
		}
		err = errors.New("it is not ready after a minute")
	}
	s.Shutdown()
	return nil, fmt.Errorf("the embedded NATS server: %w", err)
}

// A fatalLog keeps the error that stops a server from starting. The rest of its log may quote what clients send.
type fatalLog chan error

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Errorf(format, args...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
