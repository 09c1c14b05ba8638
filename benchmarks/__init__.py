"""Speed, as ratios within one run. Run `make bench`."""
