"""The staff page: a web page for a phone, served only while staff have access."""
