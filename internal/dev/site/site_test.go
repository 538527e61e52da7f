package site

import (
	"net"
	"slices"
	"testing"
)

func TestListensBeyondLoopbackOnlyWhenAsked(t *testing.T) {
	if private, open := listenAddress(false, 80), listenAddress(true, 80); private != "127.0.0.1:80" || open != ":80" {
		t.Errorf("it listens on %q, and with -lan on %q", private, open)
	}
}

func TestListsTheAddressesThatAPhoneCanUse(t *testing.T) {
	var own []net.Addr
	for _, ip := range []string{"127.0.0.1", "::1", "192.0.2.7", "fe80::1", "2001:db8::1"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(ip)})
	}
	if got, want := urls(own, 80), []string{"http://192.0.2.7:80/", "http://127.0.0.1:80/"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
