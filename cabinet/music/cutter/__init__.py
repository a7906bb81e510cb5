"""Cuts a seamless loop from a recording: listen, find the tempo, find the bar line, cut, encode."""
