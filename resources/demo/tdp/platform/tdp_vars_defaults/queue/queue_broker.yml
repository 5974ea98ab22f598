settings:
  retention_hours: 24
