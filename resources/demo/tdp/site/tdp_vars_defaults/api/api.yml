settings:
  workers: 4
banner: Welcome to the demo site
