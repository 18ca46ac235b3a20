# Baselines, benchmark suites and the scaling measurement.
