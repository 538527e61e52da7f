# The device check on OpenGL ES, and then the pixel tests and the device check on
# desktop OpenGL. The step test runs the pixel tests on OpenGL ES.
source .ci/backend.sh

device_check OpenGL env

# On Linux, Ebitengine prefers OpenGL ES unless SteamEnv is set.
export SteamEnv=1
pixel_tests env
device_check OpenGL env
