#version 300 es

// Only depth is written.
void main() {}
