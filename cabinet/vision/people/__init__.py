"""Who each face is and what they mean by it, worked out from its landmarks and the pixels between them."""
