- name: Run a task of the plugin
  hosts: fuel_targets
  gather_facts: false
  tasks:
    - name: Write the file
      fuel_files:
        folder: "{{ fuel.folder | replace('{host}', inventory_hostname) }}"
        cwd: "{{ fuel.cwd }}"
        path: "{{ fuel.path }}"
        content: "{{ fuel.data }}"
        permissions: "{{ fuel.permissions }}"
        dir_permissions: "{{ fuel.dir_permissions }}"
      register: result
      until: result is succeeded
      retries: "{{ fuel.retries }}"
      delay: "{{ fuel.interval }}"
