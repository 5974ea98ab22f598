- name: Run a task of the plugin
  hosts: fuel_targets
  gather_facts: false
  tasks:
    - name: Run the command
      fuel_command:
        folder: "{{ fuel.folder | replace('{host}', inventory_hostname) }}"
        cwd: "{{ fuel.cwd }}"
        argv: "{{ fuel.argv }}"
        success: "{{ fuel.success }}"
        timeout: "{{ fuel.timeout }}"
        retries: "{{ fuel.retries }}"
        interval: "{{ fuel.interval }}"
      # The host keeps the time. This ends the wait for a host that has stopped answering.
      timeout: "{{ fuel.timeout + 30 if fuel.timeout > 0 else 0 }}"
      register: command

    - name: Show its output
      ansible.builtin.debug:
        msg: "{{ command.stdout_lines }}"
      when: command.stdout | length > 0
