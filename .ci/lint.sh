# Formatting, vet, golangci-lint and the state of go.mod.
version=v2.15.0
packages=(./... ./testdata/generator)

unformatted=$(gofmt -l .)
if [[ -n $unformatted ]]; then
	echo "gofmt would change: $unformatted" >&2
	exit 1
fi
go vet "${packages[@]}"

bin=${XDG_CACHE_HOME:-$HOME/.cache}/ebitenvat/golangci-lint-$version
[[ -x $bin/golangci-lint ]] || GOBIN=$bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$version"
"$bin/golangci-lint" run "${packages[@]}"

go mod tidy -diff
if grep -E '^\s*(replace|exclude)\b' go.mod; then
	echo "go install refuses a module whose go.mod has replace or exclude" >&2
	exit 1
fi
