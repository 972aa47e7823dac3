"""Makes the land and sea under the shipped maps, from Natural Earth's 1:10 million data.

Coasts, lakes, rivers, mountains and borders are bent so that each real city lands on its dot.
To remake the files:

    .venv/bin/pip install -e '.[land]'
    .venv/bin/python -m scripts.land FOLDER

FOLDER holds four of Natural Earth's `ne_10m_*` shapefiles, at any depth:
`admin_1_states_provinces_lakes`, `lakes`, `rivers_lake_centerlines` and `geography_regions_polys`.
The shipped files were made from those in the package `cartopy_offlinedata` 0.25.0.

A map needs an entry in plates.py, and beside it a CSV file of its cities' real places. A model
supplied the shipped coordinates. The script refuses a city that is over 8 km outside the country or
state named for it, and a bend that folds the map.

Each map's land is a JSON file of 11 to 15 kB gzipped, which a screen loads after it has drawn the
tracks. companion/editions/land.py describes the format and reads it. It is no part of a game's copy
of its edition, so stored games have it too. Another map is given it if it has more than half of the
cities, by name, and has moved none by more than the radius of its dot, or by 16 mm if it only
measures that map. It may add cities, and have other routes or another aspect.
"""
