settings:
  port: 8080
  workers: 2 # from 1 to 64
  queue_host: "{{ groups['queue_broker'] | first }}"
