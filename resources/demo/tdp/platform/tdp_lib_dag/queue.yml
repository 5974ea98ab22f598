- name: queue_install
  noop: yes

- name: queue_broker_config
  depends_on: [queue_install]

- name: queue_config
  noop: yes
  depends_on: [queue_install, queue_broker_config]

- name: queue_broker_start
  depends_on: [queue_broker_config]

- name: queue_start
  noop: yes
  depends_on: [queue_config, queue_broker_start]

- name: queue_init
  noop: yes
  depends_on: [queue_start]
