// The little of the NDK's header that gomobile uses, which Debian does not package.
#pragma once

#include <stdint.h>

typedef struct ANativeWindow ANativeWindow;
typedef struct ARect ARect;

int32_t ANativeWindow_getWidth(ANativeWindow *window);
int32_t ANativeWindow_getHeight(ANativeWindow *window);
int32_t ANativeWindow_setBuffersGeometry(ANativeWindow *window, int32_t width, int32_t height, int32_t format);
