# The API depends on the queue, so it restarts when the queue does.
settings:
  port: 5672
  node: "{{ inventory_hostname }}"
  admin_password: sample-password
