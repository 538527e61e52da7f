// Links a GLSL ES vertex shader and fragment shader, given as two files, and
// prints what the driver says about them.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int ok, const char *problem) {
	if (!ok) {
		fprintf(stderr, "%s\n", problem);
		exit(1);
	}
}

static void print(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message, const void *user) {
	puts(message);
}

static void attach(GLuint program, GLenum stage, const char *path) {
	FILE *file = fopen(path, "r");
	char *source = NULL;
	size_t size = 0;
	require(file && getdelim(&source, &size, 0, file) > 0, "cannot read a shader");
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 1, (const GLchar **)&source, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
}

int main(int argc, char **argv) {
	require(argc == 3, "usage: link VERTEX FRAGMENT");
	EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
	require(eglInitialize(display, NULL, NULL), "cannot start EGL");
	EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};
	EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
	require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "cannot make an OpenGL ES context");
	glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
	glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
	glDebugMessageCallback(print, NULL);

	GLuint program = glCreateProgram();
	attach(program, GL_VERTEX_SHADER, argv[1]);
	attach(program, GL_FRAGMENT_SHADER, argv[2]);
	glLinkProgram(program);
	GLint linked;
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	require(linked, "the shaders do not link");
}
