# Every service inherits these.
base_dir: /srv/windlass-demo
log_level: info
