# The device check on OpenGL ES and on desktop OpenGL. The step test runs the pixel tests on both.
source .ci/backend.sh

device_check OpenGL env
SteamEnv=1 device_check OpenGL env
