- name: Count the new hosts
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Say how many hosts need an agent
      ansible.builtin.debug:
        msg: "Hosts without an agent: {{ groups['monitoring.agent.add'] | default([]) | length }}"

- name: Install the agents
  hosts: monitoring.agent.add
  gather_facts: true
  gather_subset: [min]
  tasks:
    - name: Create the agent's folder
      ansible.builtin.file:
        path: "{{ agent_dir }}"
        state: directory
        mode: "0755"

    - name: Copy the agent
      ansible.builtin.copy:
        src: agent.sh
        dest: "{{ agent_dir }}/agent.sh"
        mode: "0755"

    - name: Write its settings
      ansible.builtin.template:
        src: agent.conf.j2
        dest: "{{ agent_dir }}/agent.conf"
        mode: "0644"

    - name: Note the installation
      ansible.builtin.lineinfile:
        path: "{{ agent_dir }}/history"
        line: "installed by job {{ job.id }}"
        create: true
        mode: "0644"

    - name: Take the first report
      ansible.builtin.command:
        cmd: sh agent.sh
        chdir: "{{ agent_dir }}"
      changed_when: true

    - name: Check the report
      ansible.builtin.stat:
        path: "{{ agent_dir }}/report"
      register: report
      failed_when: not report.stat.exists
