//! Quake II levels and textures as plain data, and Sconce's search path.
