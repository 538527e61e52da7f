# Compiles the library and the horde's bind package for android/arm64, cgo
# included. Debian's cross compiler and Android headers stand in for the NDK,
# so nothing is linked.
scripts/apt-install gcc-aarch64-linux-gnu libc6-dev-arm64-cross libegl-dev \
	android-liblog-dev android-platform-frameworks-native-headers openjdk-17-jdk-headless

# Only these may come from the host's /usr/include, which is for another CPU.
include=$(mktemp -d)
trap 'rm -rf "$include"' EXIT
ln -s /usr/include/{EGL,KHR} "$include"
jni=$(dirname "$(dpkg -L openjdk-17-jdk-headless | grep '/include/jni\.h$')")

export GOOS=android GOARCH=arm64 CGO_ENABLED=1 CC=aarch64-linux-gnu-gcc
export CGO_CFLAGS="-D__ANDROID__ -D__INTRODUCED_IN(x)= -D__RENAME_IF_FILE_OFFSET64(x)=
	-D_LARGEFILE64_SOURCE -Wno-incompatible-pointer-types -I$PWD/.ci/android -I/usr/include/android -I$include -I$jni -I$jni/linux"
packages=$(go list -f '{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}' ./examples/horde/... ./ebitenvat ./bake)
# shellcheck disable=SC2086 # one word per package
go build -tags netgo $packages ./examples/horde/mobile
