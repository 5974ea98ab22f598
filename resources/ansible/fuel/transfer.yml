- name: Run a task of the plugin
  hosts: fuel_targets
  gather_facts: false
  tasks:
    - name: Copy the files
      fuel_files:
        folder: "{{ fuel.folder | replace('{host}', inventory_hostname) }}"
        cwd: "{{ fuel.cwd }}"
        archive: "{{ item.archive }}"
        unpack: "{{ item['items'] }}"
        only_files: "{{ fuel.type == 'copy_files' }}"
        permissions: "{{ fuel.permissions | default(omit) }}"
        dir_permissions: "{{ fuel.dir_permissions | default(omit) }}"
      loop: "{{ fuel.parcels }}"
      loop_control:
        label: "{{ item['items'] | map(attribute='dst') | join(', ') }}"
      register: result
      until: result is succeeded
      retries: "{{ fuel.retries }}"
      delay: "{{ fuel.interval }}"
