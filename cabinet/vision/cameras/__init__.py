"""Where pictures come from: a Pi camera, a webcam or a video file."""
