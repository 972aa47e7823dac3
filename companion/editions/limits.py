"""How large an edition may be. docs/speed.md has the worst times within these limits."""

FOLDERS = 50
FOLDER_NAME = 40
FILE_BYTES = 100_000
TITLE = 60
ABOUT = 200
CITIES = 80
CITY_NAME = 40
TRACKS = 160
SPACES = 500
# The least and the most for each side of a measured board.
BOARD_MM = 250, 999
TICKETS = 200
TRACK_LENGTH = 9
SIDE_BY_SIDE = 3
ROUTES_AT_A_CITY = 12
STATIONS = 3
PASSENGERS = 10
FEWEST_TRAINS, TRAINS = 5, 200
POINTS = 999
# Pairs of spaces, of different routes, that would touch if every route ran straight. Laying out
# a map takes time for each such pair.
CROWDING = 600
