#pragma once

// The functions of OpenGL that the backend calls, as X(result, name without "gl", parameters...).

#ifdef _WIN32
#define ASSET_GL_CALL __stdcall
#else
#define ASSET_GL_CALL
#endif

#define ASSET_GL_COMMON_FUNCTIONS(X)                                                           \
  X(void, ActiveTexture, GLenum)                                                               \
  X(void, AttachShader, GLuint, GLuint)                                                        \
  X(void, BindBuffer, GLenum, GLuint)                                                          \
  X(void, BindFramebuffer, GLenum, GLuint)                                                     \
  X(void, BindSampler, GLuint, GLuint)                                                         \
  X(void, BindTexture, GLenum, GLuint)                                                         \
  X(void, BindVertexArray, GLuint)                                                             \
  X(void, BlendColor, GLfloat, GLfloat, GLfloat, GLfloat)                                      \
  X(void, BlendEquationSeparate, GLenum, GLenum)                                               \
  X(void, BlendFunc, GLenum, GLenum)                                                           \
  X(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum)                                   \
  X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, \
    GLenum)                                                                                    \
  X(void, BufferData, GLenum, GLsizeiptr, const void*, GLenum)                                 \
  X(void, BufferSubData, GLenum, GLintptr, GLsizeiptr, const void*)                            \
  X(GLenum, CheckFramebufferStatus, GLenum)                                                    \
  X(void, ClearBufferfv, GLenum, GLint, const GLfloat*)                                        \
  X(void, CompileShader, GLuint)                                                               \
  X(GLuint, CreateProgram, void)                                                               \
  X(GLuint, CreateShader, GLenum)                                                              \
  X(void, DeleteBuffers, GLsizei, const GLuint*)                                               \
  X(void, DeleteFramebuffers, GLsizei, const GLuint*)                                          \
  X(void, DeleteProgram, GLuint)                                                               \
  X(void, DeleteSamplers, GLsizei, const GLuint*)                                              \
  X(void, DeleteShader, GLuint)                                                                \
  X(void, DeleteTextures, GLsizei, const GLuint*)                                              \
  X(void, DeleteVertexArrays, GLsizei, const GLuint*)                                          \
  X(void, Disable, GLenum)                                                                     \
  X(void, DrawArrays, GLenum, GLint, GLsizei)                                                  \
  X(void, DrawElements, GLenum, GLsizei, GLenum, const void*)                                  \
  X(void, Enable, GLenum)                                                                      \
  X(void, EnableVertexAttribArray, GLuint)                                                     \
  X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint)                         \
  X(void, GenBuffers, GLsizei, GLuint*)                                                        \
  X(void, GenFramebuffers, GLsizei, GLuint*)                                                   \
  X(void, GenSamplers, GLsizei, GLuint*)                                                       \
  X(void, GenTextures, GLsizei, GLuint*)                                                       \
  X(void, GenVertexArrays, GLsizei, GLuint*)                                                   \
  X(void, GetFloatv, GLenum, GLfloat*)                                                         \
  X(void, GetFramebufferAttachmentParameteriv, GLenum, GLenum, GLenum, GLint*)                 \
  X(void, GetIntegerv, GLenum, GLint*)                                                         \
  X(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei*, char*)                                 \
  X(void, GetProgramiv, GLuint, GLenum, GLint*)                                                \
  X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei*, char*)                                  \
  X(const GLubyte*, GetString, GLenum)                                                         \
  X(const GLubyte*, GetStringi, GLenum, GLuint)                                                \
  X(GLint, GetUniformLocation, GLuint, const char*)                                            \
  X(GLboolean, IsEnabled, GLenum)                                                              \
  X(GLboolean, IsProgram, GLuint)                                                              \
  X(void, LinkProgram, GLuint)                                                                 \
  X(void, PixelStorei, GLenum, GLint)                                                          \
  X(void, ReadBuffer, GLenum)                                                                  \
  X(void, SamplerParameteri, GLuint, GLenum, GLint)                                            \
  X(void, ShaderSource, GLuint, GLsizei, const char* const*, const GLint*)                     \
  X(void, TexParameteri, GLenum, GLenum, GLint)                                                \
  X(void, Uniform1f, GLint, GLfloat)                                                           \
  X(void, Uniform1i, GLint, GLint)                                                             \
  X(void, Uniform2f, GLint, GLfloat, GLfloat)                                                  \
  X(void, Uniform3f, GLint, GLfloat, GLfloat, GLfloat)                                         \
  X(void, Uniform4f, GLint, GLfloat, GLfloat, GLfloat, GLfloat)                                \
  X(void, Uniform4fv, GLint, GLsizei, const GLfloat*)                                          \
  X(void, UniformMatrix3x2fv, GLint, GLsizei, GLboolean, const GLfloat*)                       \
  X(void, UseProgram, GLuint)                                                                  \
  X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void*)         \
  X(void, Viewport, GLint, GLint, GLsizei, GLsizei)

// OpenGL ES and WebGL.
#define ASSET_GL_EMBEDDED_FUNCTIONS(X)                                                             \
  X(void, ColorMask, GLboolean, GLboolean, GLboolean, GLboolean)                                   \
  X(void, CompressedTexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLsizei, \
    const void*)                                                                                   \
  X(void, GetTexParameteriv, GLenum, GLenum, GLint*)                                               \
  X(void, TexStorage2D, GLenum, GLsizei, GLenum, GLsizei, GLsizei)                                 \
  X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void*)

// All but WebGL.
#define ASSET_GL_NATIVE_FUNCTIONS(X) X(void, GetBufferParameteri64v, GLenum, GLenum, GLint64*)

// Desktop OpenGL.
#define ASSET_GL_DESKTOP_FUNCTIONS(X)                                                    \
  X(void, ColorMaski, GLuint, GLboolean, GLboolean, GLboolean, GLboolean)                \
  X(void, CompressedTexImage2D, GLenum, GLint, GLenum, GLsizei, GLsizei, GLint, GLsizei, \
    const void*)                                                                         \
  X(void, Disablei, GLenum, GLuint)                                                      \
  X(void, Enablei, GLenum, GLuint)                                                       \
  X(void, GetTexLevelParameteriv, GLenum, GLint, GLenum, GLint*)                         \
  X(void, PolygonMode, GLenum, GLenum)                                                   \
  X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void*)

// OpenGL 4.5, or its extension.
#define ASSET_GL_CLIP_CONTROL_FUNCTIONS(X) X(void, ClipControl, GLenum, GLenum)
