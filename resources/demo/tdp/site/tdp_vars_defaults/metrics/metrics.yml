# Nothing depends on the metrics, so a change here restarts only their agents.
settings:
  interval_seconds: 30
