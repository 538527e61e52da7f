// The NDK's jni.h includes stdint.h, and gomobile relies on that.
#include <stdint.h>
#include_next <jni.h>
