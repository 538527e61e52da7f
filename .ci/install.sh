# Outside the checkout, from a local git URL and from a module zip, go install
# gives programs that work, and a new module builds the README's first program.
if [[ -z ${DISPLAY:-} ]]; then
	exec scripts/with-display bash -euo pipefail "$0"
fi

module=$(go list -m)
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

publish() {
	local git=(git --git-dir "$work/vat.git" -c user.name=ci -c user.email=ci@localhost -c commit.gpgSign=false)
	git init -q --bare "$work/vat.git"
	"${git[@]}" --work-tree . add -A
	"${git[@]}" --work-tree . commit -q -m "The working tree"
	"${git[@]}" tag v0.0.1

	local versions=$work/proxy/$module/@v
	mkdir -p "$versions"
	"${git[@]}" archive --prefix "$module@v0.0.2/" -o "$versions/v0.0.2.zip" HEAD
	cp go.mod "$versions/v0.0.2.mod"
	echo '{"Version": "v0.0.2"}' >"$versions/v0.0.2.info"
	echo v0.0.2 >"$versions/list"
}

# stays_open passes if a program is still running after a few seconds.
stays_open() {
	local status=0
	timeout 5 "$@" || status=$?
	if ((status != 124)); then
		echo "$1 ended by itself, with status $status" >&2
		return 1
	fi
}

try_version() {
	mkdir "$work/$1"
	cd "$work/$1"
	GOBIN=$PWD/bin go install "$module"/{cmd/vatbake,cmd/vatstudio,examples/horde}@"$1"
	bin/vatbake bake "$checkout/testdata/squire.glb" -o baked.vat
	bin/vatbake inspect baked.vat >/dev/null
	bin/horde -n 50 -frames 5 | grep '^{.*}$'
	stays_open bin/vatstudio baked.vat

	awk '/^```go$/ { inside = 1; next } inside && /^```/ { exit } inside' "$checkout/README.md" >main.go
	for name in $(grep -oE '[[:alnum:]_-]+\.vat\b' main.go | sort -u); do
		cp baked.vat "$name"
	done
	go mod init example.com/game
	go get "$module/ebitenvat@$1"
	go build -mod=mod -o game .
	stays_open ./game
}

publish
go mod download

# Dependencies come from the usual cache, read as a proxy. These two made-up
# versions stay out of it, and nothing asks the network about them.
GOPROXY=file://$work/proxy,file://$(go env GOMODCACHE)/cache/download
export GOPROXY GOMODCACHE=$work/modules GOFLAGS=-modcacherw GOSUMDB=off GOWORK=off GIT_ALLOW_PROTOCOL=file

echo "From a git URL:"
GONOPROXY=$module GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$work/vat.git.insteadOf \
	GIT_CONFIG_VALUE_0=https://$module try_version v0.0.1
echo "From a module zip:"
GONOPROXY=none try_version v0.0.2
