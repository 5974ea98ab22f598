- name: Configure the API server, with the banner of this site
  hosts: api_server
  gather_facts: false
  vars:
    daemon_name: api_server
    daemon_variables: "{{ tdp_auto_api }}"
  tasks:
    - ansible.builtin.import_role:
        name: windlass.platform.daemon
        tasks_from: config
    - name: Write the banner
      ansible.builtin.raw: echo {{ daemon_variables.banner | quote }} > {{ daemon_dir | quote }}/banner.txt
