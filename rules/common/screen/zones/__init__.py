"""A zone map as panels, in play and in the editor. `board.zone_board` puts them together."""
