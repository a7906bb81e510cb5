"""The composer and the loop cutter. Nothing here runs during play."""
