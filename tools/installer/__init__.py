"""`tools/install`: turns a Raspberry Pi or a PC into a cabinet, and back."""
