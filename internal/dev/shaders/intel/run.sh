# Has Mesa's driver for Intel Xe compile a GLSL ES program, with no such GPU,
# and prints its messages. The vertex shader is the argument, and the fragment
# shader is on standard input.
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ebitenvat/intel

# The shim pretends to be the kernel's driver. Debian does not package it, so it
# is built from the few files that it needs of Debian's source of Mesa.
build() (
	scripts/apt-install gcc libc6-dev libdrm-dev libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri
	gcc -o "$cache/link" internal/dev/shaders/intel/link.c -lEGL -lGLESv2

	work=$(mktemp -d)
	trap 'rm -rf "$work"' EXIT
	cd "$work"
	mkdir -p lists/partial
	# shellcheck disable=SC2016 # apt expands these
	apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' | sort -u >sources.list
	apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
		-o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
	"${apt[@]}" update
	"${apt[@]}" source --download-only mesa
	tar xf mesa_*.orig.tar.?z --strip-components=1 --wildcards --no-wildcards-match-slash \
		'*/include' '*/src/'{c11,compiler,drm-shim,intel,util}

	gcc -shared -fPIC -w -fvisibility=hidden -ffunction-sections -Wl,--gc-sections,-z,defs -o shim.so \
		-D_GNU_SOURCE -DHAVE_{ENDIAN_H,LINUX_FUTEX_H,MEMFD_CREATE,PTHREAD,STRUCT_TIMESPEC,SYSCONF,__BUILTIN_FFS,__BUILTIN_FFSLL} \
		-Iinclude -Isrc -Isrc/intel -I/usr/include/libdrm \
		src/drm-shim/*.c src/intel/{tools/intel_noop_drm_shim,dev/intel_device_info}.c src/c11/impl/threads_posix.c \
		src/util/{futex,hash_table,log,os_misc,ralloc,set,simple_mtx,u_call_once,u_debug,u_process,vma}.c
	mv shim.so "$cache"
)

mkdir -p "$cache"
{
	flock 9
	[[ -e $cache/shim.so ]] || build >&2 </dev/null
} 9>"$cache/lock"

LD_PRELOAD=$cache/shim.so INTEL_STUB_GPU_PLATFORM=tgl MESA_LOADER_DRIVER_OVERRIDE=iris GALLIUM_THREAD=0 \
	MESA_SHADER_CACHE_DISABLE=true "$cache/link" <(printf %s "$1") /dev/stdin
