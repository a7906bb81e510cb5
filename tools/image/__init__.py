"""`tools/build-image`: a card image on which the installer has already run."""
