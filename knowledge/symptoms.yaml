# Phrases that several causes share. A sign names a list with `symptom:`.

# Mesa's shader compiler and version limits: whatever draws, it is not NVIDIA's OpenGL.
not-nvidia-gl:
  - glsl * is not supported
  - "): error: syntax error, unexpected"
  - extension * unsupported in * shader
  - glxbadfbconfig
  - glxbadprofilearb
  - driver does not appear to support opengl
  - requested opengl version
  - necessary opengl extensions missing
  - required opengl extensions missing

# A program's own words for a failed register call, with no code.
sharing-failed:
  - interop*fail
  - interop*not work
  - interop*not support
  - interop*unavailable
  - error*interop
  - fail*interop
  - could not register*buffer
  - could not register*texture
  - failed to register*gl

# Mesa tried to load a driver of its own, and could not.
mesa-failed:
  - failed to choose pdev
  - "failed to load driver: "
  - no matching fbconfigs or visuals
  - failed to create dri
  - "libegl warning: "

glx-refused:
  - "opcode of failed request: *(glx)"
  - glxunsupportedprivaterequest
  - extension "nv-glx" missing
  - glxchoosevisual*fail
  - glxchoosefbconfig*fail
  - glxcreatecontext*fail
  - can't create gl
  - x_glxcreatecontext
  - x_glxcreatenewcontext
  - glxbadcontext
  - extension "glx" missing
  - glx extension not
  - no glx extension
  - glx version * is required
  - no glxfbconfigs
  - couldn't find rgb glx visual
  - couldn't get an rgb
  - unable to find a visual
  - no matching visual
  - suitable glxfbconfig
  - suitable framebuffer config
  - unable to create opengl
  - could not initialize glx
  - glx*failed to create context
  - failed to create*opengl context
  - could not create gl context
  - could not create opengl context

egl-refused:
  - egl_bad_parameter
  - egl_bad_alloc
  - egl_bad_config
  - eglcreatecontext*fail
  - eglchooseconfig*fail
  - no egl device
  - egl_not_initialized
  - egl_bad_display
  - eglinitialize*failed
  - eglgetdisplay*failed
  - eglgetplatformdisplay*failed
  - eglquerydevices*failed
  - failed to initialize egl
  - unable to initialize egl
  - could not initialize egl
  - cannot initialize*egl
  - unable to find egl device
  - unable to find cuda device*egl
  - get*egl display
  - egl_no_display

no-display:
  - cannot open display
  - can't open display
  - unable to open display
  - couldn't open display
  - could not open display
  - failed to open display
  - failed to open x display
  - unable to open x display
  - could not connect to display
  - couldn't connect to display
  - cannot connect to x server
  - nosuchdisplayexception
  - no available video device
  - bad x server connection
  - failed to detect any supported platform

# Frameworks that report "no GPU" without CUDA's code.
no-cuda-device:
  - no gpus detected
  - no gpu found
  - no gpus found
  - no gpu available
  - no compatible gpu
  - no usable gpu
  - could not find*cuda device
  - cuda*not detected
  - cuda device not found
  - gpu not found
  - no cuda gpus are available
  - no gpu/tpu found
  - no gpu detected
  - no cuda device
  - no devices supporting cuda
  - no device supporting cuda
  - no available device*cuda
  - "is cuda available: false"
  - cuda.is_available()*false
  - cuda is not available

driver-unreachable:
  - /dev/nvidia*no such file
  - /dev/nvidia*does not exist
  - container-cli*driver error
  - couldn't communicate with the nvidia driver
  - nvidia driver is not loaded
  - driver not loaded
  - found no nvidia driver
  - nvidia driver was not detected
  - kernel driver does not appear to be running
  - failed to initialize the nvidia kernel module

no-smi:
  - nvidia-smi*not found
  - "not found: nvidia-smi"
  - no such file*nvidia-smi
  - nvidia-smi*is not recognized

no-libcuda:
  - nvcuda.dll
  - loading shared librar*libcuda.so
  - loading shared librar*libnvidia-ml
  - libcuda.so*cannot open shared object
  - libnvidia-ml.so*cannot open shared object
  - couldn't find libnvidia-ml
  - cannot load libcuda
  - could not load*libcuda.so
  - libcuda.so*not found
  - cuda driver library cannot be found
  - nvml shared library not found

updated:
  - upgrad
  - after*updat
  - since*updat
  - kernel update

conda:
  - conda
  - anaconda
  - miniconda
  - miniforge
  - mamba

# Words that say only that something went wrong. They let the circumstances rank the causes.
gl-trouble:
  - opengl*error
  - opengl*fail
  - error*opengl
  - fail*opengl
  - glfw*error
  - glx*error
  - egl*error
  - egl*fail
  - libgl error
  - black window

cuda-trouble:
  - cuda*not available
  - cuda*unavailable
  - cuda*not work
  - gpu*not available
  - gpu*not detected
  - cannot*find*gpu
  - unable to*find*gpu
  - failed to init*cuda
