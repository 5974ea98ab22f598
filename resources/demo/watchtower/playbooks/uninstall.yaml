- name: Uninstall the agents
  hosts: monitoring.agent.remove
  gather_facts: false
  tasks:
    - name: Remove the agent's folder
      ansible.builtin.file:
        path: "{{ agent_dir }}"
        state: absent
