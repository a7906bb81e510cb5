"""What operators and staff use: the control socket, service menu, doctor and metrics."""
