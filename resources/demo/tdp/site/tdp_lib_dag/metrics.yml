- name: metrics_install
  noop: yes

- name: metrics_agent_config
  depends_on: [metrics_install]

- name: metrics_config
  noop: yes
  depends_on: [metrics_install, metrics_agent_config]

- name: metrics_agent_start
  depends_on: [metrics_agent_config]

- name: metrics_start
  noop: yes
  depends_on: [metrics_config, metrics_agent_start]

- name: metrics_init
  noop: yes
  depends_on: [metrics_start]
