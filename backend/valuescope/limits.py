"""The largest job of each kind that Valuescope accepts. Anything past these is refused at once."""

WEIGHTS = 2_000_000
ACTIVE_FEATURES = 4_096
"""Features that can be nonzero in one state."""
STORED_FEATURES = 50_000_000
"""Nonzero features over all the states, or samples, that are tabulated."""
STATES = 100_000
MODEL_ENTRIES = 5_000_000
"""Nonzero transition probabilities of a finite problem."""
DIMENSIONS = 64
"""Numbers in one state."""
ACTIONS = 256
SAMPLES = 5_000_000
LEAST_SQUARES_WEIGHTS = 5_000
STORED_STEPS = 2**20
"""Steps of one episode, for the methods that learn when it ends."""
STEPS = 10**12
ITERATIONS = 10_000
EDITS = 10_000
"""Changes of a run's settings while it learns."""
CHECKPOINT_BYTES = 32 * 2**20
"""Of one run, unless three checkpoints are already more."""
MAGNITUDE = 1e15
"""A weight or value past this has diverged."""
STUDY_RESULTS = 1_000
"""Combinations of settings in one study."""
STUDY_RUNS = 10_000_000

BODY_BYTES = 32 * 2**20
DATASET_BYTES = 512 * 2**20
"""Of one CSV file."""
QUERY_STATES = 100_000
LIVE_RUNS = 200
KEPT_RUNS = 5_000
LIVE_STUDIES = 20
KEPT_STUDIES = 1_000
MEMORY_BYTES = 4 * 2**30
"""Held by all the runs of a server."""
DATASETS = 1_000
ALL_DATASET_BYTES = 4 * 2**30
VIEWERS = 1_000
