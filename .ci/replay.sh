# The recorded replays of the graph and the body give the same bits on arm64 and on wasm.
scripts/apt-install qemu-user
command -v node >/dev/null || scripts/apt-install nodejs

replay() {
	local output
	output=$(CGO_ENABLED=0 GOOS=$1 GOARCH=$2 go test -exec "$3" -count 1 -v -run Replay ./graph ./body) || {
		echo "$output"
		return 1
	}
	echo "$1/$2:"
	grep -e '^--- PASS' <<<"$output" # fails if no test matched
}

replay linux arm64 qemu-aarch64
# A wasm program has only a few kilobytes for its environment.
replay js wasm "env -i '$(command -v node)' --stack-size=8192 '$(go env GOROOT)/lib/wasm/wasm_exec_node.js'"
