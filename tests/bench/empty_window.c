/* The baseline for starting up: a window like Tarn's, cleared and shown once. */
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

int main(void)
{
    if (!glfwInit())
        return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(1280, 720, "Empty", NULL, NULL);
    if (window) {
        glfwMakeContextCurrent(window);
        ((PFNGLCLEARPROC)glfwGetProcAddress("glClear"))(GL_COLOR_BUFFER_BIT);
        glfwSwapBuffers(window);
    }
    glfwTerminate();
    return !window;
}
