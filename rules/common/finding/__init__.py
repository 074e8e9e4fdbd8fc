"""Find anything: matching typed words against what one seat's view holds."""
