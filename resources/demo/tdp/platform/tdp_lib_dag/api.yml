- name: api_install
  noop: yes

- name: api_server_config
  depends_on: [api_install]

- name: api_config
  noop: yes
  depends_on: [api_install, api_server_config]

- name: api_server_start
  depends_on: [api_server_config, queue_init]

- name: api_start
  noop: yes
  depends_on: [api_config, api_server_start]

- name: api_init
  noop: yes
  depends_on: [api_start]
