# What the steps that draw have in common. They source this file, and give each
# function the command that runs a program on their back end.
#
# TESTS narrows a step. It is a pattern for go test -run, which may also match
# the words horde and device.
if [[ -z ${DISPLAY:-} ]]; then
	exec scripts/with-display bash -euo pipefail "$0"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# pixel_tests RUNNER [PACKAGE...]
pixel_tests() {
	local packages
	packages=${*:2}
	[[ -n $packages ]] || packages=$(scripts/pixel-packages ./...)
	# shellcheck disable=SC2086 # one word per package
	go test -exec "$1" -vet=off -p 1 -count 1 -timeout 25m -run "${TESTS:-}" ${packages:?no pixel tests were found}
}

# horde RUNNER
horde() {
	[[ horde =~ ${TESTS:-.} ]] || return 0
	go run -exec "$1" ./examples/horde -n 200 -frames 20 | tee "$work/statistics"
	grep -q '^{.*}$' "$work/statistics"
}

# device_check LIBRARY RUNNER
device_check() {
	[[ device =~ ${TESTS:-.} ]] || return 0
	go run -exec "$2" ./ebitenvat/devicecheck -frames 1 | tee "$work/report"
	grep -q "^Graphics: *$1" "$work/report"
}
