# The exported API is the recorded one.
if ! go run ./internal/ci/api | diff -u .ci/api.txt -; then
	echo "The exported API changed. If that is meant: go run ./internal/ci/api -update" >&2
	exit 1
fi
