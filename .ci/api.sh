# A program written against the first release still compiles. .ci/api holds that
# release's packages as apidiff recorded them, so no history is needed. To
# promise a later release too, record each of its packages there:
#
#	GOFLAGS=-trimpath apidiff -w .ci/api/NAME.export ./NAME
version=v0.0.0-20261211212107-2c960c75c82f

bin=${XDG_CACHE_HOME:-$HOME/.cache}/ebitenvat/apidiff-$version
[[ -x $bin/apidiff ]] || GOBIN=$bin go install "golang.org/x/exp/cmd/apidiff@$version"

status=0
for record in .ci/api/*.export; do
	package=$(basename "$record" .export)
	breaks=$("$bin/apidiff" -incompatible "$record" "./$package")
	if [[ -n $breaks ]]; then
		printf 'Package %s breaks programs written against the first release:\n%s\n' "$package" "$breaks" >&2
		status=1
	fi
done
exit "$status"
