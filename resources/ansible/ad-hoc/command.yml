- name: Ad-hoc command
  hosts: windlass_targets
  gather_facts: false
  tasks:
    - block:
        - name: Run the command
          ansible.builtin.shell:
            cmd: '{{ windlass_command }}'
          vars:
            windlass_keeps_output: true
          register: windlass_result
      always:
        - name: Output
          ansible.builtin.debug:
            msg: '{{ windlass_result.stdout_lines | default([]) + windlass_result.stderr_lines | default([]) }}'
