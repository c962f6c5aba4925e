//! A real-time Vulkan path tracer.
