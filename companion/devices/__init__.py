"""Device drivers, one to a file. Each runs in its own thread, and timestamps its readings."""
