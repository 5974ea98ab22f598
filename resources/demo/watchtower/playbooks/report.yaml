- name: Have the agents report
  hosts: "{{ 'target' if 'target' in groups else 'monitoring.agent' }}"
  gather_facts: false
  tasks:
    - name: Take a report
      ansible.builtin.command:
        cmd: sh agent.sh
        chdir: "{{ agent_dir }}"
      changed_when: true
