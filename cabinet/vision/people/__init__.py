"""Who each face is and what they mean by it, worked out from landmarks alone."""
