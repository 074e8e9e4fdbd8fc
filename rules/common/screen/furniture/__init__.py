"""Line art for each kind of room, and laying it out in an outline. All sizes are SVG units."""
