"""What finds the landmarks of faces in a picture."""
